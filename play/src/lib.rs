//! Shell Sprint in a browser.
