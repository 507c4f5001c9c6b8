//! The state behind the lobby's lock, and the changes that concern more than one part of it.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arena::Arena;
use super::people::People;
use super::seating::Seating;
use super::writings::Writings;
use super::{LobbyError, LobbyReply, Name, PersonId, SessionId, Status, StudentScreen};
use crate::game::Reason;

/// Everything that the lobby's lock guards.
pub struct State {
    pub seating: Seating,
    pub arena: Arena,
    pub people: People,
    pub writings: Writings,
    /// Whether the coach is turned off for all but teachers.
    pub is_coach_off: bool,
    /// The teachers who are watching a student's screen, by their sessions.
    pub followers: HashMap<SessionId, Follower>,
    /// The time that a caller last gave.
    pub now: Instant,
}

/// A teacher who is watching a student's screen.
pub struct Follower {
    /// The session that the teacher watches.
    pub student: SessionId,
    /// The student's latest screen, until the teacher fetches it.
    pub unseen_screen: Option<Arc<StudentScreen>>,
}

impl State {
    /// Makes the state of an empty lobby, whose tables allow `move_time` for each move.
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

    /// Gives the session a name. That is refused during a game, and if the name is barred or is
    /// somebody else's. A student can take a name from a session of their own that is away.
    pub fn rename(&mut self, session: SessionId, name: &Name) -> Result<(), LobbyError> {
        self.seating.online.names.check_not_barred(name)?;
        if let Some(in_use) = self.seating.online.names.find(name) {
            self.arena.check_name(session, &in_use, &self.seating)?;
        }
        self.seating.check_not_playing(session)?;

        let online = &self.seating.online;
        let person = online.person_of(session);
        if let Some(holder) = online.find(name)
            && !online.is_here(holder)
            && online.person_of(holder) == person
        {
            self.release_name(holder);
        }
        self.seating.rename(session, name)?;
        self.update_identity(session, &person);
        Ok(())
    }

    /// Frees the session's name for another session of the same student.
    pub fn release_name(&mut self, session: SessionId) {
        let name = self.seating.online.name(session);
        self.seating.online.give_unused_name(session);
        self.seating.keep_link(session, &name);
    }

    /// Records who is at the session and what they are doing. If the login has changed, the session
    /// is parted from its last student, and a guest's progress goes to the new one.
    pub fn set_status(&mut self, id: SessionId, status: Status) {
        let session = self.seating.online.get_mut(id);
        if session.status.activity != status.activity {
            session.since = self.now;
        }
        if session.status.login() == status.login() {
            session.status = status;
            return;
        }

        let before = self.seating.online.person_of(id);
        if let PersonId::Student(_) = before {
            self.detach_person(id);
            // The session may have lost its place in the arena, and has to notice that.
            self.seating.online[id].notify();
        }
        self.seating.online.update(id, |session| session.status = status);
        self.update_identity(id, &before);
    }

    /// Brings the arena and the people up to date with the session's new name or login. `before` is
    /// who the session was.
    fn update_identity(&mut self, session: SessionId, before: &PersonId) {
        self.arena.update_identity(session, &mut self.seating, self.now);
        self.people.carry_over(session, before, &self.seating.online);
    }

    /// Parts the session from its person. Their score and their tries stay with them.
    fn detach_person(&mut self, session: SessionId) {
        self.arena.disconnect(session, &mut self.seating, self.now);
        self.people.record_departure(session, &self.seating.online, self.now);
    }

    /// Makes the session a guest's again, under a default name. It is left to the next student, who
    /// has no claim to the name or its score.
    pub fn log_out(&mut self, session: SessionId) {
        self.detach_person(session);
        self.arena.disconnect_from_last(session);
        self.seating.pass_on_reservations(session, None);
        self.seating.online.update(session, |session| session.status.student = None);
        self.seating.online.reset_name(session);
    }

    /// Takes the session away from its table and out of the arena, and stops it following a
    /// student.
    pub fn leave(&mut self, session: SessionId, reason: Reason) {
        self.leave_all_but_table(session, reason);
        self.seating.leave(session, reason);
    }

    /// Takes the session out of the arena, and stops it following a student.
    pub fn leave_all_but_table(&mut self, session: SessionId, reason: Reason) {
        self.followers.remove(&session);
        self.arena.leave(session, reason, &mut self.seating, self.now);
    }

    /// Takes a session that has ended out of every part of the lobby.
    pub fn remove(&mut self, session: SessionId) {
        self.leave(session, Reason::Left);
        self.detach_person(session);
        if self.is_followed(session) {
            let person = self.seating.online.person_of(session);
            self.seating.remove(session);
            self.redirect_followers(session, &person);
        } else {
            self.seating.remove(session);
        }
    }

    /// Moves the teachers who watched a session that has gone on to another of the same person's,
    /// and wakes that. If there is none, they stop following, and are woken themselves.
    fn redirect_followers(&mut self, gone: SessionId, person: &PersonId) {
        let online = &self.seating.online;
        let next = online.active_session(person);
        self.followers.retain(|&teacher, follower| {
            if follower.student != gone {
                return true;
            }
            let Some(next) = next else {
                online[teacher].notify();
                return false;
            };
            online[next].notify();
            follower.student = next;
            true
        });
    }

    /// Whether a teacher is watching the session's screen.
    pub fn is_followed(&self, session: SessionId) -> bool {
        self.followers.values().any(|follower| follower.student == session)
    }

    /// Hands the session's screen to each teacher who watches it, and wakes them.
    pub fn show_screen(&mut self, session: SessionId, screen: &Arc<StudentScreen>) {
        for (&teacher, follower) in &mut self.followers {
            if follower.student == session {
                follower.unseen_screen = Some(screen.clone());
                self.seating.online[teacher].notify();
            }
        }
    }

    /// Moves the arena on, and then returns all that the session has not seen, and where it is.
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
