//! The request to stop. It is never withdrawn, so work that it cut short is never mistaken for finished work.

use std::sync::atomic::{AtomicBool, Ordering};

static REQUESTED: AtomicBool = AtomicBool::new(false);

/// Asks all long work in this process to stop soon.
pub fn request() {
    REQUESTED.store(true, Ordering::SeqCst);
}

#[inline]
pub fn requested() -> bool {
    REQUESTED.load(Ordering::SeqCst)
}
