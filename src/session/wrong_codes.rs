//! Counts the wrong login codes and teacher's keys of one session.

use std::time::{Duration, Instant};

use crate::message::{NextTry, Refusal};

/// How many wrong codes or keys end a session, or make it pause.
const MAX_WRONG: u8 = 5;
/// How long a session that may not be closed has to wait for its next tries. The pause makes
/// guessing slow, and costs little to a student who has only mistyped.
const PAUSE: Duration = Duration::from_secs(20);

/// The wrong codes and keys that one session has tried.
#[derive(Default)]
pub struct WrongCodes {
    /// How many were wrong since the session began, or since its last pause.
    count: u8,
    paused_until: Option<Instant>,
}

impl WrongCodes {
    /// Refuses during a pause, and says how much of it is left.
    pub fn check_may_try(&self, now: Instant) -> Result<(), Refusal> {
        match self.paused_until {
            Some(until) if now < until => Err(Refusal::TooManyTries(until - now)),
            _ => Ok(()),
        }
    }

    /// Counts a wrong code or key, and returns when the next may be tried.
    ///
    /// After the last try the session is to close. `may_close` is false if that would lose somebody
    /// their marks, and then they wait instead.
    pub fn count(&mut self, may_close: bool, now: Instant) -> NextTry {
        self.count += 1;
        let tries_left = MAX_WRONG.saturating_sub(self.count);
        if tries_left > 0 {
            NextTry::Left(tries_left)
        } else if may_close {
            NextTry::Never
        } else {
            self.count = 0;
            self.paused_until = Some(now + PAUSE);
            NextTry::After(PAUSE)
        }
    }
}
