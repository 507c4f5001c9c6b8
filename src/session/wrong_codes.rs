//! Counts the wrong login codes and teacher's keys of one session.

use std::time::{Duration, Instant};

use crate::message::{NextTry, Refusal};

const MAX_WRONG: u8 = 5;
const PAUSE: Duration = Duration::from_secs(20);

#[derive(Default)]
pub struct WrongCodes {
    count: u8,
    paused_until: Option<Instant>,
}

impl WrongCodes {
    pub fn check_may_try(&self, now: Instant) -> Result<(), Refusal> {
        let wait = self.paused_until.filter(|&until| now < until).map(|until| until - now);
        wait.map_or(Ok(()), |wait| Err(Refusal::TooManyTries(wait)))
    }

    /// The last try closes the session. If that would lose somebody their marks, they wait instead.
    pub fn count(&mut self, may_close: bool, now: Instant) -> NextTry {
        self.count += 1;
        match MAX_WRONG.saturating_sub(self.count) {
            0 if may_close => NextTry::Never,
            0 => {
                *self = Self { count: 0, paused_until: Some(now + PAUSE) };
                NextTry::After(PAUSE)
            }
            left => NextTry::Left(left),
        }
    }
}
