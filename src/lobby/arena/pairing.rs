//! A pairing's two games, and their scores.

use std::time::{Duration, Instant};

use super::entrants::EntrantPhase;
use crate::game::{Game, Reason, Side};
use crate::lobby::TableId;
use crate::lobby::seating::Seating;

use super::state::Arena;

/// How long a person gets to read a result before the next game.
const RESULT_TIME: Duration = Duration::from_secs(3);

impl Arena {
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
