//! The error for a bot that cannot be made.

use std::fmt;

/// Why a bot cannot be made, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadBot(pub(crate) String);

impl fmt::Display for BadBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadBot {}
