//! Warns in the log when many wrong login codes or teacher's keys are tried.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::lobby::SessionId;
use crate::log;
use crate::sync::lock;

/// How long a count goes on before it starts again from nothing.
const WINDOW_LENGTH: Duration = Duration::from_secs(60);
/// The first count that is logged. After it come 50, 500 and so on, so guessing cannot fill the
/// log.
const FIRST_LOGGED: u64 = 5;

/// Counts the wrong codes and keys of the whole server, since a guesser connects again after each
/// few tries.
#[derive(Default)]
pub struct GuessCounter {
    window: Mutex<Option<Window>>,
}

/// The wrong codes that have been tried since a certain time.
struct Window {
    began_at: Instant,
    count: u64,
}

impl GuessCounter {
    /// Counts a wrong code or key from this session, and logs the count at 5, 50, 500 and so on.
    pub fn count_wrong_code(&self, session: SessionId, now: Instant) {
        let mut current = lock(&self.window);
        if current.as_ref().is_some_and(|window| window.began_at + WINDOW_LENGTH <= now) {
            *current = None;
        }
        let window = current.get_or_insert(Window { began_at: now, count: 0 });
        window.count += 1;

        let power_of_ten = 10u64.pow(window.count.ilog10());
        if window.count == FIRST_LOGGED * power_of_ten {
            log::wrong_codes(session, window.count);
        }
    }
}
