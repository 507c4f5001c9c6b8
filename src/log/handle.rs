//! Starts the log, and lets tasks wait for it.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, thread};

use tracing_subscriber::prelude::*;

use super::format::Lines;
use super::queue::Queue;
use super::{Format, filter};
use crate::error::Error;

const MAX_WAITING: usize = 100_000;

/// The default is for a process that has a subscriber of its own, or none. It is never full.
#[derive(Clone, Default)]
pub struct Log(Arc<Queue>);

impl Log {
    /// Sends this process's events to stdout, as far as `RUST_LOG` lets them through.
    pub fn start(format: Format) -> Result<Self, Error> {
        let failed =
            |cause: &dyn fmt::Display| Error::failure(format!("cannot start the log: {cause}"));
        let log = Self::default();
        let queue = log.0.clone();
        let writer = thread::Builder::new().name("log".into()).spawn(move || queue.write_forever());
        writer.map_err(|cause| failed(&cause))?;

        let colour = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none();
        let lines = Lines { format, colour, queue: log.0.clone() };
        let subscriber = tracing_subscriber::registry().with(filter::from_env()).with(lines);
        subscriber.try_init().map_err(|cause| failed(&cause))?;
        Ok(log)
    }

    pub fn is_full(&self) -> bool {
        self.0.waiting() >= MAX_WAITING
    }

    /// Returns once the log is not full.
    pub async fn room(&self) {
        // The wait is rare, so it is boxed to keep it out of every session's task.
        if self.is_full() {
            Box::pin(self.0.until_fewer_than(MAX_WAITING)).await;
        }
    }

    /// Waits for the last lines to be written, and returns how many were not.
    pub async fn finish(&self, timeout: Duration) -> usize {
        let _ = tokio::time::timeout(timeout, self.0.until_fewer_than(1)).await;
        self.0.waiting()
    }
}
