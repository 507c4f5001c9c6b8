//! All that the judge knows of a program, whether it runs on this computer or on a student's.

use std::time::Duration;

use super::{Hindrance, Unrunnable};
use crate::check::parallel::{self, Work};

/// The time for all the games against one program.
pub const TIME_LIMIT: Duration = Duration::from_secs(300);

/// What Java, Python and Rust print at the top of a stack trace.
const SIGNS_OF_TRACE: [&str; 3] = ["Exception in thread", "Traceback (most", " panicked at "];

/// A program that can be started once for each game.
pub trait Program: Sync {
    /// Starts the program, and returns its console and what it prints first.
    fn start(&self) -> Result<(Box<dyn Console + '_>, Answer), Unrunnable>;

    /// Returns how many games may run at once. More of them can if the program pauses in every
    /// turn.
    fn games_at_once(&self, does_pause: bool) -> usize;

    /// Has that many threads play games, and waits for them.
    fn play_on_threads(&self, count: usize, games: Work) {
        parallel::on_threads(count, games);
    }

    /// Whether the program's time is up, or the check was interrupted.
    fn is_out_of_time(&self) -> bool;

    /// Waits until the program's clock shows another second, since some programs seed their dice
    /// with that.
    fn wait_for_next_second(&self);

    /// Whether quiet is all that tells us when the program waits for input.
    fn must_guess(&self) -> bool {
        false
    }
}

/// One run of a program. Dropping it stops the run.
pub trait Console {
    /// Types a line, and waits until the answer is complete.
    fn type_line(&mut self, line: &str) -> Result<Answer, Unrunnable>;

    /// Waits for the rest of the last answer, if it was only a guess that the answer was complete.
    /// Returns `None` if it was no guess.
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
    /// The seconds in which the line was typed and the answer was complete.
    pub seconds: ClockSeconds,
}

/// The seconds since 1970 in which a program began and ended an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClockSeconds {
    /// The second in which the line was typed, or the program was started.
    pub began: u64,
    /// The second in which the answer was complete.
    pub ended: u64,
}

/// Why the output has stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program waits for input.
    Waiting,
    /// The program has ended by itself.
    Ended,
    /// The program has ended with a stack trace, or by a signal.
    Crashed,
    /// The program computes without end.
    Looping,
    /// The program prints without end.
    Flooding,
    /// The time ran out before we could tell what the program does.
    TimedOut,
    /// The program has ended for want of something that it does not get here.
    Hindered(Hindrance),
}

impl Stop {
    /// Tells from its last output why a program has ended with an error or by a signal. An error
    /// alone is no crash, since students also end a game with `System.exit(1)`.
    pub fn after_failure(output: &str, was_signalled: bool) -> Self {
        let has_trace = SIGNS_OF_TRACE.iter().any(|sign| output.contains(sign));
        match Hindrance::named_in(output) {
            Some(hindrance) => Self::Hindered(hindrance),
            None if was_signalled || has_trace => Self::Crashed,
            None => Self::Ended,
        }
    }

    /// Returns what this stop means at the start of a program that asks for Java's console. If the
    /// program has ended, it gave up for want of one, with an exception or with its own message.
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
