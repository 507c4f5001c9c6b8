//! Plays against a program, and decides each check.
//!
//! The opening finds the way into a game, and learns the program's wording. A series of games
//! follows, each with a referee who keeps a count of its own. The evidence of all of them decides.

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
    /// Plays a game for each item, that many at once. The results are in the order of the items.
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

/// Judges the program by the rules, and notes if it keeps to others instead.
pub fn judge(program: &dyn Program, rules: &HeapRules) -> Result<Report, Unrunnable> {
    let job = Job { program, rules };
    let entry = match opening::open(job)? {
        Opening::Playable(entry) => entry,
        Opening::Unplayable(dead_end) => {
            return Ok(Report::of(Check::ALL.map(|check| dead_end.verdict(check, rules))));
        }
    };
    let evidence = Series::play(job, &entry)?;
    let mut report = Report::of(Check::ALL.map(|check| match check {
        Check::Start => entry.start_verdict(&evidence, job),
        _ => evidence.verdict(check),
    }));
    report.other_rules = other_rules::find(job, &evidence)?;
    Ok(report)
}
