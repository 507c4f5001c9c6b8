//! A thread that reads uploads and draws slips, so that they hold up no game and no save.
//!
//! It does one thing at a time, since a large roster takes much memory. tokio's `spawn_blocking`
//! would use many threads in turn, and the allocator keeps what each of them has freed.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::{io, thread};

use tokio::sync::oneshot;

use super::call::Failure;

/// The queue of the thread. The thread ends when this is dropped.
pub struct Worker(mpsc::Sender<Job>);

type Job = Box<dyn FnOnce() + Send>;

impl Worker {
    /// Starts the thread.
    pub fn start() -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new().name("uploads".into()).spawn(move || run_jobs(jobs))?;
        Ok(Self(sender))
    }

    /// Has the thread do the work after any that waits, and returns the result. A panic in the work
    /// gives a failure.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (sender, result) = oneshot::channel();
        let _ = self.0.send(Box::new(move || {
            // Nobody takes the result if the peer has left.
            let _ = sender.send(work());
        }));
        result.await?
    }
}

/// Runs each job in turn, until the `Worker` is dropped. A panic ends only its own job.
fn run_jobs(jobs: mpsc::Receiver<Job>) {
    for job in jobs {
        let _ = catch_unwind(AssertUnwindSafe(job));
    }
}

#[tokio::test]
async fn a_panic_fails_only_its_own_request() {
    let worker = Worker::start().unwrap();
    let failure = worker.run::<()>(|| panic!("a bug")).await.unwrap_err();
    assert_eq!(failure.status, hyper::StatusCode::INTERNAL_SERVER_ERROR);
    assert!(matches!(worker.run(|| Ok(7)).await, Ok(7)));
}
