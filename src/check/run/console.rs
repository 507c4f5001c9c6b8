//! Types a line into a running program, and waits until its answer is complete.
//!
//! The hard part is to know that a program waits for input, and is not just slow. There are three
//! ways. Java and Python run under a launcher that says so, on every system. For other commands
//! Linux shows it. Failing both, a program that has been quiet for long enough is taken to wait.

use std::collections::HashSet;
use std::io;
use std::process::ExitStatus;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::local::{LocalProgram, current_second};
use super::process::{Activity, Process, Received};
use super::{Answer, ClockSeconds, Console, Hindrance, Program, Stop, Unrunnable};

/// How long a program must be quiet after a line at which it has waited before.
const QUIET_AT_PROMPT: Duration = Duration::from_millis(200);
/// How long a program must be quiet after any other question.
const QUIET_AT_QUESTION: Duration = Duration::from_secs(2);
/// How long a program must be quiet after anything else, when it may only be pausing for effect.
const QUIET_ELSEWHERE: Duration = Duration::from_secs(8);

/// The shortest and the longest pause between two looks at a program.
const MIN_PAUSE: Duration = Duration::from_millis(1);
const MAX_PAUSE: Duration = Duration::from_millis(50);

/// How long a program under a launcher may take before we ask the system what it is doing.
const TIME_BEFORE_LOOKING: Duration = Duration::from_millis(200);

/// How long one answer may take. A busy machine adds to neither time, where Linux tells us of it.
struct Limits {
    /// The time in which the program neither computes nor waits for a core.
    idle: Duration,
    /// The time in which the program computes.
    processor: Duration,
}

/// The usual limits.
const LIMITS: Limits = Limits { idle: Duration::from_secs(20), processor: Duration::from_secs(4) };
/// The limits for a program that is known to hang.
const SHORT_LIMITS: Limits =
    Limits { idle: Duration::from_secs(2), processor: Duration::from_millis(500) };

/// How many hangs make a program known to hang. One may have been a long search in a large game.
const HANGS_BEFORE_SHORT_LIMITS: usize = 2;

/// What the runs of one program have shown about how it waits.
#[derive(Default)]
pub struct Habits {
    /// Whether Linux has shown the program reading, in which case its quiet means nothing.
    is_seen_reading: AtomicBool,
    /// How many of its answers have run into a limit.
    hangs: AtomicUsize,
    /// The lines after which the program was guessed to wait, without their digits.
    prompts: Mutex<HashSet<String>>,
}

impl Habits {
    /// Whether Linux has shown the program waiting for input, when no marker said so.
    pub fn is_seen_reading(&self) -> bool {
        self.is_seen_reading.load(Relaxed)
    }
}

/// One run of a program on this computer.
pub struct LocalConsole<'a> {
    program: &'a LocalProgram,
    process: Process,
    last_typed: Option<String>,
    /// Whether the last `Stop::Waiting` rests on quiet alone.
    is_guess: bool,
}

impl Console for LocalConsole<'_> {
    fn type_line(&mut self, line: &str) -> Result<Answer, Unrunnable> {
        let second = current_second();
        self.last_typed = Some(line.into());
        self.process.type_line(line);
        Ok(self.read_answer(second)?)
    }

    fn wait_longer(&mut self) -> Result<Option<Answer>, Unrunnable> {
        if !self.is_guess {
            return Ok(None);
        }
        Ok(Some(self.read_answer(current_second())?))
    }
}

impl<'a> LocalConsole<'a> {
    /// Starts the program, and returns what it prints first.
    pub fn open(program: &'a LocalProgram) -> Result<(Self, Answer), Unrunnable> {
        let second = current_second();
        let process = program.spawn()?;
        let mut console = Self { program, process, last_typed: None, is_guess: false };
        // A launcher prints a marker as it starts. Until then, a failure is not the student's.
        if program.has_launcher {
            let stop = console.wait_for_stop()?;
            // A short program may have ended before the marker has reached us.
            let has_started = stop == Stop::Waiting || console.process.has_marker();
            let output = console.process.take_output();
            // Running out of time, or into a limit, does not show that the tool is broken.
            let is_at_limit = matches!(stop, Stop::TimedOut | Stop::Hindered(Hindrance::Limit));
            if !has_started && !is_at_limit {
                return Err(Unrunnable::BrokenTool { tool: program.name(), output });
            }
        }

        let mut greeting = console.read_answer(second)?;
        if program.uses_console {
            greeting.stop = greeting.stop.without_console();
        }
        Ok((console, greeting))
    }

    /// Waits for what the program prints next, and returns it. `first_second` is the second in
    /// which the program was started, or the line was typed.
    fn read_answer(&mut self, first_second: u64) -> io::Result<Answer> {
        let began = Instant::now();
        let stop = self.wait_for_stop()?;
        if let Some(line) = &self.last_typed {
            self.process.drop_echo(line);
        }
        let text = self.process.take_output();

        let habits = &self.program.habits;
        match stop {
            Stop::Looping | Stop::TimedOut => {
                habits.hangs.fetch_add(1, Relaxed);
            }
            Stop::Waiting if self.is_guess => {
                if let Some(prompt) = last_line_without_digits(&text) {
                    habits.prompts.lock().unwrap().insert(prompt);
                }
            }
            _ => {}
        }
        let time = began.elapsed();
        let seconds = ClockSeconds { began: first_second, ended: current_second() };
        Ok(Answer { text, stop, time, seconds })
    }

    /// Collects output until the program waits, ends or runs into a limit, and returns which.
    fn wait_for_stop(&mut self) -> io::Result<Stop> {
        let start = Instant::now();
        let habits = &self.program.habits;
        // `idle` counts from the start, and `quiet` from the last output. Neither counts time in
        // which the program was seen to compute, or to wait for a core.
        let mut idle = Duration::ZERO;
        let mut quiet = Duration::ZERO;
        let mut first_processor_time = None;
        self.is_guess = false;

        while !self.program.is_out_of_time() {
            // The longer the program has taken, the less often we look.
            let pause = (start.elapsed() / 8).clamp(MIN_PAUSE, MAX_PAUSE);
            match self.process.receive(pause) {
                Received::Marker => return Ok(Stop::Waiting),
                Received::TooMuch => return Ok(Stop::Flooding),
                Received::Text => quiet = Duration::ZERO,
                Received::Nothing => {}
            }
            if let Some(status) = self.process.exit_status()? {
                return Ok(self.stop_after_exit(status));
            }

            // Looking costs time, and a launcher's marker nearly always comes sooner.
            let relies_on_marker = self.program.has_launcher && !habits.is_seen_reading();
            if relies_on_marker && start.elapsed() < TIME_BEFORE_LOOKING {
                continue;
            }
            let Activity { is_reading, is_running, processor_time } = self.process.activity();
            // Linux also shows a program that reads its input without going through its launcher.
            if is_reading {
                self.process.catch_up();
                // The marker may only have been slow. If there is none, Linux alone has told us.
                if self.process.receive(Duration::ZERO) != Received::Marker {
                    habits.is_seen_reading.store(true, Relaxed);
                }
                return Ok(Stop::Waiting);
            }

            if !is_running {
                idle += pause;
                quiet += pause;
            }
            if self.program.must_guess() && quiet > self.quiet_needed() {
                self.is_guess = true;
                return Ok(Stop::Waiting);
            }

            let limits = self.limits();
            let used_at_first_look = *first_processor_time.get_or_insert(processor_time);
            if processor_time.saturating_sub(used_at_first_look) > limits.processor {
                return Ok(Stop::Looping);
            }
            if idle > limits.idle {
                break;
            }
        }
        Ok(Stop::TimedOut)
    }

    /// Returns the limits on the answer that is awaited. A greeting always gets the usual ones.
    fn limits(&self) -> Limits {
        let is_known_to_hang = self.program.habits.hangs.load(Relaxed) >= HANGS_BEFORE_SHORT_LIMITS;
        if is_known_to_hang && self.last_typed.is_some() { SHORT_LIMITS } else { LIMITS }
    }

    /// Receives the last output of a program that has ended, and returns why it ended.
    fn stop_after_exit(&mut self, status: ExitStatus) -> Stop {
        if self.process.has_exceeded_limit() {
            self.process.catch_up();
            return Stop::Hindered(Hindrance::Limit);
        }
        if self.process.catch_up() == Received::TooMuch {
            return Stop::Flooding;
        }
        if status.success() {
            return Stop::Ended;
        }
        let was_signalled = status.code().is_none();
        Stop::after_failure(&self.process.peek_output(), was_signalled)
    }

    /// Returns how long the program must be quiet before we take it to be waiting.
    fn quiet_needed(&self) -> Duration {
        match last_line_without_digits(&self.process.peek_output()) {
            Some(line) if self.program.habits.prompts.lock().unwrap().contains(&line) => {
                QUIET_AT_PROMPT
            }
            Some(line) if line.ends_with('?') => QUIET_AT_QUESTION,
            _ => QUIET_ELSEWHERE,
        }
    }
}

/// Returns the last line that is not blank, without its digits. A prompt is then the same whatever
/// pile it names: `Take how many of 12? ` gives `Take how many of ?`.
fn last_line_without_digits(text: &str) -> Option<String> {
    let line = text.trim_end().lines().next_back()?;
    Some(line.replace(|c: char| c.is_ascii_digit(), ""))
}
