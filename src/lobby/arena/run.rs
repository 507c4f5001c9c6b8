//! Runs the arena from its start to its end: seats each pair, and scores their two games.

use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::entrants::EntrantPhase;
use super::pool::Pool;
use super::view::{FinalRank, Standings};
use super::{Arena, Pairing, Running};
use crate::game::{BySide, Dice, Game, Reason, Setup, Side};
use crate::lobby::seating::Seating;
use crate::lobby::{LobbyError, TableId};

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
        if let Some((_, last)) = self.last.take() {
            let played: Vec<_> = seating.online.ids().filter(|&id| last.of(id).is_some()).collect();
            for id in played {
                seating.online.get(id).has_new_arena = true;
                seating.online[id].notify();
            }
        }
        Ok(())
    }

    /// Ends the time. If it is up already, this may cancel the games that are still on, and says so.
    pub fn stop(
        &mut self,
        may_cancel: bool,
        seating: &mut Seating,
        now: Instant,
    ) -> Result<bool, LobbyError> {
        let running = self.running.as_mut().ok_or(LobbyError::NoArena)?;
        let cancels = mem::replace(&mut running.ends_at, now) <= now && may_cancel;
        while cancels && let Some((&table, _)) = self.pairings.first_key_value() {
            seating.change_table(table, |table, effects| table.cancel(Reason::Time, effects));
            self.end_pairing(table, seating, now);
        }
        Ok(cancels)
    }

    /// Scores what has ended at the tables, and seats whoever is free.
    pub fn advance(&mut self, seating: &mut Seating, now: Instant) {
        self.score_games(seating, now);
        // Somebody may have logged in during their pairing.
        while let Some(session) = self.just_freed.pop() {
            self.identify(session, seating, now);
        }
        while let Some((_, table)) = self.second_games.pop_front_if(|(due, _)| *due <= now) {
            self.begin_second_game(table, seating, now);
        }
        let Some(running) = self.running.as_mut().filter(|running| now < running.ends_at) else {
            return;
        };
        while let Some(pair) = self.pool.next_pair(now, 2 * self.pairings.len()) {
            if let Some(start) = running.setup.draw_winnable(&mut running.dice) {
                running.start = start;
            }
            let session = |id| self.entrants.get(id).session.expect("whoever waits is connected");
            let table =
                seating.seat_pair(BySide(pair).map(session), running.start.clone(), MOVE_TIME, now);
            pair.into_iter()
                .for_each(|id| self.entrants.get_mut(id).phase = EntrantPhase::Paired(table));
            self.pairings.insert(table, Pairing { players: BySide(pair), is_second_game: false });
        }
    }

    /// Ends the arena if its last pairing is over, and then returns the final standings.
    pub fn finish(&mut self, seating: &mut Seating, now: Instant) -> Option<Standings> {
        let running =
            self.running.take_if(|running| running.ends_at <= now && self.pairings.is_empty())?;
        let mut entrants = mem::take(&mut self.entrants);
        let rows = entrants.standings();
        for row in rows.iter() {
            let entrant = entrants.named(&row.name).map(|id| entrants.get(id));
            if let Some(session) =
                entrant.filter(|it| it.phase != EntrantPhase::Left).and_then(|it| it.session)
            {
                self.final_ranks.insert(
                    session,
                    FinalRank { rank: row.rank, players: rows.len(), score: row.score },
                );
                seating.online.get(session).notify();
            }
        }
        (self.pool, self.last) = (Pool::default(), Some((running.start.variant().title, entrants)));
        Some(self.standings(now))
    }

    pub(super) fn score_games(&mut self, seating: &mut Seating, now: Instant) {
        for (table, game) in seating.take_arena_results() {
            let (Some(pairing), Some(outcome)) = (self.pairings.get(&table), game.outcome()) else {
                continue;
            };
            let (players, is_first_game) = (pairing.players, !pairing.is_second_game);
            for side in [Side::First, Side::Second].into_iter().filter(|_| outcome.winner.is_some())
            {
                let (entrant, won) =
                    (self.entrants.get_mut(players[side]), outcome.winner == Some(side));
                let (chances, found) = game.chances_taken(side);
                entrant.has_moved |= has_moved(&game, side);
                entrant.score.games += 1;
                entrant.score.wins += u32::from(won);
                entrant.score.chances += chances;
                entrant.score.found += found;
                if !won && outcome.reason == Reason::Time && entrant.phase != EntrantPhase::Left {
                    entrant.phase = EntrantPhase::OutOfTime;
                }
            }
            if !(is_first_game && matches!(outcome.reason, Reason::Played | Reason::Resigned)) {
                self.end_pairing(table, seating, now);
            } else if players.0.iter().all(|&id| self.entrants.get(id).is_bot) {
                self.begin_second_game(table, seating, now);
            } else {
                self.second_games.push_back((now + RESULT_TIME, table));
            }
        }
    }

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

    pub(super) fn end_pairing(&mut self, table: TableId, seating: &mut Seating, now: Instant) {
        seating.close_table(table);
        for id in self.pairings.remove(&table).into_iter().flat_map(|pairing| pairing.players.0) {
            let entrant = self.entrants.get_mut(id);
            if entrant.phase == EntrantPhase::Paired(table) {
                let free_from = if entrant.is_bot { now } else { now + RESULT_TIME };
                self.just_freed.extend(entrant.session);
                self.queue(id, free_from, seating);
            }
        }
    }
}

pub(super) fn has_moved(game: &Game, side: Side) -> bool {
    game.round() > side as usize
}
