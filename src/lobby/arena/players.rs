//! How players come into the arena and leave it, or are taken out by a teacher.

use std::mem;
use std::time::{Duration, Instant};

use super::Arena;
use super::entrants::{EntrantPhase, Entrants};
use super::pool::EntrantId;
use super::run::has_moved;
use super::view::ArenaStatus;
use crate::game::{Reason, SharedName};
use crate::lobby::seating::Seating;
use crate::lobby::{LobbyError, Name, PersonId, Presence, SessionId, TableId};

/// How long a new session waits for its first game while the arena runs. Without it, a program that
/// crashes and restarts at once would be in most of the games.
const LATE_WAIT: Duration = Duration::from_secs(3);
/// The wait doubles for each walkout after the first, up to this many times.
const MAX_DOUBLINGS: u32 = 4;

impl Arena {
    /// It changes nothing for somebody who is in and not paused.
    pub fn join(
        &mut self,
        session: SessionId,
        seating: &mut Seating,
        now: Instant,
    ) -> Result<(), LobbyError> {
        if matches!(self.status(session), None | Some(ArenaStatus::Paused)) {
            seating.check_not_playing(session)?;
            // Whoever had this session before may have left a score under its default name.
            if self.score_of(session, seating).is_err() && !seating.online.name(session).is_chosen()
            {
                let unused = seating.online.names.unused();
                seating.rename(session, &unused)?;
            }
            let score = self.score_of(session, seating)?;
            self.enter(session, score, seating, now);
        }
        Ok(())
    }

    fn score_of(
        &self,
        session: SessionId,
        seating: &Seating,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let name = seating.online.name(session);
        self.entrants.find(session, &name, seating.online[session].status.student.as_deref())
    }

    fn enter(
        &mut self,
        session: SessionId,
        score: Option<EntrantId>,
        seating: &mut Seating,
        now: Instant,
    ) {
        let name = seating.online.name(session);
        let id = score.unwrap_or_else(|| self.entrants.add(name.clone()));
        let is_late = self.is_running() && self.entrants.of(session).is_none();
        if self.entrants.of(session) != Some(id) {
            self.forget(session, seating, now);
        }
        // A student has one score, so only one of their sessions can play for it.
        if let Some(old) = self.entrants.get(id).session.filter(|&old| old != session) {
            self.leave(old, Reason::Left, seating, now);
            self.entrants.disconnect(id);
            seating.online[old].notify();
        }
        // It may have been watching a table, and has to notice that it no longer does.
        seating.leave(session, Reason::Left);
        seating.online[session].notify();
        self.entrants.connect(id, session);
        self.entrants.identify(id, &name, &seating.online[session].status);
        // Somebody who is back without a name gets their old one, if it is still free.
        let ranked = self.entrants.get(id).name.clone();
        if !name.is_chosen() && ranked.is_chosen() {
            let _ = seating.rename(session, &Name::from(&ranked));
        }
        let doublings = self.entrants.get(id).walkouts.saturating_sub(1).min(MAX_DOUBLINGS);
        let wait = if is_late { LATE_WAIT * 2u32.pow(doublings) } else { Duration::ZERO };
        self.queue(id, now + wait, seating);
    }

    /// The entrant waits for a pairing. While they are away, they are not in the pool.
    pub(super) fn queue(&mut self, id: EntrantId, free_from: Instant, seating: &Seating) {
        let entrant = self.entrants.get_mut(id);
        entrant.phase = EntrantPhase::Waiting;
        if entrant.session.is_some_and(|session| seating.online.is_here(session)) {
            self.pool.add(id, free_from);
        }
    }

    /// It must have changed.
    pub fn set_presence(&mut self, session: SessionId, presence: Presence, now: Instant) {
        let is_waiting = |&id: &EntrantId| self.entrants.get(id).phase == EntrantPhase::Waiting;
        match (self.entrants.of(session).filter(is_waiting), presence) {
            (Some(id), Presence::Here) => self.pool.add(id, now),
            (Some(id), Presence::Away { .. }) => self.pool.remove(id),
            (None, _) => {}
        }
    }

    /// Gives one session's place to another that is not in the arena. Both must be here.
    pub fn move_place(
        &mut self,
        from: SessionId,
        to: SessionId,
        seating: &mut Seating,
        now: Instant,
    ) {
        if let Some(id) = self.entrants.of(from) {
            self.forget(to, seating, now);
            self.entrants.disconnect(id);
            self.entrants.connect(id, to);
            self.entrants.identify(id, &seating.online.name(to), &seating.online[to].status);
        }
        if let Some(rank) = self.final_ranks.remove(&from) {
            self.final_ranks.insert(to, rank);
        }
    }

    /// The session gets no more games, and the score stays. But a guest who never made a move is
    /// taken out of the standings, and the game that they leave does not count.
    pub fn leave(
        &mut self,
        session: SessionId,
        reason: Reason,
        seating: &mut Seating,
        now: Instant,
    ) {
        self.final_ranks.remove(&session);
        if let (Reason::Shutdown, Some(running)) = (reason, &mut self.running) {
            running.ends_at = now;
        }
        let Some(id) = self.entrants.of(session) else { return };
        let counts = reason == Reason::Shutdown || self.has_taken_part(id, seating);
        match mem::replace(&mut self.entrants.get_mut(id).phase, EntrantPhase::Left) {
            EntrantPhase::Waiting => self.pool.remove(id),
            EntrantPhase::Paired(table) => {
                self.entrants.get_mut(id).walkouts += 1;
                if !counts {
                    seating
                        .change_table(table, |table, effects| table.cancel(Reason::Left, effects));
                } else if reason != Reason::Shutdown && seating.live_game(table).is_none() {
                    // Otherwise one could win as the first mover, and skip the game as the second.
                    self.begin_second_game(table, seating, now);
                }
                seating.leave(session, reason);
                self.score_games(seating, now);
                self.end_pairing(table, seating, now);
            }
            EntrantPhase::OutOfTime | EntrantPhase::Left => {}
        }
        if !counts {
            self.remove(id);
        }
    }

    fn has_taken_part(&self, id: EntrantId, seating: &Seating) -> bool {
        let entrant = self.entrants.get(id);
        let moved_at = |table: TableId| {
            let side = self.pairings.get(&table)?.players.side_of(&id)?;
            Some(has_moved(seating.last_game(table)?, side))
        };
        entrant.student.is_some()
            || entrant.has_moved
            || matches!(entrant.phase, EntrantPhase::Paired(table) if moved_at(table) == Some(true))
    }

    fn remove(&mut self, id: EntrantId) {
        self.entrants.remove(id);
        self.pool.forget(id);
    }

    /// The session has gone, or is no longer the student whose score it is.
    pub fn forget(&mut self, session: SessionId, seating: &mut Seating, now: Instant) {
        self.leave(session, Reason::Left, seating, now);
        if let Some(id) = self.entrants.of(session) {
            self.entrants.disconnect(id);
            if self.entrants.is_unneeded(id) {
                self.remove(id);
            }
        }
    }

    /// The last arena's standings no longer have this session's row.
    pub fn forget_last(&mut self, session: SessionId) {
        if let Some((_, last)) = &mut self.last
            && let Some(id) = last.of(session)
        {
            last.disconnect(id);
        }
    }

    /// An entrant cannot take a name that has somebody else's score.
    pub fn check_name(
        &self,
        session: SessionId,
        name: &SharedName,
        seating: &Seating,
    ) -> Result<(), LobbyError> {
        let student = seating.online[session].status.student.as_deref();
        self.entrants
            .of(session)
            .map_or(Ok(None), |_| self.entrants.find(session, name, student))
            .map(drop)
    }

    /// The session has logged in or taken a name, by which an earlier score may be theirs.
    pub fn identify(&mut self, session: SessionId, seating: &mut Seating, now: Instant) {
        let Some(id) = self.entrants.of(session) else { return };
        match self.score_of(session, seating) {
            Ok(Some(earlier)) if earlier != id => {
                // A pairing is played out first, whichever of the two scores it is for.
                let is_paired = matches!(self.entrants.get(earlier).phase, EntrantPhase::Paired(_));
                if self.entrants.get(id).phase == EntrantPhase::Waiting && !is_paired {
                    self.enter(session, Some(earlier), seating, now);
                }
            }
            _ => self.entrants.identify(
                id,
                &seating.online.name(session),
                &seating.online[session].status,
            ),
        }
    }

    /// Takes the person, who has these sessions, out of this arena's standings and the last one's.
    pub fn expel(
        &mut self,
        person: &PersonId,
        sessions: &[SessionId],
        seating: &mut Seating,
        now: Instant,
    ) {
        let played_for = sessions.iter().filter_map(|&session| self.entrants.of(session));
        let scores: Vec<_> = played_for.chain(self.entrants.owned_by(person)).collect();
        let players: Vec<_> =
            scores.iter().filter_map(|&id| self.entrants.get(id).session).collect();
        for session in players {
            self.leave(session, Reason::Left, seating, now);
            seating.online[session].notify();
        }
        scores.into_iter().for_each(|id| self.remove(id));
        if let Some((_, last)) = &mut self.last
            && let Some(id) = last.owned_by(person)
        {
            last.remove(id);
        }
    }

    /// The names that the person's scores are under, in this arena and the last.
    pub fn names_of(&self, person: &PersonId) -> Vec<SharedName> {
        self.both().filter_map(|them| Some(them.get(them.owned_by(person)?).name.clone())).collect()
    }

    fn both(&self) -> impl Iterator<Item = &Entrants> {
        [&self.entrants].into_iter().chain(self.last.iter().map(|(_, last)| last))
    }

    /// Whose score is under this name, in this arena or else the last.
    pub fn owner_of(&self, name: &SharedName) -> Option<PersonId> {
        self.both().find_map(|entrants| Some(entrants.get(entrants.named(name)?).owner()))
    }
}
