//! What a bot did wrong.

use std::fmt;

/// What a bot did wrong. It stops the run, or else the seat forfeits that game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// A sentence or two, without the messages that led to it.
    pub cause: String,
    /// What an outside bot was sent, what it answered, and the end of its standard error.
    pub evidence: Option<String>,
    /// This is false if the system failed the bot, as when it has no room for another process. No bot should forfeit
    /// for that.
    pub is_the_bots: bool,
}

impl Fault {
    /// A fault with this cause, which follows the bot's name in messages, as in `its model is missing.`
    pub fn new(cause: impl Into<String>) -> Self {
        Self { cause: cause.into(), evidence: None, is_the_bots: true }
    }

    pub(crate) fn of_the_system(cause: String) -> Self {
        Self { is_the_bots: false, ..Self::new(cause) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.evidence.iter().try_for_each(|evidence| write!(f, "\n{evidence}"))
    }
}

impl std::error::Error for Fault {}
