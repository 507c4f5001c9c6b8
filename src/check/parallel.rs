//! Runs jobs on a few threads.

use std::sync::Mutex;
use std::thread;

/// What each of several threads does.
pub type Work<'a> = &'a (dyn Fn() + Sync);

/// Does the job for each item, on that many threads. The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    map_with(items, |work| on_threads(threads.min(items.len()), work), job)
}

/// Does the same, and leaves it to `run` to start the threads and to wait for them.
pub fn map_with<T: Sync, R: Send>(
    items: &[T],
    run: impl FnOnce(Work),
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    let next = || queue.lock().unwrap().next();
    run(&|| {
        while let Some((item, result)) = next() {
            *result = Some(job(item));
        }
    });
    results.into_iter().flatten().collect()
}

/// Does the work on each of that many threads, and waits for them all.
pub fn on_threads(count: usize, work: Work) {
    thread::scope(|scope| {
        for _ in 0..count {
            scope.spawn(work);
        }
    });
}
