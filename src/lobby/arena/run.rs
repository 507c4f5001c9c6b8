//! Runs the arena from its start to its end: seats each pair, and scores their two games.

use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::entrants::{Entrant, EntrantPhase};
use super::pool::Pool;
use super::view::{FinalRank, Standings};
use super::{Arena, Ended, Pairing, Running};
use crate::game::{BySide, Dice, Game, Outcome, Reason, Setup, Side};
use crate::lobby::seating::Seating;
use crate::lobby::{LobbyError, TableId};

/// The time for a move in the arena, unless the server allows less at every table.
const MOVE_TIME: Duration = Duration::from_secs(30);
/// How long a person gets to read a result before the next game.
const RESULT_TIME: Duration = Duration::from_secs(3);

impl Arena {
    /// Starts an arena, and tells the players of the last one, whose result is now out of date.
    pub fn start(
        &mut self,
        setup: Setup,
        ends_at: Instant,
        seed: u64,
        seating: &mut Seating,
    ) -> Result<(), LobbyError> {
        if self.running.is_some() {
            return Err(LobbyError::ArenaRunning);
        }
        let mut dice = Dice::seed_from_u64(seed);
        let start = setup.draw_winnable(&mut dice).ok_or(LobbyError::NoWinnableStart)?;
        self.running = Some(Running { setup, start, ends_at, dice });

        if let Some(last) = self.last.take() {
            let played: Vec<_> =
                seating.online.ids().filter(|&id| last.entrants.played_by(id).is_some()).collect();
            for id in played {
                seating.online.get_mut(id).has_new_arena = true;
                seating.online[id].notify();
            }
        }
        Ok(())
    }

    /// Ends the arena's time. If that is up already and `may_cancel` is set, it cancels the games
    /// that are still on, and returns true.
    pub fn stop(
        &mut self,
        may_cancel: bool,
        seating: &mut Seating,
        now: Instant,
    ) -> Result<bool, LobbyError> {
        let running = self.running.as_mut().ok_or(LobbyError::NoArena)?;
        let was_time_up = running.ends_at <= now;
        running.ends_at = now;
        let cancels_games = was_time_up && may_cancel;
        if !cancels_games {
            return Ok(false);
        }

        while let Some((&table, _)) = self.pairings.first_key_value() {
            seating.change_table(table, |table, effects| table.cancel(Reason::Time, effects));
            self.end_pairing(table, seating, now);
        }
        Ok(true)
    }

    /// Scores what has ended at the tables, begins the second games that are due, and seats whoever
    /// is free.
    pub fn advance(&mut self, seating: &mut Seating, now: Instant) {
        self.score_games(seating, now);
        // Somebody may have logged in during their pairing.
        while let Some(session) = self.just_freed.pop() {
            self.update_identity(session, seating, now);
        }
        while let Some((_, table)) = self.second_games.pop_front_if(|(due, _)| *due <= now) {
            self.begin_second_game(table, seating, now);
        }
        self.seat_free_pairs(seating, now);
    }

    /// Begins a pairing for each pair that the pool gives, if the arena is on and has time left.
    fn seat_free_pairs(&mut self, seating: &mut Seating, now: Instant) {
        let Some(running) = &mut self.running else { return };
        if running.ends_at <= now {
            return;
        }

        while let Some(pair) = self.pool.next_pair(now, 2 * self.pairings.len()) {
            if let Some(start) = running.setup.draw_winnable(&mut running.dice) {
                running.start = start;
            }
            let players = BySide(pair);
            let sessions = players
                .map(|id| self.entrants.get(id).session.expect("whoever waits is connected"));
            let table = seating.seat_pair(sessions, running.start.clone(), MOVE_TIME, now);
            for id in pair {
                self.entrants.get_mut(id).phase = EntrantPhase::Paired(table);
            }
            self.pairings.insert(table, Pairing { players, is_second_game: false });
        }
    }

    /// Ends the arena if its time is up and its last pairing is over, and then returns the final
    /// standings. The players who are still in are woken, the best first, to fetch their ranks.
    pub fn finish(&mut self, seating: &mut Seating, now: Instant) -> Option<Standings> {
        let running =
            self.running.take_if(|running| running.ends_at <= now && self.pairings.is_empty())?;
        let mut entrants = mem::take(&mut self.entrants);

        let rows = entrants.standings();
        for row in rows.iter() {
            let Some(id) = entrants.named(&row.name) else { continue };
            let entrant = entrants.get(id);
            if entrant.phase != EntrantPhase::Left
                && let Some(session) = entrant.session
            {
                let rank = FinalRank { rank: row.rank, players: rows.len(), score: row.score };
                self.final_ranks.insert(session, rank);
                seating.online[session].notify();
            }
        }

        self.pool = Pool::default();
        self.last = Some(Ended { title: running.start.variant().title, entrants });
        Some(self.standings(now))
    }

    /// Scores the games that have ended, and moves each pairing on to its second game or its end.
    pub(super) fn score_games(&mut self, seating: &mut Seating, now: Instant) {
        for (table, game) in seating.take_arena_results() {
            let Some(&Pairing { players, is_second_game }) = self.pairings.get(&table) else {
                continue;
            };
            let Some(outcome) = game.outcome() else { continue };

            // A cancelled game has no winner, and does not count.
            if outcome.winner.is_some() {
                for side in [Side::First, Side::Second] {
                    record_game(self.entrants.get_mut(players[side]), &game, side, outcome);
                }
            }

            let has_ended_normally = matches!(outcome.reason, Reason::Played | Reason::Resigned);
            if is_second_game || !has_ended_normally {
                self.end_pairing(table, seating, now);
            } else if players.0.iter().all(|&id| self.entrants.get(id).is_bot) {
                self.begin_second_game(table, seating, now);
            } else {
                self.second_games.push_back((now + RESULT_TIME, table));
            }
        }
    }

    /// Begins a pairing's second game, with the sides swapped, unless the pairing has ended.
    pub(super) fn begin_second_game(
        &mut self,
        table: TableId,
        seating: &mut Seating,
        now: Instant,
    ) {
        if let Some(pairing) = self.pairings.get_mut(&table) {
            pairing.players.swap();
            pairing.is_second_game = true;
            seating.change_table(table, |table, effects| table.swap_sides(now, effects));
        }
    }

    /// Closes a pairing's table, and queues its players again, but for any who has left or run out
    /// of time. A person first gets time to read the result.
    pub(super) fn end_pairing(&mut self, table: TableId, seating: &mut Seating, now: Instant) {
        seating.close_table(table);
        let Some(pairing) = self.pairings.remove(&table) else { return };
        for id in pairing.players.0 {
            let entrant = self.entrants.get_mut(id);
            if entrant.phase == EntrantPhase::Paired(table) {
                let free_from = if entrant.is_bot { now } else { now + RESULT_TIME };
                if let Some(session) = entrant.session {
                    self.just_freed.push(session);
                }
                self.queue(id, free_from, seating);
            }
        }
    }
}

/// Adds a game to the score of the entrant who played `side`, and pauses them if they lost on time.
fn record_game(entrant: &mut Entrant, game: &Game, side: Side, outcome: Outcome) {
    let (chances, found) = game.chances_taken(side);
    entrant.has_moved |= has_moved(game, side);
    entrant.score.games += 1;
    entrant.score.chances += chances;
    entrant.score.found += found;

    if outcome.winner == Some(side) {
        entrant.score.wins += 1;
    } else if outcome.reason == Reason::Time && entrant.phase != EntrantPhase::Left {
        entrant.phase = EntrantPhase::OutOfTime;
    }
}

/// Whether this side has made a move in the game.
pub(super) fn has_moved(game: &Game, side: Side) -> bool {
    match side {
        Side::First => game.round() >= 1,
        Side::Second => game.round() >= 2,
    }
}
