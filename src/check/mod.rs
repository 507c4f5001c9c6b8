//! Plays against a student's own Nim program, and judges it.
//!
//! `hand_in/` finds the program among a student's files, and `run/` starts it and types into it.
//! `read/` makes facts of what it prints, and `judge/` chooses the games and compares those facts
//! with the rules. A verdict needs evidence, so whatever cannot be read is unknown.

pub mod class;
mod files;
mod hand_in;
mod judge;
pub mod parallel;
mod read;
mod report;
mod rules;
mod run;
pub mod summary;
mod transcript;
mod verdict;

pub use hand_in::{Download, NotFound, Project, Submission, is_zip};
pub use judge::judge;
pub use read::lines_within;
pub use report::{Report, harmless};
pub use rules::HeapRules;
#[cfg(target_os = "linux")]
pub use run::Orphans;
pub use run::{Answer, ClockSeconds, Console, Program, Stop, TIME_LIMIT, Unrunnable};
pub use run::{Confinement, Language, Runner, Source, confine_and_run, try_confinement};
pub use verdict::Status;
#[cfg(any(test, fuzzing))]
pub use {hand_in::Label, judge::replay::replay, run::JavaFile};

/// Checks programs, one or many, in the same way.
pub struct Checker {
    /// The runner that compiles and starts each program.
    pub runner: Runner,
    /// The rules that each program is judged by.
    pub rules: HeapRules,
    /// How many games of one program may compute at once.
    pub cores: usize,
}

impl Checker {
    /// Compiles a program and plays against it. After an interrupt, the report means nothing.
    pub fn check(&self, source: &Source) -> Report {
        match self.runner.prepare(source, self.cores) {
            Ok(program) => judge(&program, &self.rules).unwrap_or_else(Report::from),
            Err(cause) => Report::from(cause),
        }
    }
}
