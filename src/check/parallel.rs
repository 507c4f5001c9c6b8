//! Runs jobs on a few threads.

use std::sync::Mutex;
use std::thread;

/// The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let mut results = Vec::from_iter(items.iter().map(|_| None));
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..threads.min(items.len()) {
            scope.spawn(|| {
                while let Some((item, result)) = next() {
                    *result = Some(job(item));
                }
            });
        }
    });
    results.into_iter().flatten().collect()
}
