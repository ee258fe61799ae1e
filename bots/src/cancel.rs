//! Stopping one run.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Asks one run to stop soon. Its clones are the same token, so any thread may hold one.
///
/// A request is never withdrawn, so work that it cut short is never mistaken for finished work. Give the next run a new
/// token.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// A token that has not been cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks the run to stop, and returns at once.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::SeqCst);
    }

    /// Whether the run has been asked to stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }

    pub(crate) fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
