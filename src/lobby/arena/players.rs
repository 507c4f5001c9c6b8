//! How players come into the arena and leave it.

use std::mem;
use std::time::Instant;

use super::entrants::Presence;
use super::pool::EntrantId;
use super::view::ArenaStatus;
use crate::game::Reason;
use crate::lobby::seating::Seating;
use crate::lobby::{LobbyError, Name, PersonId};

use super::state::Arena;

impl Arena {
    /// It changes nothing for somebody who is in and not paused.
    pub fn join(
        &mut self,
        person: PersonId,
        seating: &mut Seating,
        now: Instant,
    ) -> Result<(), LobbyError> {
        if matches!(self.status(person), None | Some(ArenaStatus::Paused)) {
            seating.check_not_playing(person)?;
            let score = self.score_of(person, seating)?;
            self.enter(person, score, seating, now);
        }
        Ok(())
    }

    fn score_of(
        &self,
        person: PersonId,
        seating: &mut Seating,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let name = seating.online.name(person);
        self.entrants.find(person, &name, seating.online.get(person).status.student.as_deref())
    }

    fn enter(
        &mut self,
        person: PersonId,
        score: Option<EntrantId>,
        seating: &mut Seating,
        now: Instant,
    ) {
        let name = seating.online.name(person);
        let id = score.unwrap_or_else(|| self.entrants.add(name.clone()));
        if self.entrants.of(person) != Some(id) {
            self.forget(person, seating, now);
        }
        // The student is back on a new connection, and the old one may not have closed yet.
        if let Some(old) = self.entrants.get(id).person.filter(|&old| old != person) {
            self.leave(old, Reason::Left, seating, now);
            self.entrants.disconnect(id);
            seating.online.get(old).notify();
        }
        seating.leave(person, Reason::Left);
        self.entrants.connect(id, person);
        self.entrants.reply(id, &name, &seating.online.get(person).status);
        // Somebody who is back without a name gets their old one, if it is still free.
        let ranked = self.entrants.get(id).name.clone();
        if name.default_of().is_some() && ranked.default_of().is_none() {
            let _ = seating.online.rename(person, ranked);
        }
        self.entrants.get_mut(id).presence = Presence::Waiting;
        self.pool.add(id, now);
    }

    /// The person gets no more games, and keeps their score.
    pub fn leave(&mut self, person: PersonId, reason: Reason, seating: &mut Seating, now: Instant) {
        self.final_ranks.remove(&person);
        if let (Reason::Shutdown, Some(running)) = (reason, &mut self.running) {
            running.ends_at = now;
        }
        let Some(id) = self.entrants.of(person) else { return };
        match mem::replace(&mut self.entrants.get_mut(id).presence, Presence::Left) {
            Presence::Waiting => self.pool.remove(id),
            Presence::Paired(table) => {
                // Otherwise one could win as the first mover, and skip the game as the second.
                if reason != Reason::Shutdown && seating.live_game(table).is_none() {
                    self.begin_second_game(table, seating, now);
                }
                seating.leave(person, reason);
                self.score_games(seating, now);
                self.end_pairing(table, seating, now);
            }
            Presence::OutOfTime | Presence::Left => {}
        }
    }

    /// The person has gone, or is no longer the student whose score it is.
    pub fn forget(&mut self, person: PersonId, seating: &mut Seating, now: Instant) {
        self.leave(person, Reason::Left, seating, now);
        if let Some(id) = self.entrants.of(person) {
            self.entrants.disconnect(id);
            if self.entrants.is_unneeded(id) {
                self.entrants.remove(id);
                self.pool.forget(id);
            }
        }
    }

    /// An entrant cannot take a name that has somebody else's score.
    pub fn check_name(
        &self,
        person: PersonId,
        name: &Name,
        seating: &mut Seating,
    ) -> Result<(), LobbyError> {
        let student = seating.online.get(person).status.student.as_deref();
        self.entrants
            .of(person)
            .map_or(Ok(None), |_| self.entrants.find(person, name, student))
            .map(drop)
    }

    /// The person has logged in or taken a name, by which an earlier score may be theirs.
    pub fn identify(&mut self, person: PersonId, seating: &mut Seating, now: Instant) {
        let Some(id) = self.entrants.of(person) else { return };
        match self.score_of(person, seating) {
            Ok(Some(earlier)) if earlier != id => {
                if self.entrants.get(id).presence == Presence::Waiting {
                    self.enter(person, Some(earlier), seating, now);
                }
            }
            _ => self.entrants.reply(
                id,
                &seating.online.name(person),
                &seating.online.get(person).status,
            ),
        }
    }

    /// Takes the name's owner out of the standings, and says whether they were in them.
    pub fn expel(&mut self, name: &Name, seating: &mut Seating, now: Instant) -> bool {
        let online = seating.online.find(name).and_then(|person| self.entrants.of(person));
        let present = online.or(self.entrants.named(name));
        if let Some(id) = present {
            if let Some(person) = self.entrants.get(id).person {
                self.leave(person, Reason::Left, seating, now);
            }
            self.entrants.remove(id);
            self.pool.forget(id);
        }
        let past =
            self.last.as_mut().and_then(|(_, last)| last.named(name).map(|id| last.remove(id)));
        present.is_some() || past.is_some()
    }
}
