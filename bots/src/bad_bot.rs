//! The error for a bot that cannot be made.

use crate::Fault;

/// Why a bot cannot be made, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct BadBot {
    message: String,
    /// What went wrong when an outside bot was started, if it got that far.
    pub fault: Option<Fault>,
}

impl BadBot {
    pub(crate) fn new(message: String) -> Self {
        Self { message, fault: None }
    }

    pub(crate) fn not_started(name: &str, fault: Fault) -> Self {
        Self { message: format!("bot `{name}` could not be started: {fault}"), fault: Some(fault) }
    }

    /// Whether the system is to blame, as when it has no room for another process.
    pub fn is_the_machines(&self) -> bool {
        self.fault.as_ref().is_some_and(|fault| !fault.is_the_bots)
    }
}
