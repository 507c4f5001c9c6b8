//! The way to lock a mutex that several tasks or threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Takes the lock even if a task has panicked under it. That is a bug, but it must cost only that
/// task's player their game, and not everybody who comes after.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
