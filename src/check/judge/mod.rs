//! Plays against a program, and decides each check.

mod evidence;
mod fault;
mod opening;
mod plan;
mod record;
mod referee;
#[cfg(any(test, fuzzing))]
pub mod replay;
mod round;
mod series;
#[cfg(test)]
mod tests;

use super::run::{Program, Unrunnable};
use super::transcript::Transcript;
use super::verdict::{Check, Status, Verdict};
use fault::{Doubt, Fault};
use opening::Opening;
use series::Series;

/// A verdict for each of `Check::ALL`.
pub fn judge(program: &Program, cores: usize) -> Result<[Verdict; 9], Unrunnable> {
    let opening = match opening::open(program)? {
        Opening::Confirmed(opening) => opening,
        Opening::Unknown(doubt, game) => return Ok(Check::ALL.map(|_| doubt.verdict(&game))),
        Opening::Failed(fault, game) => {
            return Ok(Check::ALL.map(|check| match check == fault.check() {
                true => fault.verdict(&game),
                false => Doubt::CutShort.verdict(&Transcript::default()),
            }));
        }
    };
    let evidence = Series::play(program, &opening, cores)?;
    let game = opening.game.first_turns(2);
    let is_silent = game.turns[0].text.trim().is_empty();
    Ok(Check::ALL.map(|check| match (check, evidence.verdict(check)) {
        (Check::Start, _) if opening.start.is_none() => Fault::IgnoresStart.verdict(&game),
        (Check::Start, _) if is_silent && program.must_guess() => Doubt::TimedOut.verdict(&game),
        (Check::Start, _) if is_silent => Fault::NoQuestion.verdict(&game),
        (Check::Start, Verdict { status: Status::Failed, .. }) if game.has_choice() => {
            Doubt::Choice.verdict(&game)
        }
        (_, verdict) => verdict,
    }))
}
