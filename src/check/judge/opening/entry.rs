//! A way into a game, and what it says about the check `start`.

use std::ops::RangeInclusive;

use super::starts::Starts;
use super::trial::{Trial, learn};
use crate::check::judge::Job;
use crate::check::judge::doubt::Doubt;
use crate::check::judge::evidence::Evidence;
use crate::check::judge::fault::Fault;
use crate::check::read::{Wording, asks_for_number, prompt_shape};
use crate::check::run::Unrunnable;
use crate::check::transcript::{Script, Transcript};
use crate::check::verdict::{Check, Status, Verdict};

/// How many more games are tried if a pile of the program's own was too small for the first two.
const EXTRA_TRIALS: usize = 8;

/// How to begin a game, and what the first games have taught.
pub struct Entry {
    pub script: Script,
    pub wording: Wording,
    /// The starts that it was seen to use, or None if it chooses the pile itself.
    pub starts: Option<RangeInclusive<i64>>,
    /// The pile that it chooses itself, if that is always the same and could be read.
    pub fixed_pile: Option<i64>,
    /// One of the first games.
    pub game: Transcript,
    /// Whether it pauses in every turn.
    pub is_slow: bool,
}

impl Entry {
    /// Makes the entry that those trials have shown. There must be at least one.
    pub fn of(job: Job, script: &Script, trials: &[Trial]) -> Self {
        let wording = learn(job, trials);
        let starts = trials.iter().filter_map(|trial| trial.game.start());
        let pile = trials[0].pile_at_start(&wording);
        Self {
            script: script.clone(),
            starts: starts.clone().min().zip(starts.max()).map(|(least, most)| least..=most),
            fixed_pile: pile.filter(|_| trials.iter().all(|it| it.pile_at_start(&wording) == pile)),
            game: trials[0].game.clone(),
            is_slow: trials.iter().all(Trial::is_slow),
            wording,
        }
    }

    /// Returns the entry, if the starts that were used led straight on to a move.
    pub fn with_start(job: Job, starts: &Starts) -> Result<Option<Self>, Unrunnable> {
        if starts.used.is_empty() {
            return Ok(None);
        }
        let entry = Self::of(job, &starts.script, &starts.used);
        // Our start may only have been an illegal move, on a pile of the program's own.
        let question = prompt_shape(entry.game.turns[0].last_part());
        let may_be_move = !question.contains(char::is_alphabetic)
            || entry.wording.move_prompts.contains(&question);
        if may_be_move && let Some(own) = Self::with_own_pile(job, &starts.script)? {
            return Ok(Some(own));
        }
        let is_at_move = starts.used.iter().all(|it| it.begins_at_move_prompt(&entry.wording));
        Ok(is_at_move.then_some(entry))
    }

    /// Returns the entry, if the script leads to a move on a pile that no answer has chosen.
    pub fn with_own_pile(job: Job, script: &Script) -> Result<Option<Self>, Unrunnable> {
        // Nothing is known of the pile yet, so the first trials are short.
        let small = Trial::assumed_pile(job);
        let mut trials = Trial::play_own_pile(job, script, small, 2)?;
        let wording = learn(job, &trials);
        let is_played = |trial: &Trial| trial.begins_at_move_prompt(&wording);
        if !trials.iter().any(is_played) {
            return Ok(None);
        }
        // A game that ends at once may have been given a pile of 1, or may have drawn a small one.
        if !trials.iter().all(Trial::goes_on) {
            trials.extend(Trial::play_own_pile(job, script, small, EXTRA_TRIALS)?);
            trials.retain(Trial::goes_on);
        }
        let wording = learn(job, &trials);
        if trials.len() < 2 || !trials.iter().all(|trial| trial.begins_at_move_prompt(&wording)) {
            return Ok(None);
        }
        let smallest = trials.iter().filter_map(|trial| trial.pile_at_start(&wording)).min();
        if smallest.is_some_and(|pile| script.before_start.contains(&pile.to_string())) {
            return Ok(None);
        }
        let longer = Trial::play_own_pile(job, script, smallest.unwrap_or(small), 2)?;
        trials.extend(longer.into_iter().filter(Trial::goes_on));
        Ok(Some(Self::of(job, script, &trials)))
    }

    /// Decides `start`, which rests on the opening as well as on the later games.
    pub fn start_verdict(&self, evidence: &Evidence, job: Job) -> Verdict {
        let rules = job.rules;
        let game = self.game.first_turns(2);
        if self.starts.is_none() {
            if self.fixed_pile.is_none() || self.fixed_pile != rules.given_pile() {
                return self.ignored_start().verdict(&game, rules);
            }
        } else if game.turns[0].text.trim().is_empty() {
            if job.program.must_guess() {
                return Doubt::TimedOut.verdict(&game);
            }
            return Fault::NoQuestion.verdict(&game, rules);
        }
        match evidence.proof(Check::Start) {
            Some(proof) if *proof.fault == Fault::ComputerBegins && !self.script.is_empty() => {
                Doubt::WhoBegins.verdict(&proof.record.transcript.first_turns(proof.turns))
            }
            None if self.starts.is_none() => {
                Verdict::new(Status::Passed, "starts with the game's pile, and you move first", &[])
            }
            _ => evidence.verdict(Check::Start),
        }
    }

    /// Tells a program that asks for the pile and then uses another from one that never asks.
    fn ignored_start(&self) -> Fault {
        let greeting = &self.game.turns[0];
        let mut answers = greeting.parts().into_iter().zip(&greeting.answers);
        let asked = answers.find(|(question, _)| asks_for_number(question));
        match (asked.and_then(|(_, (_, answer))| answer.parse().ok()), self.fixed_pile) {
            (Some(typed), Some(shown)) => Fault::WrongStart { typed, shown },
            _ => Fault::IgnoresStart,
        }
    }
}
