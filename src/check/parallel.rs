//! Runs jobs on a few threads.

use std::sync::Mutex;
use std::thread;

/// What each of several threads does.
pub type Work<'a> = &'a (dyn Fn() + Sync);

/// Does the job for each item, on that many threads. The results are in the order of the items.
pub fn map<T: Sync, R: Send>(items: &[T], threads: usize, job: impl Fn(&T) -> R + Sync) -> Vec<R> {
    map_with(items, |work| on_threads(threads.min(items.len()), work), job)
}

/// Does the job for each item, on threads that the caller provides. The results are in the order of
/// the items.
///
/// `run` must call the work on each of its threads, and wait for them all.
pub fn map_with<T: Sync, R: Send>(
    items: &[T],
    run: impl FnOnce(Work),
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<Option<R>> = items.iter().map(|_| None).collect();
    let queue = Mutex::new(items.iter().zip(&mut results));
    run(&|| {
        loop {
            // The lock is released at the end of this statement, so the jobs run side by side.
            let next = queue.lock().unwrap().next();
            let Some((item, result)) = next else { break };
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
