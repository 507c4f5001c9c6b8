//! The clock that players' time limits run on.
//!
//! It stands still whenever they cannot play: while the log is full, and while the process is
//! suspended, as by a laptop's lid or a paused virtual machine.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use tokio::time::{self, sleep};

use crate::log::Log;
use crate::sync::lock;

/// Long enough to mean never, and short enough to add to any clock.
pub const FOREVER: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);
/// If nothing has read the clock for longer than this, the process was not running. The server
/// reads it at every tick.
const MAX_GAP: Duration = Duration::from_millis(250);

pub struct Clock {
    log: Log,
    last: Mutex<Reading>,
}

struct Reading {
    /// The runtime's time, which tests can move.
    runtime: time::Instant,
    real: Instant,
    log_was_full: bool,
    /// The time so far that did not count.
    stopped: Duration,
}

impl Clock {
    pub fn new(log: Log) -> Self {
        let (runtime, real) = (time::Instant::now(), Instant::now());
        let first = Reading { runtime, real, log_was_full: false, stopped: Duration::ZERO };
        Self { log, last: Mutex::new(first) }
    }

    pub fn now(&self) -> Instant {
        let mut last = lock(&self.last);
        let (runtime, real) = (time::Instant::now(), Instant::now());
        let (passed, gap) = (runtime - last.runtime, real - last.real);
        let lost = match last.log_was_full {
            true => passed,
            false if gap > MAX_GAP => gap.min(passed),
            false => Duration::ZERO,
        };
        *last = Reading {
            runtime,
            real,
            log_was_full: self.log.is_full(),
            stopped: last.stopped + lost,
        };
        (runtime - last.stopped).into_std()
    }

    pub async fn sleep_until(&self, deadline: Instant) {
        // The clock may stop meanwhile, so it has to be read again after each sleep.
        while let left = deadline.saturating_duration_since(self.now())
            && !left.is_zero()
        {
            sleep(left).await;
            self.log.room().await;
        }
    }
}
