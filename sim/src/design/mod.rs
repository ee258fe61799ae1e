//! `balance`, `sweep` and `search`: experiments on the rules themselves.
