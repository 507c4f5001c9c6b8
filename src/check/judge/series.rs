//! Chooses the games to play against a program whose pile is confirmed.

use std::time::Duration;

use super::evidence::{CHOICES_NEEDED, Evidence};
use super::fault::Doubt;
use super::opening::Confirmed;
use super::plan::{Moves, Plan};
use super::record::Record;
use crate::check::parallel;
use crate::check::read::{Fact, Player};
use crate::check::run::{Program, Stop, Unrunnable};
use crate::check::transcript::Typed;
use crate::check::verdict::Check;

/// Batches of games, each of which makes up for what the dice denied the earlier ones.
const MAX_BATCHES: usize = 8;
const MAX_GAMES: usize = 100;
/// A program that pauses this long in every turn is mostly idle, so many games can run at once.
const PAUSE: Duration = Duration::from_millis(100);
const GAMES_AT_ONCE_IF_IDLE: usize = 14;

pub struct Series<'a> {
    program: &'a Program,
    opening: &'a Confirmed,
    games_at_once: usize,
    /// The smallest start that the program takes.
    smallest: i64,
    evidence: Evidence,
}

impl<'a> Series<'a> {
    pub fn play(
        program: &'a Program,
        opening: &'a Confirmed,
        cores: usize,
    ) -> Result<Evidence, Unrunnable> {
        let mut moves =
            opening.game.turns.iter().filter(|turn| matches!(turn.typed, Typed::Move(_)));
        let games_at_once =
            if moves.all(|turn| turn.time > PAUSE) { GAMES_AT_ONCE_IF_IDLE } else { cores };
        let (smallest, evidence) = (opening.start.unwrap_or(1), Evidence::default());
        let mut series = Self { program, opening, games_at_once, smallest, evidence };
        series.find_smallest_start()?;

        let mut plans = vec![
            series.plan(5, Moves::Illegal),
            series.plan(1, Moves::LastStick),
            series.plan(2, Moves::Leave(0)),
            series.plan(4, Moves::Leave(0)),
        ];
        let mut played = 0;
        for batch in 0..MAX_BATCHES {
            plans.splice(..0, series.still_needed(batch));
            plans.truncate(MAX_GAMES - played);
            played += plans.len();
            series.play_all(&std::mem::take(&mut plans))?;
            if series.evidence.has_hung() {
                return Ok(series.evidence);
            }
        }
        Check::ALL.into_iter().try_for_each(|check| series.shorten_proof(check))?;
        Ok(series.evidence)
    }

    /// Tiny games give the shortest proofs, but a right program may refuse them in any way.
    fn find_smallest_start(&mut self) -> Result<(), Unrunnable> {
        for start in [1, 2, 3, 4, 5, 7, 10] {
            if start >= self.smallest {
                break;
            }
            let plan = Plan { start: Some(start), moves: Moves::Leave(0) };
            let record = plan.play(self.program, &self.opening.wording)?;
            if self.is_begun(&record)
                && !record.played.is_empty()
                && self.is_confirmed(&record, start)
            {
                self.smallest = start;
                self.evidence.records.push(record);
            }
        }
        Ok(())
    }

    /// A program may quietly use a larger pile, and would then seem to break the rules.
    fn is_confirmed(&self, record: &Record, start: i64) -> bool {
        let read = |turn: usize| self.opening.wording.read(&record.transcript.turns[turn].text);
        let first_move = Vec::from_iter(read(2).facts().take(2));
        let is_shown = read(1).piles().next() == Some(start)
            || first_move
                == [Fact::Pile(start), Fact::Take(Some(Player::Person), record.moves[0].1)];
        is_shown || record.faults.iter().all(|(fault, _)| fault.check() == Check::Winner)
    }

    /// Whether the program answered the start as it did in the opening.
    fn is_begun(&self, record: &Record) -> bool {
        let wording = &self.opening.wording;
        let Some(turn) = record.transcript.turns.get(1).filter(|_| self.opening.start.is_some())
        else {
            return true;
        };
        let reading = wording.read(&turn.text);
        let asks_again = reading.0.last().is_some_and(|line| {
            wording.start_prompts.contains(&line.shape)
                && !wording.move_prompts.contains(&line.shape)
        });
        turn.stop == Stop::Waiting && !asks_again && reading.unread().next().is_none()
    }

    /// A start that is too small is raised in threes, which keeps who can force what.
    fn plan(&self, start: i64, moves: Moves) -> Plan {
        let raised = start + ((self.smallest - start).max(0) + 2) / 3 * 3;
        Plan { start: self.opening.start.map(|largest| raised.min(largest)), moves }
    }

    fn still_needed(&self, batch: usize) -> Vec<Plan> {
        let evidence = &self.evidence;
        let lacking = |pile| match evidence.proof(Check::ComputerMoves) {
            None => evidence.tries_needed().saturating_sub(evidence.replies_to(pile)),
            Some(_) => 0,
        };
        // A long game gives the computer about five choices.
        let long =
            lacking(2).max(CHOICES_NEEDED.saturating_sub(evidence.choices().count()).div_ceil(5));
        let from_one =
            lacking(1).max(2 * usize::from(evidence.endings(Player::Computer).next().is_none()));
        // A perfect computer may never leave one stick, so this is not tried for long.
        let is_reached = |record: &Record| {
            record.moves.len() > 1 && record.moves[0].0 > 1 && record.moves.contains(&(1, 2))
        };
        let is_settled =
            evidence.records.iter().any(is_reached) || evidence.proof(Check::LastStick).is_some();
        let last_stick = if is_settled { 0 } else { 1 + usize::from(batch > 0) };
        [
            vec![Plan { start: self.opening.start, moves: Moves::Long }; long],
            vec![self.plan(2, Moves::Leave(1)); from_one],
            vec![self.plan(4, Moves::LastStick); last_stick],
        ]
        .concat()
    }

    /// Plays the last move or two of a long proof as a game of their own.
    fn shorten_proof(&mut self, check: Check) -> Result<(), Unrunnable> {
        for length in [1, 1, 2] {
            let Some((_, record, turns)) = self.evidence.proof(check) else { break };
            let moves = &record.moves[..turns.saturating_sub(2).min(record.moves.len())];
            if self.opening.start.is_some()
                && let Some(from @ 1..) = moves.len().checked_sub(length)
                && moves[from].0 >= self.smallest
            {
                let typed = Moves::Exactly(moves[from..].iter().map(|&(_, typed)| typed).collect());
                self.play_all(&vec![Plan { start: Some(moves[from].0), moves: typed }; 2])?;
            }
        }
        Ok(())
    }

    fn play_all(&mut self, plans: &[Plan]) -> Result<(), Unrunnable> {
        let play = |plan: &Plan| plan.play(self.program, &self.opening.wording);
        for record in parallel::map(plans, self.games_at_once, play) {
            let record = record?;
            if self.is_begun(&record) || record.doubt == Some(Doubt::TimedOut) {
                self.evidence.records.push(record);
            }
        }
        Ok(())
    }
}
