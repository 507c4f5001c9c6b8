//! The clock that players' time limits run on.
//!
//! It stands still whenever they cannot play: while the log is full, and while the process is
//! suspended, as by a laptop's lid or a paused virtual machine.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::time::{self, sleep};

use crate::log::Log;
use crate::sync::lock;

/// A time that is long enough to mean never, and short enough to add to any clock.
pub const FOREVER: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);
/// The longest gap between two readings that counts as time. The server reads the clock at every
/// tick, so a longer gap means that the process was not running.
const MAX_GAP: Duration = Duration::from_millis(250);

/// A clock that leaves out the time in which nobody could play.
pub struct Clock {
    log: Log,
    last_reading: Mutex<Reading>,
}

/// What was so when the clock was read.
struct Reading {
    /// The runtime's time, which tests can move.
    runtime: time::Instant,
    /// The system's time, which tests cannot move.
    real: Instant,
    log_was_full: bool,
    /// The time so far that did not count.
    stopped: Duration,
}

impl Clock {
    /// Starts a clock that stands still while this log is full.
    pub fn new(log: Log) -> Self {
        let first = Reading {
            runtime: time::Instant::now(),
            real: Instant::now(),
            log_was_full: false,
            stopped: Duration::ZERO,
        };
        Self { log, last_reading: Mutex::new(first) }
    }

    /// Returns the present time, less all the time for which the clock has stood still.
    pub fn now(&self) -> Instant {
        let mut last = lock(&self.last_reading);
        let runtime = time::Instant::now();
        let real = Instant::now();

        let passed = runtime - last.runtime;
        let real_gap = real - last.real;
        let not_counted = if last.log_was_full {
            passed
        } else if real_gap > MAX_GAP {
            // A test can pause the runtime's time, and this clock must not then run backwards.
            real_gap.min(passed)
        } else {
            Duration::ZERO
        };

        let stopped = last.stopped + not_counted;
        *last = Reading { runtime, real, log_was_full: self.log.is_full(), stopped };
        (runtime - stopped).into_std()
    }

    /// Waits until this clock shows the deadline.
    pub async fn sleep_until(&self, deadline: Instant) {
        // The clock may stop meanwhile, so it has to be read again after each sleep.
        loop {
            let left = deadline.saturating_duration_since(self.now());
            if left.is_zero() {
                return;
            }
            sleep(left).await;
            self.log.wait_for_room().await;
        }
    }
}
