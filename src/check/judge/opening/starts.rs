//! Types numbers of sticks at a question, to see whether the game then uses them.

use super::interlude::answer_interlude;
use super::trial::{Trial, learn};
use crate::check::judge::Job;
use crate::check::read::{Wording, numbers_in_question};
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::Script;

/// Starts to try after the first two, since a right program may insist on a range.
const OTHER_STARTS: [i64; 10] = [19, 13, 31, 25, 10, 7, 50, 5, 100, 4];
/// The largest start that is typed, whatever numbers a question names.
const LARGEST_START: i64 = 1000;
/// How many of the numbers in a question are tried, as they may be the limits of its range.
const MAX_NAMED_STARTS: usize = 3;
/// How many starts are tried together.
const STARTS_AT_ONCE: usize = 2;

/// What came of giving one question numbers of sticks.
pub struct Starts {
    /// The answers to the program's other questions.
    pub script: Script,
    /// The trials in which the start was used. The list is empty unless two different starts were.
    pub used: Vec<Trial>,
    /// All the other trials.
    others: Vec<Trial>,
}

/// Returns two starts that lie too far apart for one fixed pile to pass for both.
fn first_starts(job: Job) -> [i64; 2] {
    let cycle = job.rules.cycle();
    [6 * cycle + 1, 4 * cycle + 1]
}

impl Starts {
    /// Types starts after the script's first answers, until two of them are seen to be used.
    pub fn try_after(job: Job, script: Script) -> Result<Self, Unrunnable> {
        let mut starts = Self { script, used: Vec::new(), others: Vec::new() };
        let mut tried = Vec::new();
        let mut next = first_starts(job).to_vec();
        while !next.is_empty() {
            let mut trials = starts.play(job, &next)?;
            if starts.script.interlude.is_none()
                && let Some(script) = answer_interlude(job, &starts.script, &trials[0])?
            {
                starts.script = script;
                trials = starts.play(job, &next)?;
            }
            starts.add_trials(job, trials)?;

            if starts.have_different_piles(job) {
                if starts.confirm(job)? {
                    return Ok(starts);
                }
                break;
            }
            let has_run_normally = starts
                .all()
                .any(|trial| matches!(trial.game.last_stop(), Stop::Waiting | Stop::Ended));
            if !has_run_normally {
                break;
            }

            tried.append(&mut next);
            next = starts.candidates(job);
            next.retain(|start| !tried.contains(start));
            next.dedup();
            next.truncate(STARTS_AT_ONCE);
        }

        // Nothing was confirmed, so any start that seemed to be used may have matched by chance.
        starts.others.append(&mut starts.used);
        Ok(starts)
    }

    /// Lists all the trials, of which there are at least two.
    pub fn all(&self) -> impl Iterator<Item = &Trial> {
        self.used.iter().chain(&self.others)
    }

    /// Returns the first trial in which the program went on after the start.
    pub fn first_accepted(&self) -> Option<&Trial> {
        self.all().find(|trial| !trial.refuses_start())
    }

    /// Returns the trial that shows the most: the first that got past the start, or else the very
    /// first.
    pub fn best(&self) -> &Trial {
        self.first_accepted().or(self.all().next()).expect("two starts are always tried")
    }

    /// Whether the program got as far as a question, and was not stopped from outside.
    pub fn can_go_on(&self) -> bool {
        let game = &self.best().game;
        game.turns.len() > 1 && !matches!(game.last_stop(), Stop::TimedOut | Stop::Hindered(_))
    }

    /// Plays a trial from each of those starts.
    fn play(&self, job: Job, starts: &[i64]) -> Result<Vec<Trial>, Unrunnable> {
        job.play_each(starts, STARTS_AT_ONCE, |&start| {
            Trial::play(job, &self.script, Some(start), start)
        })
    }

    /// Adds each trial to those that used their start, or to the others.
    fn add_trials(&mut self, job: Job, trials: Vec<Trial>) -> Result<(), Unrunnable> {
        for trial in trials {
            if trial.uses_start(job, &self.script, &learn(job, [&trial]))? {
                self.used.push(trial);
            } else {
                self.others.push(trial);
            }
        }
        // If some starts are used exactly, one that is only nearly used was changed by the program.
        let wording = learn(job, &self.used);
        if self.used.iter().any(|trial| trial.uses_exact_start(&wording)) {
            let changed = self.used.extract_if(.., |trial| !trial.uses_exact_start(&wording));
            self.others.extend(changed);
        }
        Ok(())
    }

    /// Lists further starts: those near one that was used, those that the program names, and
    /// others.
    fn candidates(&self, job: Job) -> Vec<i64> {
        let mut candidates = Vec::new();
        for used in self.used.iter().take(2).filter_map(|trial| trial.game.start()) {
            let step = 2 * job.rules.largest_take() - 1;
            candidates.extend([used - step, used + step]);
        }
        if let Some(refused) = self.others.first() {
            // The question, or the answer to a refused start, may name the range.
            for turn in refused.game.turns.iter().take(2) {
                let named = numbers_in_question(turn.last_part());
                candidates.extend(named.into_iter().take(MAX_NAMED_STARTS));
            }
        }
        candidates.extend(OTHER_STARTS);
        candidates.retain(|start| (job.rules.cycle() + 1..=LARGEST_START).contains(start));
        candidates
    }

    /// Whether the piles differ as the starts do. A pile of the program's own may be near one
    /// start.
    fn have_different_piles(&self, job: Job) -> bool {
        let wording = learn(job, &self.used);
        self.spread_of_piles(&wording).is_some_and(|spread| spread >= job.rules.largest_take())
    }

    /// Returns how much larger the pile was after the largest used start than after the smallest.
    fn spread_of_piles(&self, wording: &Wording) -> Option<i64> {
        let smallest = self.used.iter().min_by_key(|trial| trial.game.start())?;
        let largest = self.used.iter().max_by_key(|trial| trial.game.start())?;
        Some(largest.pile_or_start(wording)? - smallest.pile_or_start(wording)?)
    }

    /// Plays the starts once more, and returns whether they were used again. A pile that is drawn
    /// at random may have matched by chance. The further games also teach the wording better. A
    /// slow program is believed without them.
    fn confirm(&mut self, job: Job) -> Result<bool, Unrunnable> {
        if self.used.iter().all(Trial::is_slow) {
            return Ok(true);
        }
        let again: Vec<i64> = self.used.iter().filter_map(|trial| trial.game.start()).collect();
        self.used.extend(self.play(job, &again)?);
        let wording = learn(job, &self.used);
        if !wording.shows_piles {
            return Ok(true);
        }
        let offsets: Option<Vec<i64>> =
            self.used.iter().map(|trial| trial.offset(&wording)).collect();
        let Some(offsets) = offsets else { return Ok(false) };
        // A move of the computer that is not told can account for this much.
        let tolerance = job.rules.cycle();
        Ok(offsets.iter().all(|offset| offsets.iter().all(|other| offset - other <= tolerance)))
    }

    /// Returns a start that the program took without a word, and did not use.
    pub fn ignored_start(&self, job: Job) -> Option<i64> {
        let mut accepted = self.all().filter(|trial| !trial.refuses_start());
        let ignored = accepted.find(|&trial| !trial.uses_exact_start(&learn(job, [trial])));
        ignored?.game.start()
    }
}
