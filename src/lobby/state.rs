//! All that is behind the lobby's lock, and the changes that concern more than one part of it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arena::Arena;
use super::findings::Writings;
use super::people::People;
use super::seating::Seating;
use super::{LobbyError, LobbyReply, Name, PersonId, SessionId, Status, StudentScreen};
use crate::game::Reason;

pub struct State {
    pub seating: Seating,
    pub arena: Arena,
    pub people: People,
    pub writings: Writings,
    /// For all but teachers.
    pub is_coach_off: bool,
    /// Whom each watching teacher watches, and the latest screen that they have not seen.
    pub followers: HashMap<SessionId, (SessionId, Option<Arc<StudentScreen>>)>,
    /// The latest time that any caller has given.
    pub now: Instant,
}

impl State {
    pub fn new(move_time: Duration, now: Instant) -> Self {
        Self {
            seating: Seating::new(move_time),
            arena: Arena::default(),
            people: People::default(),
            writings: Writings::default(),
            is_coach_off: false,
            followers: HashMap::new(),
            now,
        }
    }

    pub fn rename(&mut self, session: SessionId, name: &Name) -> Result<(), LobbyError> {
        self.seating.online.names.check_not_barred(name)?;
        if let Some(in_use) = self.seating.online.names.find(name) {
            self.arena.check_name(session, &in_use, &self.seating)?;
        }
        self.seating.check_not_playing(session)?;
        let online = &self.seating.online;
        let person = online.person_of(session);
        let is_own_and_away =
            |&id: &SessionId| !online.is_here(id) && online.person_of(id) == person;
        if let Some(holder) = online.find(name).filter(is_own_and_away) {
            self.release_name(holder);
        }
        self.seating.rename(session, name)?;
        self.identify(session, &person);
        Ok(())
    }

    /// Frees the session's name for another session of the same student.
    pub fn release_name(&mut self, session: SessionId) {
        let name = self.seating.online.name(session);
        self.seating.online.give_unused_name(session);
        self.seating.keep_link(session, &name);
    }

    pub fn set_status(&mut self, id: SessionId, status: Status) {
        let session = self.seating.online.get(id);
        if session.status.activity != status.activity {
            session.since = self.now;
        }
        let login = |status: &Status| status.student.as_ref().map(|student| student.login.clone());
        if login(&session.status) == login(&status) {
            session.status = status;
            return;
        }
        let before = self.seating.online.person_of(id);
        if let PersonId::Student(_) = before {
            self.part_with(id);
            self.seating.online[id].notify();
        }
        self.seating.online.update(id, |session| session.status = status);
        self.identify(id, &before);
    }

    /// The session has a new name or login.
    fn identify(&mut self, session: SessionId, before: &PersonId) {
        self.arena.identify(session, &mut self.seating, self.now);
        self.people.carry_over(session, before, &self.seating.online);
    }

    /// The session is no longer this person's. Their score and their tries stay with them.
    fn part_with(&mut self, session: SessionId) {
        self.arena.forget(session, &mut self.seating, self.now);
        self.people.part_with(session, &self.seating.online, self.now);
    }

    /// The session is left to the next student, who has no claim to the name or its score.
    pub fn log_out(&mut self, session: SessionId) {
        self.part_with(session);
        self.arena.forget_last(session);
        self.seating.pass_on_reservations(session, None);
        self.seating.online.update(session, |session| session.status.student = None);
        self.seating.online.reset_name(session);
    }

    pub fn leave(&mut self, session: SessionId, reason: Reason) {
        self.leave_all_but_table(session, reason);
        self.seating.leave(session, reason);
    }

    pub fn leave_all_but_table(&mut self, session: SessionId, reason: Reason) {
        self.followers.remove(&session);
        self.arena.leave(session, reason, &mut self.seating, self.now);
    }

    pub fn remove(&mut self, session: SessionId) {
        self.leave(session, Reason::Left);
        self.part_with(session);
        let watched = self.is_followed(session).then(|| self.seating.online.person_of(session));
        self.seating.remove(session);
        // Teachers watch a person, so they go on to another session of theirs if there is one.
        let (online, next) = (&self.seating.online, watched.as_ref());
        let next = next.and_then(|person| online.active_session(person));
        self.followers.retain(|&teacher, (student, _)| {
            if *student == session {
                online[next.unwrap_or(teacher)].notify();
                *student = next.unwrap_or(session);
            }
            *student != session
        });
    }

    pub fn is_followed(&self, session: SessionId) -> bool {
        self.followers.values().any(|&(student, _)| student == session)
    }

    pub fn show_screen(&mut self, session: SessionId, screen: &Arc<StudentScreen>) {
        for (&teacher, (_, unseen)) in
            self.followers.iter_mut().filter(|(_, (student, _))| *student == session)
        {
            *unseen = Some(screen.clone());
            self.seating.online[teacher].notify();
        }
    }

    pub fn reply(&mut self, session: SessionId) -> LobbyReply {
        self.arena.advance(&mut self.seating, self.now);
        let mut reply = self.seating.reply(session);
        // The result of the arena comes after that of its last game.
        if !self.seating.online[session].is_owed_result() {
            reply.final_rank = self.arena.take_final_rank(session);
        }
        reply.arena = self.arena.status(session);
        reply
    }
}
