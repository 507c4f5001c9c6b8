//! Chooses the games to play against a program, until each check has the evidence that it needs.
//!
//! Every program gets the same first batch, as far as it allows the starts. The computer's dice
//! decide what those games really reach, so further batches aim at whatever is still missing. Last,
//! each fault is tried again in a shorter game, which is easier for a student to read.

use std::ops::RangeInclusive;

use super::Job;
use super::evidence::{Evidence, Proof};
use super::needs::Needs;
use super::opening::Entry;
use super::plan::{Moves, Plan};
use super::record::Record;
use crate::check::read::Player;
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::Transcript;
use crate::check::verdict::Check;

/// How many batches in a row may bring no check closer to its verdict before the series ends. Each
/// batch makes up for what the dice denied the earlier ones.
const MAX_IDLE_BATCHES: usize = 3;
/// The number of games after which no further batch is played for missing evidence.
const MAX_GAMES: usize = 200;
/// The most moves that the computer makes in a game that leads it to the last stick.
const LONGEST_GAME: i64 = 12;
/// How many games lead the computer to a pile from which it can take too many.
const GAMES_TO_ONE_PILE: usize = 10;
/// How many such piles are tried beside the pile of 1.
const MAX_FURTHER_PILES: usize = 3;
/// How many games, in all, lead the computer to the piles from 2 to K + 1.
const GAMES_TO_SMALL_PILES: i64 = 8;
/// How many games of a batch aim at a position that the computer's dice can deny.
const GAMES_OF_CHANCE: usize = 4;
/// The starts that are tried, in turn, for the smallest that a program takes.
const SMALL_STARTS: [i64; 7] = [1, 2, 3, 4, 5, 7, 10];
/// How many games are played alike, to see whether each has its own dice.
const TWIN_GAMES: usize = 8;
/// The free choices that a long game can be expected to give the computer.
const CHOICES_IN_GAME: usize = 5;
/// How many of a proof's last moves are played again, in each attempt to shorten it.
const SHORT_PROOF_MOVES: [usize; 3] = [1, 1, 2];
/// How many turns come before the first move: the greeting and the start.
const TURNS_BEFORE_PLAY: usize = 2;

/// The games against one program.
pub struct Series<'a> {
    job: Job<'a>,
    entry: &'a Entry,
    /// The starts that the program is known to use, or `None` if it chooses the pile itself.
    starts: Option<RangeInclusive<i64>>,
    games_played: usize,
    evidence: Evidence<'a>,
}

impl<'a> Series<'a> {
    /// Plays all the games that are needed, and returns what they have shown.
    pub fn play(job: Job<'a>, entry: &'a Entry) -> Result<Evidence<'a>, Unrunnable> {
        let unread_numbers = entry.wording.has_unread_numbers.then(|| entry.game.clone());
        let evidence = Evidence::new(job.rules, unread_numbers);
        let starts = entry.starts.clone();
        let mut series = Self { job, entry, starts, games_played: 0, evidence };
        series.widen_starts()?;
        series.play_all(&series.first_batch())?;
        if series.needs().seconds > 0 {
            // If the computer replies differently in these like games, its dice do not follow the
            // clock, and no time need be spent on waiting for the next second.
            let twin = series.plan(job.rules.cycle() + 2, Moves::Leave(1));
            series.play_all(&vec![twin; TWIN_GAMES])?;
        }
        series.fill_gaps()?;
        for check in Check::ALL {
            series.shorten_proof(check)?;
        }
        Ok(series.evidence)
    }

    /// Plays further batches, until nothing is missing or they no longer help.
    fn fill_gaps(&mut self) -> Result<(), Unrunnable> {
        let mut needs = self.needs();
        let mut idle_batches = 0;
        while needs.total() > 0 && idle_batches < MAX_IDLE_BATCHES && !self.is_exhausted() {
            let choices = self.evidence.choices();
            // More tries in the same second might only repeat the rolls that we have seen.
            let may_repeat_rolls =
                needs.tries_at_one > 0 && choices.times_facing(1) > 0 && !choices.are_fresh();
            if may_repeat_rolls {
                self.job.program.wait_for_next_second();
            }
            let tries_before = choices.tries_at_one();
            self.play_all(&self.games_for(&needs))?;
            // A new try is progress even if no fewer are needed now, since each small roll of the
            // computer raises the number that is needed.
            let has_new_try =
                needs.tries_at_one > 0 && self.evidence.choices().tries_at_one() > tries_before;
            let missing_before = needs.total();
            needs = self.needs();
            if needs.total() < missing_before || has_new_try {
                idle_batches = 0;
            } else {
                idle_batches += 1;
            }
        }
        Ok(())
    }

    /// Returns what the games so far leave open.
    fn needs(&self) -> Needs {
        Needs::after(&self.evidence, self.job.rules)
    }

    /// Tries smaller and larger starts than the opening's. Tiny games give the shortest proofs and
    /// long ones the most rolls, but a right program may refuse either, or quietly change it.
    fn widen_starts(&mut self) -> Result<(), Unrunnable> {
        let Some(known) = self.starts.clone() else { return Ok(()) };
        let mut plans = Vec::new();
        if !self.entry.is_slow {
            let large = LONGEST_GAME * self.job.rules.cycle() + 2;
            plans.push(Plan { start: Some(large), moves: Moves::Leave(1) });
        }
        // The large game runs beside the first small one.
        for small in SMALL_STARTS.into_iter().filter(|small| small < known.start()) {
            plans.push(Plan { start: Some(small), moves: Moves::Leave(0) });
            self.try_starts(&std::mem::take(&mut plans))?;
            if self.is_known_start(small) {
                break;
            }
        }
        self.try_starts(&plans)
    }

    /// Plays the games, and widens the range by each start that the program was seen to use.
    fn try_starts(&mut self, plans: &[Plan]) -> Result<(), Unrunnable> {
        for record in self.play_for_records(plans)? {
            let was_played_from_start = record.is_start_confirmed && !record.moves.is_empty();
            // A large start is of use only if the program still answers quickly.
            if let Some(start) = record.transcript.start()
                && let Some(known) = &self.starts
                && (start < *known.start() || is_quick(&record.transcript))
                && was_played_from_start
                && !self.asks_for_start_again(&record.transcript)
            {
                self.starts = Some(start.min(*known.start())..=start.max(*known.end()));
                self.evidence.add([record]);
            }
        }
        Ok(())
    }

    /// Returns the games that every program gets.
    fn first_batch(&self) -> Vec<Plan> {
        let rules = self.job.rules;
        let mut plans = self.games_to(1, GAMES_TO_ONE_PILE);
        // With larger takes, a computer may guard against one stick and forget about two or three.
        for pile in (2..rules.largest_take()).take(MAX_FURTHER_PILES) {
            plans.extend(self.games_to(pile, GAMES_TO_ONE_PILE));
        }

        plans.push(self.plan(rules.cycle() + 2, Moves::Illegal));
        plans.push(self.plan(1, Moves::LastStickMixed));
        for pile in 2..rules.largest_take() {
            plans.push(self.plan(pile, Moves::LastStick(0)));
        }
        // Each larger take is played as the move that empties the pile.
        for take in 2..=rules.largest_take() {
            plans.push(self.plan(take, Moves::Leave(0)));
        }

        // These lead the computer to the piles from 2 to K + 1. They differ in length, so that
        // seeded dice are at another roll in each.
        for game in 0..GAMES_TO_SMALL_PILES.max(rules.largest_take()) {
            let pile = 2 + game % rules.largest_take();
            let earlier_rounds = game / rules.largest_take();
            let start = pile + 1 + earlier_rounds * rules.cycle();
            plans.push(self.plan(start, Moves::Leave(pile % rules.cycle())));
        }
        plans
    }

    /// Returns games in which the computer faces that pile, each after another number of rolls.
    fn games_to(&self, pile: i64, count: usize) -> Vec<Plan> {
        let cycle = self.job.rules.cycle();
        let round_limit = self.starts.as_ref().map_or(1, |starts| starts.end() / cycle + 1);
        // Each batch begins elsewhere, since a program may refuse some starts.
        let lengths =
            (0..LONGEST_GAME.min(round_limit)).cycle().skip(self.games_played).take(count);
        lengths.map(|rounds| self.plan(pile + 1 + rounds * cycle, Moves::Leave(pile))).collect()
    }

    /// Returns games that may supply what is missing.
    fn games_for(&self, needs: &Needs) -> Vec<Plan> {
        let cycle = self.job.rules.cycle();
        let longest = self.starts.as_ref().map(|starts| *starts.end());
        let mut plans = self.games_to(1, needs.tries_at_one.min(GAMES_TO_ONE_PILE));
        // Dice that follow the clock give only one new roll in a second.
        if self.evidence.choices().follow_clock() {
            plans.truncate(2);
        }
        if needs.choices > 0 {
            let games = needs.choices.div_ceil(CHOICES_IN_GAME);
            plans.extend(vec![Plan { start: longest, moves: Moves::Varied }; games]);
        } else if needs.seconds > 0 {
            plans.push(Plan { start: longest, moves: Moves::Paced(needs.seconds) });
        }
        for &take in &needs.takes {
            plans.push(Plan { start: longest, moves: Moves::First(vec![take, take]) });
        }
        if needs.refusals.contains(&Check::IllegalMoves) {
            plans.push(Plan { start: longest, moves: Moves::Illegal });
        }
        if needs.refusals.contains(&Check::LastStick) {
            // One of these leaves a single stick if the computer takes the most, and one if it
            // takes the least.
            for remainder in [0, 2] {
                let plan = self.plan(cycle + remainder + 1, Moves::LastStick(remainder));
                plans.extend(vec![plan; GAMES_OF_CHANCE]);
            }
        }
        for &last_taker in &needs.last_takers {
            let remainder = match last_taker {
                Player::Person => 0,
                Player::Computer => 1,
            };
            let plan = self.plan(cycle + remainder + 1, Moves::Leave(remainder));
            plans.extend(vec![plan; GAMES_OF_CHANCE]);
        }
        plans
    }

    /// Whether the series has used up its games or its time.
    fn is_exhausted(&self) -> bool {
        self.games_played >= MAX_GAMES || self.job.program.is_out_of_time()
    }

    /// Plans a game that starts as near to `wanted` as the program allows.
    ///
    /// The start moves into the known range in steps of K + 1, which keeps who can force what. If
    /// no such step lands in the range, the largest start is used.
    fn plan(&self, wanted: i64, moves: Moves) -> Plan {
        let Some(starts) = &self.starts else { return Plan { start: None, moves } };
        let cycle = self.job.rules.cycle();
        let alike = starts.clone().filter(|start| (start - wanted) % cycle == 0);
        let nearest = alike.min_by_key(|start| start.abs_diff(wanted));
        Plan { start: Some(nearest.unwrap_or(*starts.end())), moves }
    }

    /// Plays the last move or two of a long proof as a game of their own.
    fn shorten_proof(&mut self, check: Check) -> Result<(), Unrunnable> {
        for length in SHORT_PROOF_MOVES {
            let Some(Proof { record, turns, .. }) = self.evidence.proof(check) else { break };
            let move_count = turns.saturating_sub(TURNS_BEFORE_PLAY).min(record.moves.len());
            if move_count <= length {
                continue;
            }
            let last_moves = &record.moves[move_count - length..move_count];
            let start = last_moves[0].pile;
            if self.is_known_start(start) && !self.job.program.is_out_of_time() {
                let moves = Moves::First(last_moves.iter().map(|last| last.typed).collect());
                self.play_all(&vec![Plan { start: Some(start), moves }; 2])?;
            }
        }
        Ok(())
    }

    /// Plays the games, and adds each one that really began to the evidence.
    fn play_all(&mut self, plans: &[Plan]) -> Result<(), Unrunnable> {
        let mut records = self.play_for_records(plans)?;
        records.retain(|record| self.has_begun(record));
        self.evidence.add(records);
        Ok(())
    }

    /// Plays the games and returns their records, without adding them to the evidence.
    fn play_for_records(&mut self, plans: &[Plan]) -> Result<Vec<Record>, Unrunnable> {
        self.games_played += plans.len();
        let Entry { script, wording, is_slow, .. } = self.entry;
        let at_once = self.job.program.games_at_once(*is_slow);
        self.job.play_each(plans, at_once, |plan| plan.play(self.job, script, wording))
    }

    /// Whether the program took the start. Even within its range, it may object to some.
    fn has_begun(&self, record: &Record) -> bool {
        if self.starts.is_none() {
            return true;
        }
        let Some(start_turn) = record.transcript.turns.get(1) else { return true };
        // A game that was stopped from outside is kept for the sake of its doubt.
        if matches!(record.transcript.last_stop(), Stop::TimedOut | Stop::Hindered(_)) {
            return true;
        }
        let is_as_usual = !self.entry.wording.read(&start_turn.text).has_unread();
        !record.moves.is_empty()
            && !self.asks_for_start_again(&record.transcript)
            && (is_as_usual || record.is_start_confirmed)
    }

    /// Whether the program answered the start with one of the questions that come before a game.
    fn asks_for_start_again(&self, game: &Transcript) -> bool {
        let wording = &self.entry.wording;
        game.turns.get(1).is_some_and(|turn| {
            let prompt = wording.read(&turn.text).prompt;
            wording.start_prompts.contains(&prompt) && !wording.move_prompts.contains(&prompt)
        })
    }

    fn is_known_start(&self, start: i64) -> bool {
        self.starts.as_ref().is_some_and(|starts| starts.contains(&start))
    }
}

/// Whether the program answered every move at once. A perfect computer that searches the whole game
/// can take too long on a large pile, and is not wrong for that.
fn is_quick(game: &Transcript) -> bool {
    let (_, moves) = game.split_at_first_move();
    moves
        .iter()
        .all(|turn| turn.time.as_secs() == 0 && matches!(turn.stop, Stop::Waiting | Stop::Ended))
}
