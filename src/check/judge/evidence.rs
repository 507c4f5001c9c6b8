//! Gives each check its verdict, from all the games against one program.

use super::choices::Choices;
use super::doubt::Doubt;
use super::fault::Fault;
use super::record::{Ending, GameDoubt, Record};
use super::weighing::{Weight, endings, weigh};
use crate::check::read::Player;
use crate::check::rules::HeapRules;
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Status, Verdict};

/// How many illegal moves one game must have refused, for `illegal-moves` to pass.
const REFUSALS_NEEDED: usize = 12;
/// How many takes of more than is left one game must have refused, for `last-stick` to pass.
const LAST_STICK_REFUSALS_NEEDED: usize = 4;
/// How many free choices a game should have, to show a student that they never vary.
const CHOICES_TO_SHOW: usize = 5;

/// The games that count, and what they prove and leave in doubt when they are weighed together.
pub struct Evidence<'a> {
    rules: &'a HeapRules,
    records: Vec<Record>,
    proofs: Vec<Found<Fault>>,
    doubts: Vec<Found<Doubt>>,
    /// A game that shows numbers which we cannot place, if the program prints any.
    unread_numbers: Option<Transcript>,
}

/// A fault or a doubt, and where it was found.
struct Found<T> {
    what: T,
    /// The index of its game among the records.
    game: usize,
    /// How many turns it took to show.
    turns: usize,
}

/// A fault, and the shortest game that proves it.
pub struct Proof<'a> {
    pub fault: &'a Fault,
    pub record: &'a Record,
    /// How many turns of that game it takes to show the fault.
    pub turns: usize,
}

impl<'a> Evidence<'a> {
    /// Makes evidence that has no game yet. `unread_numbers` is a game to show if the program
    /// prints numbers that we cannot place.
    pub fn new(rules: &'a HeapRules, unread_numbers: Option<Transcript>) -> Self {
        Self { rules, records: Vec::new(), proofs: Vec::new(), doubts: Vec::new(), unread_numbers }
    }

    /// Adds games, and weighs the findings of all of them again.
    pub fn add(&mut self, records: impl IntoIterator<Item = Record>) {
        self.records.extend(records);
        self.proofs.clear();
        self.doubts.clear();
        for (game, record) in self.records.iter().enumerate() {
            for &GameDoubt { doubt, turns } in &record.doubts {
                self.doubts.push(Found { what: doubt, game, turns });
            }
            for finding in &record.findings {
                let turns = finding.turns;
                match weigh(finding, record, &self.records) {
                    Weight::Proves(what) => self.proofs.push(Found { what, game, turns }),
                    Weight::Leaves(what) => self.doubts.push(Found { what, game, turns }),
                }
            }
        }
        self.prove_missing_winner();
        self.prove_missing_computer();
    }

    /// Returns the computer's moves.
    pub fn choices(&self) -> Choices<'_> {
        Choices { records: &self.records, rules: self.rules }
    }

    /// Lists every fault that stands.
    pub fn faults(&self) -> impl Iterator<Item = &Fault> {
        self.proofs.iter().map(|found| &found.what)
    }

    /// Returns the fault of that check that takes the fewest turns to show.
    pub fn proof(&self, check: Check) -> Option<Proof<'_>> {
        let of_check = self.proofs.iter().filter(|found| found.what.check() == check);
        let found = of_check.min_by_key(|found| self.length(found))?;
        Some(Proof { fault: &found.what, record: &self.records[found.game], turns: found.turns })
    }

    /// Whether some fault of that check stands.
    pub fn has_failed(&self, check: Check) -> bool {
        self.faults().any(|fault| fault.check() == check)
    }

    /// Whether the piles that the program shows and the moves that it tells have ever disagreed.
    pub fn has_diverged(&self) -> bool {
        self.doubts.iter().any(|found| found.what == Doubt::Diverged)
    }

    /// Whether the program has refused all the moves that this check needs, in one game.
    pub fn has_refused_enough(&self, check: Check) -> bool {
        let needed =
            if check == Check::LastStick { LAST_STICK_REFUSALS_NEEDED } else { REFUSALS_NEEDED };
        self.records.iter().any(|record| {
            record.refused.iter().filter(|illegal| illegal.check == check).count() >= needed
        })
    }

    /// Whether that take was played as it was typed.
    pub fn has_played(&self, take: i64) -> bool {
        self.records.iter().any(|record| record.played.contains(&take))
    }

    /// Whether a game of legal moves has ended with that player taking the last stick.
    pub fn has_ending(&self, last_taker: Player) -> bool {
        endings(&self.records).any(|(_, ending)| ending.last_taker == last_taker)
    }

    /// Decides a check. It fails on a proof, passes on evidence that no doubt touches, and is
    /// otherwise unknown.
    pub fn verdict(&self, check: Check) -> Verdict {
        if let Some(Proof { fault, record, turns }) = self.proof(check) {
            return fault.verdict(&record.transcript.first_turns(turns), self.rules);
        }
        if let Some(verdict) = self.verdict_of_doubt(|doubt| doubt.touches(check)) {
            return verdict;
        }
        if check == Check::Arithmetic
            && let Some(game) = &self.unread_numbers
        {
            return Doubt::UnreadNumbers.verdict(game);
        }
        if check == Check::Random
            && let Some(verdict) = self.verdict_of_dice()
        {
            return verdict;
        }
        if self.has_enough_to_pass(check) {
            return Verdict::new(Status::Passed, &check.passed_headline(self.rules), &[]);
        }

        // The games have not shown enough, so it only remains to say why.
        if let Some(verdict) = self.verdict_of_doubt(|doubt| doubt.may_hide(check)) {
            return verdict;
        }
        let has_failed_in_play = self.faults().any(|fault| fault.check() != Check::Start);
        let doubt = if has_failed_in_play { Doubt::CutShort } else { Doubt::OutOfReach };
        doubt.verdict(&Transcript::default())
    }

    /// Whether the games have shown all that a pass needs.
    fn has_enough_to_pass(&self, check: Check) -> bool {
        let choices = self.choices();
        let has_computer = choices.largest().is_some();
        let has_both_endings = self.has_ending(Player::Person) && self.has_ending(Player::Computer);
        match check {
            // `Entry::start_verdict` has already judged the way into the game.
            Check::Start => true,
            Check::LegalMoves => (1..=self.rules.largest_take()).all(|take| self.has_played(take)),
            Check::IllegalMoves | Check::LastStick => self.has_refused_enough(check),
            Check::ComputerMoves => has_computer && choices.lacking_tries_at_one() == 0,
            Check::Random => choices.vary(),
            Check::Arithmetic => has_computer && endings(&self.records).next().is_some(),
            Check::Winner => has_both_endings,
            Check::Ends => self.records.iter().any(|record| record.has_stopped),
        }
    }

    /// Returns a verdict for `random` that praises a perfect computer, or fails one that has had
    /// every chance to vary. Returns `None` for any other computer.
    fn verdict_of_dice(&self) -> Option<Verdict> {
        let choices = self.choices();
        if choices.are_perfect() {
            let praise = "The computer played perfectly: it found the winning move \
                whenever there was one. Well done!";
            return Some(Verdict::new(Status::Passed, "the computer plays perfectly", &[praise]));
        }
        let has_seen_enough = choices.lacking() == 0 && choices.lacking_seconds() == 0;
        // Where the counts diverged, the computer may have taken just what we could not follow.
        if choices.vary() || !has_seen_enough || self.has_diverged() {
            return None;
        }
        let games = self.records.iter().filter(|record| choices.free(record).count() > 1);
        let fault = Fault::NeverVaries { games: games.clone().count() };
        let example =
            games.min_by_key(|record| choices.free(record).count().abs_diff(CHOICES_TO_SHOW))?;
        Some(fault.verdict(&example.transcript, self.rules))
    }

    /// Adds a proof or a doubt for each game that ended with no result that we could read. Words
    /// that we cannot read may name the winner, unless they are the same whoever wins.
    fn prove_missing_winner(&mut self) {
        for (game, record) in self.records.iter().enumerate() {
            let Some(ending) = &record.ending else { continue };
            if ending.has_result || record.has_illegal_move {
                continue;
            }

            let turns = record.transcript.turns.len();
            if self.is_same_whoever_wins(ending) && record.has_stopped {
                self.proofs.push(Found { what: Fault::NoWinner(ending.last_taker), game, turns });
            } else {
                self.doubts.push(Found { what: Doubt::Winner, game, turns });
            }
        }
    }

    /// Whether each unread line of an ending also comes when the other player takes the last stick.
    fn is_same_whoever_wins(&self, ending: &Ending) -> bool {
        ending.unread.iter().all(|line| {
            endings(&self.records).any(|(_, other)| {
                other.last_taker != ending.last_taker && other.unread.contains(line)
            })
        })
    }

    /// Counts each early end as a skipped turn too, if the computer never made a free choice. A
    /// program that stops after the person's move in every game has no computer player.
    fn prove_missing_computer(&mut self) {
        if self.choices().largest().is_some() {
            return;
        }
        let mut skipped_turns = Vec::new();
        for found in &self.proofs {
            if let Fault::EndsEarly { pile } = found.what
                && self.rules.is_free_choice(pile)
            {
                skipped_turns.push(Found { what: Fault::SkipsTurn { pile }, ..*found });
            }
        }
        self.proofs.extend(skipped_turns);
    }

    /// Returns the verdict for the shortest game with such a doubt.
    fn verdict_of_doubt(&self, is_wanted: impl Fn(Doubt) -> bool) -> Option<Verdict> {
        let doubts = self.doubts.iter().filter(|found| is_wanted(found.what));
        let found = doubts.min_by_key(|found| self.length(found))?;
        Some(found.what.verdict(&self.records[found.game].transcript.first_turns(found.turns)))
    }

    /// Returns a key that orders games by their turns, and then by their sticks.
    fn length<T>(&self, found: &Found<T>) -> (usize, Option<i64>) {
        (found.turns, self.records[found.game].transcript.start())
    }
}
