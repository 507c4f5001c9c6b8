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
/// How many trials must agree before a pile counts as the program's own.
const OWN_PILE_TRIALS: usize = 2;

/// How to begin a game, and what the first games have taught.
pub struct Entry {
    pub script: Script,
    pub wording: Wording,
    /// The starts that the program was seen to use, or `None` if it chooses the pile itself.
    pub starts: Option<RangeInclusive<i64>>,
    /// The pile that every trial began with, if that was always the same and could be read.
    pub fixed_pile: Option<i64>,
    /// One of the first games.
    pub game: Transcript,
    /// Whether the program pauses in every turn.
    pub is_slow: bool,
}

impl Entry {
    /// Makes the entry that those trials have shown. There must be at least one.
    pub fn from_trials(job: Job, script: &Script, trials: &[Trial]) -> Self {
        let wording = learn(job, trials);
        let first_pile = trials[0].pile_at_start(&wording);
        let is_fixed = trials.iter().all(|trial| trial.pile_at_start(&wording) == first_pile);
        Self {
            script: script.clone(),
            starts: range_of_starts(trials),
            fixed_pile: if is_fixed { first_pile } else { None },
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
        let entry = Self::from_trials(job, &starts.script, &starts.used);
        // Our start may only have been an illegal move, on a pile of the program's own.
        let question = prompt_shape(entry.game.turns[0].last_part());
        let is_wordless = !question.contains(char::is_alphabetic);
        let may_be_move = is_wordless || entry.wording.move_prompts.contains(&question);
        if may_be_move && let Some(own) = Self::with_own_pile(job, &starts.script)? {
            return Ok(Some(own));
        }
        let is_at_move =
            starts.used.iter().all(|trial| trial.begins_at_move_prompt(&entry.wording));
        Ok(is_at_move.then_some(entry))
    }

    /// Returns the entry, if the script leads to a move on a pile that no answer has chosen.
    pub fn with_own_pile(job: Job, script: &Script) -> Result<Option<Self>, Unrunnable> {
        // Nothing is known of the pile yet, so the first trials are short.
        let assumed = Trial::assumed_pile(job);
        let mut trials = Trial::play_own_pile(job, script, assumed, OWN_PILE_TRIALS)?;
        let wording = learn(job, &trials);
        if !trials.iter().any(|trial| trial.begins_at_move_prompt(&wording)) {
            return Ok(None);
        }

        // A game that ends at once may have been given a pile of 1, or may have drawn a small one.
        if !trials.iter().all(Trial::goes_on) {
            trials.extend(Trial::play_own_pile(job, script, assumed, EXTRA_TRIALS)?);
            trials.retain(Trial::goes_on);
        }
        let wording = learn(job, &trials);
        if trials.len() < OWN_PILE_TRIALS
            || !trials.iter().all(|trial| trial.begins_at_move_prompt(&wording))
        {
            return Ok(None);
        }

        // A pile that equals one of our answers was chosen by that answer.
        let smallest = trials.iter().filter_map(|trial| trial.pile_at_start(&wording)).min();
        if smallest.is_some_and(|pile| script.before_start.contains(&pile.to_string())) {
            return Ok(None);
        }

        // Now that the pile is known, longer trials can teach the wording better.
        let longer =
            Trial::play_own_pile(job, script, smallest.unwrap_or(assumed), OWN_PILE_TRIALS)?;
        trials.extend(longer.into_iter().filter(Trial::goes_on));
        Ok(Some(Self::from_trials(job, script, &trials)))
    }

    /// Decides `start`, which rests on the opening as well as on the later games.
    pub fn start_verdict(&self, evidence: &Evidence, job: Job) -> Verdict {
        let rules = job.rules;
        let game = self.game.first_turns(2);
        if self.starts.is_none() {
            // A program need not ask, if the game names a pile and it always plays with that.
            let has_games_pile = self.fixed_pile.is_some() && self.fixed_pile == rules.given_pile();
            if !has_games_pile {
                return self.ignored_start().verdict(&game, rules);
            }
        } else if game.turns[0].text.trim().is_empty() {
            // If we could only guess when it waits, we may have typed before it asked.
            if job.program.must_guess() {
                return Doubt::TimedOut.verdict(&game);
            }
            return Fault::NoQuestion.verdict(&game, rules);
        }
        match evidence.proof(Check::Start) {
            // One of the program's questions may ask who begins, with an answer that we missed.
            Some(proof) if *proof.fault == Fault::ComputerBegins && !self.script.is_empty() => {
                Doubt::WhoBegins.verdict(&proof.record.transcript.first_turns(proof.turns))
            }
            None if self.starts.is_none() => {
                Verdict::new(Status::Passed, "starts with the game's pile, and you move first", &[])
            }
            _ => evidence.verdict(Check::Start),
        }
    }

    /// Returns the fault of a program that plays with a pile of its own. It depends on whether the
    /// program asked for the pile first.
    fn ignored_start(&self) -> Fault {
        if let Some(typed) = self.answer_to_pile_question()
            && let Some(shown) = self.fixed_pile
        {
            Fault::WrongStart { typed, shown }
        } else {
            Fault::IgnoresStart
        }
    }

    /// Returns the number that the script gave to the first question that is worded as one for the
    /// pile.
    fn answer_to_pile_question(&self) -> Option<i64> {
        let greeting = &self.game.turns[0];
        let mut exchanges = greeting.parts().into_iter().zip(&greeting.answers);
        let (_, answer) = exchanges.find(|(question, _)| asks_for_number(question))?;
        answer.line.parse().ok()
    }
}

/// Returns the range from the smallest start of the trials to the largest, if they had starts.
fn range_of_starts(trials: &[Trial]) -> Option<RangeInclusive<i64>> {
    let starts = trials.iter().filter_map(|trial| trial.game.start());
    let smallest = starts.clone().min()?;
    let largest = starts.max()?;
    Some(smallest..=largest)
}
