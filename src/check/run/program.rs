//! All that the judge knows of a program, whether it runs on this computer or on a student's.

use std::time::Duration;

use super::{Hindrance, Unrunnable};
use crate::check::parallel::{self, Work};

/// The time for all the games against one program.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// A program that can be started once for each game.
pub trait Program: Sync {
    /// Starts it, and returns its console and what it prints first.
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable>;

    /// Returns how many games may run at once. If it pauses in every turn, more of them can.
    fn games_at_once(&self, does_pause: bool) -> usize;

    /// Has that many threads play games, and waits for them.
    fn play_on_threads(&self, count: usize, games: Work) {
        parallel::on_threads(count, games);
    }

    /// Whether its time is up, or the check was interrupted.
    fn is_out_of_time(&self) -> bool;

    /// Waits until its clock shows another second, since some programs seed their dice with that.
    fn wait_for_next_second(&self);

    /// Whether quiet is all that tells us when it waits for input.
    fn must_guess(&self) -> bool {
        false
    }
}

/// One run of a program. Dropping it stops the run.
pub trait Console {
    /// Types a line, and waits until the answer is complete.
    fn type_line(&mut self, line: &str) -> Result<Answer, Unrunnable>;

    /// If it was only a guess that the last answer was complete, waits for the rest of it.
    fn wait_longer(&mut self) -> Result<Option<Answer>, Unrunnable> {
        Ok(None)
    }
}

/// What a program printed after one line. The times are those of the computer that runs it.
pub struct Answer {
    pub text: String,
    pub stop: Stop,
    /// How long the program took.
    pub time: Duration,
    /// What the clock showed when the line was typed, and when the answer was complete.
    pub seconds: [u64; 2],
}

/// Why the output has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Waiting,
    Ended,
    Crashed,
    /// It computes without end.
    Looping,
    /// It prints without end.
    Flooding,
    /// It is none of those, as far as we could tell in time.
    TimedOut,
    /// It has ended for want of something that it does not get here.
    Hindered(Hindrance),
}

impl Stop {
    /// Tells from its last output why a program has ended with an error or by a signal. An error
    /// alone is no crash, since students also end a game with `System.exit(1)`.
    pub fn after_failure(output: &str, was_signalled: bool) -> Self {
        let has_trace = ["Exception in thread", "Traceback (most", " panicked at "]
            .iter()
            .any(|start| output.contains(start));
        match Hindrance::named_in(output) {
            Some(hindrance) => Self::Hindered(hindrance),
            None if was_signalled || has_trace => Self::Crashed,
            None => Self::Ended,
        }
    }

    /// Returns how to take this stop at the start of a program that asks for Java's console. If it
    /// has ended, it gave up for want of one, with an exception or with its own message.
    pub fn without_console(self) -> Self {
        match self {
            Self::Ended | Self::Crashed => Self::Hindered(Hindrance::Console),
            other => other,
        }
    }

    /// Whether the program crashed, or is in an endless loop.
    pub fn is_breakdown(self) -> bool {
        matches!(self, Self::Crashed | Self::Looping | Self::Flooding)
    }
}
