//! Says why no game could be played against a program.

use super::Opening;
use super::entry::Entry;
use super::refusals::refusal_of_every_move;
use super::search::Unanswered;
use super::starts::Starts;
use super::trial::Trial;
use crate::check::judge::Job;
use crate::check::judge::doubt::Doubt;
use crate::check::judge::fault::Fault;
use crate::check::read::{asks_for_move, asks_for_number, numbers_in_question};
use crate::check::rules::HeapRules;
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Verdict};

/// A game that got nowhere, with the fault that it proves if there is one.
pub struct DeadEnd {
    pub fault: Option<Fault>,
    /// Why the other checks are unknown.
    pub doubt: Doubt,
    pub game: Transcript,
}

impl DeadEnd {
    /// Makes the dead end of a program that chooses its own pile and never shows it.
    pub fn unseen_pile(game: Transcript) -> Self {
        Self { fault: Some(Fault::IgnoresStart), doubt: Doubt::PileUnseen, game }
    }

    /// Makes a dead end that fails one check, and leaves the others unknown.
    fn failed(fault: Fault, game: &Transcript) -> Self {
        Self { fault: Some(fault), doubt: Doubt::CutShort, game: game.clone() }
    }

    /// Makes a dead end that leaves every check unknown.
    fn unknown(doubt: Doubt, game: &Transcript) -> Self {
        Self { fault: None, doubt, game: game.clone() }
    }

    /// Returns the verdict for one check.
    pub fn verdict(&self, check: Check, rules: &HeapRules) -> Verdict {
        match &self.fault {
            Some(fault) if fault.check() == check => fault.verdict(&self.game, rules),
            Some(_) => self.doubt.verdict(&Transcript::default()),
            None => self.doubt.verdict(&self.game),
        }
    }
}

/// Says why the search found no game, by looking again at the trials at the likeliest question for
/// the pile. Those may turn out to be playable after all.
pub fn explain(
    job: Job,
    starts: &Starts,
    unanswered: Option<Unanswered>,
) -> Result<Opening, Unrunnable> {
    let trial = starts.best();
    let hindered = starts.all().find(|trial| matches!(trial.game.last_stop(), Stop::Hindered(_)));
    if let Some(dead_end) = never_began(&hindered.unwrap_or(trial).game) {
        return Ok(Opening::Unplayable(dead_end));
    }
    if let Some(game) = refusal_of_every_move(job, starts)? {
        return Ok(Opening::Unplayable(DeadEnd::failed(Fault::RefusesEverything, &game)));
    }
    // A program that uses its start, and goes wrong only at the first move, can still be played.
    if !starts.used.is_empty() && wants_move(trial) {
        return Ok(Opening::Playable(Entry::from_trials(job, &starts.script, &starts.used).into()));
    }

    let dead_end = if let Some(fault) = breakdown(starts, unanswered.as_ref()) {
        DeadEnd::failed(fault, &trial.game)
    } else if let Some(question) = unanswered
        && !wants_move(trial)
        && !has_changing_numbers(trial)
    {
        DeadEnd::unknown(Doubt::Unanswered, &question.game)
    } else {
        DeadEnd::unknown(Doubt::Moves, &trial.game)
    };
    Ok(Opening::Unplayable(dead_end))
}

/// Explains a program that was stopped from outside, is silent, or ends before it reads anything.
fn never_began(game: &Transcript) -> Option<DeadEnd> {
    let is_silent = game.turns.iter().all(|turn| turn.text.trim().is_empty());
    Some(match game.last_stop() {
        Stop::TimedOut => DeadEnd::unknown(Doubt::TimedOut, game),
        Stop::Hindered(cause) => DeadEnd::unknown(Doubt::Hindered(cause), game),
        Stop::Waiting if is_silent => DeadEnd::unknown(Doubt::NothingPrinted, game),
        stop if game.turns.len() == 1 => DeadEnd::failed(Fault::Breaks(Check::Start, stop), game),
        _ => return None,
    })
}

/// Finds a crash or an end that came in every trial, and that our answers cannot have caused.
fn breakdown(starts: &Starts, unanswered: Option<&Unanswered>) -> Option<Fault> {
    if starts.all().any(|trial| trial.game.last_stop() == Stop::Waiting) {
        return None;
    }
    let trial = starts.best();
    let stop = trial.game.last_stop();
    let is_pile_asked = asks_for_number(trial.game.turns[0].last_part());
    // Whatever the first question was, even a menu, some answer should not break the program.
    let breaks_at_any_answer =
        unanswered.is_some_and(|question| question.always_breaks && question.game.turns.len() == 1);
    if trial.moves().is_empty() {
        (is_pile_asked || breaks_at_any_answer).then_some(Fault::Breaks(Check::Start, stop))
    } else {
        let is_in_game = is_pile_asked && wants_move(trial) && stop != Stop::Ended;
        is_in_game.then_some(Fault::Breaks(Check::Ends, stop))
    }
}

/// Whether the question after the start is worded as one for a move.
fn wants_move(trial: &Trial) -> bool {
    !trial.moves().is_empty() && asks_for_move(trial.game.turns[1].last_part())
}

/// Whether the answers to the moves hold different numbers, as those of a game in progress do.
fn has_changing_numbers(trial: &Trial) -> bool {
    let numbers: Vec<_> =
        trial.moves().iter().map(|turn| numbers_in_question(&turn.text)).collect();
    numbers.windows(2).any(|pair| pair[0] != pair[1])
}
