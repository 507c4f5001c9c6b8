//! Recognises a program that fails because it was written for another course's rules.

use super::Job;
use super::evidence::Evidence;
use super::fault::Fault;
use super::opening::{self, Opening};
use super::series::Series;
use crate::check::rules::HeapRules;
use crate::check::run::Unrunnable;
use crate::check::verdict::{Check, Status};

/// Returns the rules that the program keeps to, if its faults suggest others and games by those
/// confirm them.
pub fn find(job: Job, evidence: &Evidence) -> Result<Option<HeapRules>, Unrunnable> {
    let given = job.rules;

    let mut largest_take = given.largest_take();
    if evidence.has_failed(Check::LegalMoves) || evidence.has_failed(Check::IllegalMoves) {
        largest_take = evidence.choices().largest().unwrap_or(largest_take);
    }
    // Many programs for the misère game stop when one stick is left.
    let may_be_reversed = evidence
        .faults()
        .any(|fault| matches!(fault, Fault::WrongWinner(_) | Fault::EndsEarly { pile: 1 }));

    if may_be_reversed
        && let Some(rules) = HeapRules::with_largest_take(largest_take, !given.last_stick_loses())
        && keeps_to(&rules, &[Check::Winner], job)?
    {
        return Ok(Some(rules));
    }
    if largest_take != given.largest_take()
        && let Some(rules) = HeapRules::with_largest_take(largest_take, given.last_stick_loses())
        && keeps_to(&rules, &[], job)?
    {
        return Ok(Some(rules));
    }
    Ok(None)
}

/// Whether the program allows just the moves of those rules, and passes the further checks by them.
fn keeps_to(rules: &HeapRules, further: &[Check], job: Job) -> Result<bool, Unrunnable> {
    let job = Job { rules, ..job };
    let Opening::Playable(entry) = opening::open(job)? else { return Ok(false) };
    let evidence = Series::play(job, &entry)?;
    let mut needed = [Check::LegalMoves, Check::IllegalMoves].iter().chain(further);
    Ok(needed.all(|&check| evidence.verdict(check).status == Status::Passed))
}
