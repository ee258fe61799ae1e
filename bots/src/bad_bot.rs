//! The error for a bot that cannot be made.

use std::fmt;

use crate::Fault;

/// Why a bot cannot be made, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadBot {
    message: String,
    fault: Option<Fault>,
}

impl BadBot {
    pub(crate) fn new(message: String) -> Self {
        Self { message, fault: None }
    }

    pub(crate) fn not_started(name: &str, fault: Fault) -> Self {
        Self { message: format!("bot `{name}` could not be started: {fault}"), fault: Some(fault) }
    }

    /// What went wrong when an outside bot was started, if it got that far.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// Whether the system is to blame, as when it has no room for another process.
    pub fn is_the_machines(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| !fault.is_the_bots())
    }
}

impl fmt::Display for BadBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for BadBot {}
