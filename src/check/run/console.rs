//! Types a line into a running program, and waits until its answer is complete.
//!
//! The hard part is to know that a program waits for input, and is not just slow. There are three
//! ways. Java and Python run under a launcher that says so, on every system. For other commands
//! Linux shows it. Failing both, a program that has been quiet for long enough is taken to wait.

use std::collections::HashSet;
use std::io;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::process::{Activity, Process, Received};
use super::{Program, Unrunnable};

/// How long a program must be quiet: after a line at which it has waited before, after another
/// question, and after anything else, when it may only be pausing for effect.
const QUIET_AT_PROMPT: Duration = Duration::from_millis(200);
const QUIET_AT_QUESTION: Duration = Duration::from_secs(2);
const QUIET: Duration = Duration::from_secs(8);

/// How long one answer may take. A busy machine adds to neither time, where Linux tells us of it.
struct Limits {
    idle: Duration,
    processor: Duration,
}

const LIMITS: Limits = Limits { idle: Duration::from_secs(20), processor: Duration::from_secs(4) };
/// For a program that has hung before.
const SHORT_LIMITS: Limits =
    Limits { idle: Duration::from_secs(2), processor: Duration::from_secs(1) };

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
}

/// What the runs of one program have shown about how it waits.
#[derive(Default)]
pub struct Habits {
    /// Linux has shown it reading, so quiet means nothing.
    pub(super) is_seen_reading: AtomicBool,
    has_hung: AtomicBool,
    /// The last lines at which it has waited, without their digits.
    prompts: Mutex<HashSet<String>>,
}

pub struct Console<'a> {
    program: &'a Program,
    process: Process,
    /// Whether the last `Stop::Waiting` rests on quiet alone.
    pub is_guess: bool,
}

impl<'a> Console<'a> {
    pub fn open(program: &'a Program) -> Result<Self, Unrunnable> {
        let mut console = Self { program, process: program.spawn()?, is_guess: false };
        // A launcher prints a marker as it starts. Until then, a failure is not the student's.
        if program.has_launcher()
            && let (output, Stop::Ended | Stop::Crashed) = console.read()?
        {
            return Err(Unrunnable::Broken(program.name(), output));
        }
        Ok(console)
    }

    pub fn type_line(&mut self, line: &str) {
        self.process.type_line(line);
    }

    /// What the program prints next. After a guess, calling this again gives it more time.
    pub fn read(&mut self) -> io::Result<(String, Stop)> {
        let stop = self.wait()?;
        let text = self.process.take();
        let habits = &self.program.habits;
        match stop {
            Stop::Looping | Stop::TimedOut => habits.has_hung.store(true, Relaxed),
            Stop::Waiting if self.is_guess => {
                habits.prompts.lock().unwrap().extend(last_line(&text));
            }
            _ => {}
        }
        Ok((text, stop))
    }

    fn wait(&mut self) -> io::Result<Stop> {
        let (start, habits) = (Instant::now(), &self.program.habits);
        // Neither counts time in which the program was seen to compute, or to wait for a core.
        let (mut idle, mut quiet) = (Duration::ZERO, Duration::ZERO);
        let mut first_processor_time = None;
        self.is_guess = false;
        while !self.program.is_out_of_time() {
            let pause = (start.elapsed() / 8).clamp(Duration::from_millis(1), QUIET_AT_PROMPT / 4);
            match self.process.receive(pause) {
                Received::Marker => return Ok(Stop::Waiting),
                Received::TooMuch => return Ok(Stop::Flooding),
                Received::Text => quiet = Duration::ZERO,
                Received::Nothing => {}
            }
            if let Some(status) = self.process.exit_status()? {
                // Printing too much breaks the pipe, which may be what ended it.
                return Ok(match self.process.catch_up() {
                    Received::TooMuch => Stop::Flooding,
                    _ if is_crash(status, &self.process.peek()) => Stop::Crashed,
                    _ => Stop::Ended,
                });
            }
            let Activity { is_reading, is_running, processor_time } = self.process.activity();
            if is_reading && !self.program.has_launcher() {
                habits.is_seen_reading.store(true, Relaxed);
                self.process.catch_up();
                return Ok(Stop::Waiting);
            }
            if !is_running {
                (idle, quiet) = (idle + pause, quiet + pause);
            }
            if self.program.must_guess() && quiet > self.patience() {
                self.is_guess = true;
                return Ok(Stop::Waiting);
            }
            let limits = if habits.has_hung.load(Relaxed) { SHORT_LIMITS } else { LIMITS };
            let before = *first_processor_time.get_or_insert(processor_time);
            if processor_time.saturating_sub(before) > limits.processor {
                return Ok(Stop::Looping);
            }
            if idle > limits.idle {
                break;
            }
        }
        Ok(Stop::TimedOut)
    }

    fn patience(&self) -> Duration {
        match last_line(&self.process.peek()) {
            Some(line) if self.program.habits.prompts.lock().unwrap().contains(&line) => {
                QUIET_AT_PROMPT
            }
            Some(line) if line.ends_with('?') => QUIET_AT_QUESTION,
            _ => QUIET,
        }
    }
}

fn last_line(text: &str) -> Option<String> {
    Some(text.trim_end().lines().next_back()?.replace(|c: char| c.is_ascii_digit(), ""))
}

/// A status other than 0 is not enough, since students end a game with `System.exit(1)`.
fn is_crash(status: ExitStatus, output: &str) -> bool {
    let has_trace = ["Exception in thread", "Traceback (most", " panicked at "]
        .iter()
        .any(|start| output.contains(start));
    status.code().is_none() || !status.success() && has_trace
}
