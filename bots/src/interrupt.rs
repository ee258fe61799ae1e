//! The earlier way to stop, which reaches every run of the process.

use std::sync::atomic::Ordering;

use crate::cancel::ALL_CANCELLED;

/// Cancels every run in this process, those that start later too.
#[deprecated(note = "it cancels every run for ever: give each run a `CancelToken`")]
pub fn request() {
    ALL_CANCELLED.store(true, Ordering::SeqCst);
}

/// Whether [`request`] has been called. The command line calls it on Ctrl-C.
#[deprecated(note = "ask `BotContext::is_cancelled`, or the run's `CancelToken`")]
#[inline]
pub fn requested() -> bool {
    ALL_CANCELLED.load(Ordering::SeqCst)
}
