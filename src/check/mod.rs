//! Plays against a student's own Nim program, and judges it.
//!
//! `run/` starts the program and types into it, `read/` makes facts of what it prints, and `judge/`
//! chooses the games and compares those facts with the rules. A right program must never be
//! accused, so whatever cannot be read is unknown.

pub mod class;
mod judge;
pub mod parallel;
mod read;
mod report;
mod run;
mod submission;
mod transcript;
mod verdict;

use std::path::Path;

use tokio_util::sync::CancellationToken;

pub use report::{Report, harmless};
#[cfg(target_os = "linux")]
pub use run::Orphans;
pub use run::{Language, Source};
pub use submission::Submission;
pub use verdict::Status;
#[cfg(any(test, fuzzing))]
pub use {judge::replay::replay, run::JavaFile, submission::canvas_parts};

pub struct Checker {
    /// How many games of one program may compute at once.
    pub cores: usize,
    /// Cancelling it ends every game at once. The reports then mean nothing.
    pub interrupt: CancellationToken,
}

impl Checker {
    pub fn check(&self, source: &Source) -> Report {
        let program = run::Program::prepare(source, &self.interrupt);
        let verdicts = program.and_then(|program| judge::judge(&program, self.cores));
        verdicts.map_or_else(Report::from, |verdicts| Report { verdicts, obstacle: None })
    }

    /// The file may use classes from the files beside it.
    pub fn check_file(&self, file: &Path) -> Report {
        let folder = file.parent().filter(|folder| !folder.as_os_str().is_empty());
        let beside = submission::sources(folder.unwrap_or(Path::new(".")), 0);
        self.check(&submission::source(file, &beside))
    }
}
