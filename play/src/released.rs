//! Earlier names, which keep working.

use crate::{GameLog, ServerOptions};

#[doc(hidden)]
#[deprecated(note = "renamed to `ServerOptions`")]
pub type Options = ServerOptions;

#[doc(hidden)]
#[deprecated(note = "renamed to `GameLog`")]
pub type Archive = GameLog;
