//! Plays against a program, and decides each check.
//!
//! The verdicts reach students' grades, and the program's words can be misread. So a check fails
//! only on what the program did, or where two readings of its output agree. It passes only if the
//! evidence for it was read. Anything else is unknown.
//!
//! # The steps
//!
//! - The *opening* (`opening/`) finds the answers that lead into a game, and learns the program's
//!   wording.
//! - A *series* (`series.rs`) then chooses games until each check has what it needs. Each game
//!   follows a *plan* (`plan.rs`).
//! - A *referee* (`referee/`) follows each game with a count of its own, and leaves a *record*
//!   (`record.rs`).
//! - The *evidence* (`evidence.rs`) weighs all the records together, and gives the verdicts.
//!
//! # The ideas
//!
//! - A program *shows* piles and *tells* moves. These are the two *readings* of a game, since
//!   either is enough to follow it. What rests on only one of them waits until the referee's count
//!   is confirmed. If the two disagree, they have *diverged*. The reader's type `Reading` holds
//!   the facts of one turn, and so has both.
//! - A *fault* (`fault.rs`) is one way to break the rules, and belongs to one check.
//! - A *finding* is a fault as one game shows it. It may have a *proviso*, which is something that
//!   the other games must bear out (`weighing.rs`). A finding that stands is a *proof*, and fails
//!   its check.
//! - A *doubt* (`doubt.rs`) is a reason why a check can be neither passed nor failed. A finding
//!   that was never confirmed, or whose proviso is not met, leaves a doubt.
//!
//! K is the largest legal take, and a *cycle* is K + 1.

mod choices;
mod doubt;
mod evidence;
mod fault;
mod needs;
mod opening;
mod other_rules;
mod plan;
mod record;
mod referee;
#[cfg(any(test, fuzzing))]
pub mod replay;
mod round;
mod series;
#[cfg(test)]
mod tests;
mod weighing;

use super::parallel;
use super::report::Report;
use super::rules::HeapRules;
use super::run::{Program, Unrunnable};
use super::verdict::Check;
use opening::Opening;
use series::Series;

/// One program to judge, and what all its games have in common.
#[derive(Clone, Copy)]
struct Job<'a> {
    program: &'a dyn Program,
    rules: &'a HeapRules,
}

impl Job<'_> {
    /// Plays a game for each item, `at_once` at a time. The results are in the order of the items.
    fn play_each<T: Sync, R: Send>(
        self,
        items: &[T],
        at_once: usize,
        play: impl Fn(&T) -> Result<R, Unrunnable> + Sync,
    ) -> Result<Vec<R>, Unrunnable> {
        let threads = at_once.min(items.len());
        let results =
            parallel::map_with(items, |games| self.program.play_on_threads(threads, games), play);
        results.into_iter().collect()
    }
}

/// Judges the program by the rules. If it fails because it keeps to other rules, the report names
/// those.
pub fn judge(program: &dyn Program, rules: &HeapRules) -> Result<Report, Unrunnable> {
    let job = Job { program, rules };
    let entry = match opening::open(job)? {
        Opening::Playable(entry) => entry,
        Opening::Unplayable(dead_end) => {
            return Ok(Report::played(Check::ALL.map(|check| dead_end.verdict(check, rules))));
        }
    };
    let evidence = Series::play(job, &entry)?;
    let mut report = Report::played(Check::ALL.map(|check| match check {
        Check::Start => entry.start_verdict(&evidence, job),
        _ => evidence.verdict(check),
    }));
    report.other_rules = other_rules::find(job, &evidence)?;
    Ok(report)
}
