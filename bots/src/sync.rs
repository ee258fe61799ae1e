//! Sharing values between threads.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex even if a thread panicked while holding it. A bot's panic is a fault, and must not end the run.
pub(crate) fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A map whose values are made when they are first asked for.
pub(crate) type Memo<K, V> = Mutex<BTreeMap<K, V>>;

pub(crate) fn get_or_make<K: Ord, V: Clone>(memo: &Memo<K, V>, key: K, make: impl FnOnce() -> V) -> V {
    lock(memo).entry(key).or_insert_with(make).clone()
}
