//! How players come into the arena and leave it, or are taken out by a teacher.

use std::time::{Duration, Instant};
use std::{iter, mem};

use super::Arena;
use super::entrants::{EntrantPhase, Entrants};
use super::pool::EntrantId;
use super::run::has_moved;
use super::view::ArenaStatus;
use crate::game::{Reason, SharedName};
use crate::lobby::seating::Seating;
use crate::lobby::{LobbyError, Name, PersonId, Presence, SessionId};

/// How long a new session waits for its first game while the arena runs. Without it, a program that
/// crashes and restarts at once would be in most of the games.
const LATE_WAIT: Duration = Duration::from_secs(3);
/// How many times that wait can double. It does so for each walkout after the first, so that a bot
/// which keeps crashing gives few free wins. Once mended, the bot is back within a minute.
const MAX_DOUBLINGS: u32 = 4;

impl Arena {
    /// Puts the session into the arena, or ends its pause. It changes nothing for a session that is
    /// in and not paused.
    pub fn join(
        &mut self,
        session: SessionId,
        seating: &mut Seating,
        now: Instant,
    ) -> Result<(), LobbyError> {
        if self.status(session).is_some_and(|status| status != ArenaStatus::Paused) {
            return Ok(());
        }
        seating.check_not_playing(session)?;

        // Whoever had this session before may have left a score under its default name.
        if self.score_of(session, seating).is_err() && !seating.online.name(session).is_chosen() {
            let unused = seating.online.names.new_default_name();
            seating.rename(session, &unused)?;
        }
        let score = self.score_of(session, seating)?;
        self.enter(session, score, seating, now);
        Ok(())
    }

    /// Returns the score that the session should play on with, going by its present name and login.
    fn score_of(
        &self,
        session: SessionId,
        seating: &Seating,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let name = seating.online.name(session);
        self.entrants.score_for(session, &name, seating.online[session].status.student.as_deref())
    }

    /// Has the session play for this score, or else for a new one, and queues it for a pairing.
    fn enter(
        &mut self,
        session: SessionId,
        score: Option<EntrantId>,
        seating: &mut Seating,
        now: Instant,
    ) {
        let name = seating.online.name(session);
        let id = score.unwrap_or_else(|| self.entrants.add(name.clone()));
        let is_late = self.is_running() && self.entrants.played_by(session).is_none();

        if self.entrants.played_by(session) != Some(id) {
            self.disconnect(session, seating, now);
        }
        // A student has one score, so only one of their sessions can play for it.
        if let Some(old) = self.entrants.get(id).session
            && old != session
        {
            self.leave(old, Reason::Left, seating, now);
            self.entrants.disconnect(id);
            seating.online[old].notify();
        }
        // The session may have been watching a table, and has to notice that it no longer does.
        seating.leave(session, Reason::Left);
        seating.online[session].notify();

        self.entrants.connect(id, session);
        self.entrants.adopt_identity(id, &name, &seating.online[session].status);
        // Somebody who is back without a name gets their old one, if it is still free.
        let name_in_standings = self.entrants.get(id).name.clone();
        if !name.is_chosen() && name_in_standings.is_chosen() {
            let _ = seating.rename(session, &Name::from(&name_in_standings));
        }

        let wait = if is_late { late_wait(self.entrants.get(id).walkouts) } else { Duration::ZERO };
        self.queue(id, now + wait, seating);
    }

    /// Has the entrant wait for a pairing, which can begin at `free_from`. While they are away,
    /// they are not in the pool.
    pub(super) fn queue(&mut self, id: EntrantId, free_from: Instant, seating: &Seating) {
        let entrant = self.entrants.get_mut(id);
        entrant.phase = EntrantPhase::Waiting;
        if entrant.session.is_some_and(|session| seating.online.is_here(session)) {
            self.pool.add(id, free_from);
        }
    }

    /// Takes a waiting player out of the pool while they are away, and puts them back when they
    /// return. Call it only when their presence has changed.
    pub fn set_presence(&mut self, session: SessionId, presence: Presence, now: Instant) {
        let Some(id) = self.entrants.played_by(session) else { return };
        if self.entrants.get(id).phase != EntrantPhase::Waiting {
            return;
        }
        match presence {
            Presence::Here => self.pool.add(id, now),
            Presence::Away { .. } => self.pool.remove(id),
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
        if let Some(id) = self.entrants.played_by(from) {
            self.disconnect(to, seating, now);
            self.entrants.disconnect(id);
            self.entrants.connect(id, to);
            self.entrants.adopt_identity(id, &seating.online.name(to), &seating.online[to].status);
        }
        if let Some(rank) = self.final_ranks.remove(&from) {
            self.final_ranks.insert(to, rank);
        }
    }

    /// Takes the session out of the arena, so that it gets no more games. A shutdown also ends the
    /// arena's time.
    ///
    /// The score stays. But a guest who never made a move is taken out of the standings, and the
    /// game that they leave does not count.
    pub fn leave(
        &mut self,
        session: SessionId,
        reason: Reason,
        seating: &mut Seating,
        now: Instant,
    ) {
        self.final_ranks.remove(&session);
        if reason == Reason::Shutdown
            && let Some(running) = &mut self.running
        {
            running.ends_at = now;
        }

        let Some(id) = self.entrants.played_by(session) else { return };
        let keeps_score = reason == Reason::Shutdown || self.has_taken_part(id, seating);
        let old_phase = mem::replace(&mut self.entrants.get_mut(id).phase, EntrantPhase::Left);
        match old_phase {
            EntrantPhase::Waiting => self.pool.remove(id),
            EntrantPhase::Paired(table) => {
                self.entrants.get_mut(id).walkouts += 1;
                if !keeps_score {
                    seating
                        .change_table(table, |table, effects| table.cancel(Reason::Left, effects));
                } else if reason != Reason::Shutdown && seating.live_game(table).is_none() {
                    // The player leaves between the two games, so the second begins for them to
                    // lose. Otherwise they could win as the first mover, and skip the other game.
                    self.begin_second_game(table, seating, now);
                }
                seating.leave(session, reason);
                self.score_games(seating, now);
                self.end_pairing(table, seating, now);
            }
            EntrantPhase::OutOfTime | EntrantPhase::Left => {}
        }
        if !keeps_score {
            self.remove(id);
        }
    }

    /// Whether the entrant is a student, or has made a move in any game, even one that is still on.
    fn has_taken_part(&self, id: EntrantId, seating: &Seating) -> bool {
        let entrant = self.entrants.get(id);
        if entrant.student.is_some() || entrant.has_moved {
            return true;
        }
        if let EntrantPhase::Paired(table) = entrant.phase
            && let Some(pairing) = self.pairings.get(&table)
            && let Some(side) = pairing.players.side_of(&id)
            && let Some(game) = seating.last_game(table)
        {
            return has_moved(game, side);
        }
        false
    }

    /// Removes an entrant's score, and the record of whom they have met.
    fn remove(&mut self, id: EntrantId) {
        self.entrants.remove(id);
        self.pool.forget(id);
    }

    /// Takes the session out of the arena and parts it from its score, as it has gone or is no
    /// longer that person's. A score that nobody will need is dropped.
    pub fn disconnect(&mut self, session: SessionId, seating: &mut Seating, now: Instant) {
        self.leave(session, Reason::Left, seating, now);
        if let Some(id) = self.entrants.played_by(session) {
            self.entrants.disconnect(id);
            if self.entrants.is_unneeded(id) {
                self.remove(id);
            }
        }
    }

    /// Parts the session from its row in the last arena's standings. The row stays.
    pub fn disconnect_from_last(&mut self, session: SessionId) {
        if let Some(last) = &mut self.last
            && let Some(id) = last.entrants.played_by(session)
        {
            last.entrants.disconnect(id);
        }
    }

    /// Refuses an entrant a name that has somebody else's score. A session with no score may take
    /// any name.
    pub fn check_name(
        &self,
        session: SessionId,
        name: &SharedName,
        seating: &Seating,
    ) -> Result<(), LobbyError> {
        if self.has_score(session) {
            let student = seating.online[session].status.student.as_deref();
            self.entrants.score_for(session, name, student)?;
        }
        Ok(())
    }

    /// Brings the session's score up to date with its name and login. If those make an earlier
    /// score the session's, it plays on with that one.
    pub fn update_identity(&mut self, session: SessionId, seating: &mut Seating, now: Instant) {
        let Some(id) = self.entrants.played_by(session) else { return };
        match self.score_of(session, seating) {
            Ok(Some(earlier)) if earlier != id => {
                // A pairing is played out first, whichever of the two scores it is for.
                let is_paired = matches!(self.entrants.get(earlier).phase, EntrantPhase::Paired(_));
                if self.entrants.get(id).phase == EntrantPhase::Waiting && !is_paired {
                    self.enter(session, Some(earlier), seating, now);
                }
            }
            _ => {
                let name = seating.online.name(session);
                self.entrants.adopt_identity(id, &name, &seating.online[session].status);
            }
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
        let played_for = sessions.iter().filter_map(|&session| self.entrants.played_by(session));
        let scores: Vec<_> = played_for.chain(self.entrants.owned_by(person)).collect();
        let players: Vec<_> =
            scores.iter().filter_map(|&id| self.entrants.get(id).session).collect();

        for session in players {
            self.leave(session, Reason::Left, seating, now);
            seating.online[session].notify();
        }
        for id in scores {
            self.remove(id);
        }
        if let Some(last) = &mut self.last
            && let Some(id) = last.entrants.owned_by(person)
        {
            last.entrants.remove(id);
        }
    }

    /// Returns the names that the person's scores are under, in this arena and the last.
    pub fn names_of(&self, person: &PersonId) -> Vec<SharedName> {
        let mut names = Vec::new();
        for entrants in self.present_and_last_entrants() {
            if let Some(id) = entrants.owned_by(person) {
                names.push(entrants.get(id).name.clone());
            }
        }
        names
    }

    /// Returns whose score is under this name, in this arena or else the last.
    pub fn owner_of(&self, name: &SharedName) -> Option<PersonId> {
        self.present_and_last_entrants().find_map(|entrants| {
            let id = entrants.named(name)?;
            Some(entrants.get(id).owner())
        })
    }

    fn present_and_last_entrants(&self) -> impl Iterator<Item = &Entrants> {
        let last = self.last.as_ref().map(|last| &last.entrants);
        iter::once(&self.entrants).chain(last)
    }
}

/// Returns how long a new session in a running arena waits for its first game, if its entrant has
/// left so many pairings in the middle.
fn late_wait(walkouts: u32) -> Duration {
    let doublings = walkouts.saturating_sub(1).min(MAX_DOUBLINGS);
    LATE_WAIT * 2u32.pow(doublings)
}
