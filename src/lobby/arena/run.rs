//! Runs the arena from its start to its end, and seats each pair.

use std::mem;
use std::time::{Duration, Instant};

use rand::SeedableRng;

use super::entrants::EntrantPhase;
use super::pool::Pool;
use super::view::{FinalRank, Standings};
use crate::game::{BySide, Dice, Reason, Setup};
use crate::lobby::LobbyError;
use crate::lobby::seating::Seating;

use super::state::{Arena, Pairing, Running};

const MOVE_TIME: Duration = Duration::from_secs(30);

impl Arena {
    pub fn start(&mut self, setup: Setup, ends_at: Instant, seed: u64) -> Result<(), LobbyError> {
        if self.running.is_some() {
            return Err(LobbyError::ArenaRunning);
        }
        let mut dice = Dice::seed_from_u64(seed);
        let start = setup.draw_winnable(&mut dice).ok_or(LobbyError::NoWinnableStart)?;
        (self.running, self.last) = (Some(Running { setup, start, ends_at, dice }), None);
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
}
