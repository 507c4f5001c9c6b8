//! All that is behind the lobby's lock, and the changes that concern more than one part of it.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::arena::Arena;
use super::class_list::{Identifier, Tries};
use super::seating::Seating;
use super::{LobbyError, LobbyReply, Name, PersonId, Status, StudentScreen};
use crate::game::Reason;

pub struct State {
    pub seating: Seating,
    pub arena: Arena,
    pub tries: Tries,
    /// The names that a teacher has barred.
    barred: HashSet<String>,
    /// Whom each watching teacher watches, and the latest screen that they have not seen.
    teachers: HashMap<PersonId, (PersonId, Option<Arc<StudentScreen>>)>,
    /// The latest time that any caller has given.
    pub now: Instant,
}

impl State {
    pub fn new(move_time: Duration, now: Instant) -> Self {
        Self {
            seating: Seating::new(move_time),
            arena: Arena::default(),
            tries: Tries::default(),
            barred: HashSet::new(),
            teachers: HashMap::new(),
            now,
        }
    }

    pub fn rename(&mut self, person: PersonId, name: Name) -> Result<(), LobbyError> {
        if self.barred.contains(&name.key()) {
            return Err(LobbyError::NameBarred);
        }
        self.arena.check_name(person, &name, &mut self.seating)?;
        let before = self.student_id(person);
        self.seating.rename(person, name)?;
        self.identify(person, &before);
        Ok(())
    }

    pub fn set_status(&mut self, id: PersonId, status: Status) {
        let before = self.student_id(id);
        let person = self.seating.online.get(id);
        if person.status.activity != status.activity {
            person.since = self.now;
        }
        person.status = status;
        if before != self.student_id(id) {
            if let Identifier::Student(_) = before {
                self.arena.forget(id, &mut self.seating, self.now);
                self.seating.online.get(id).notify();
            }
            self.identify(id, &before);
        }
    }

    /// The person has a new name or login.
    fn identify(&mut self, person: PersonId, before: &Identifier) {
        self.arena.identify(person, &mut self.seating, self.now);
        self.tries.carry_over(person, before, &mut self.seating);
    }

    /// The session is left to the next student, who has no claim to the name or its score.
    pub fn log_out(&mut self, person: PersonId) {
        self.arena.forget(person, &mut self.seating, self.now);
        self.seating.online.clear_name(person);
    }

    pub fn leave(&mut self, person: PersonId, reason: Reason) {
        self.leave_all_but_table(person, reason);
        self.seating.leave(person, reason);
    }

    pub fn leave_all_but_table(&mut self, person: PersonId, reason: Reason) {
        self.stop_following(person);
        self.arena.leave(person, reason, &mut self.seating, self.now);
    }

    pub fn remove(&mut self, person: PersonId) {
        self.leave(person, Reason::Left);
        self.arena.forget(person, &mut self.seating, self.now);
        self.tries.forget(&Identifier::Unnamed(person));
        for (teacher, _) in self.teachers.extract_if(|_, (student, _)| *student == person) {
            self.seating.online.get(teacher).notify();
        }
        self.seating.remove(person);
    }

    /// The name need not be online, if it is still in the standings or the class list.
    pub fn kick(&mut self, name: &Name) -> Result<(), LobbyError> {
        let online = self.seating.online.find(name);
        if online.is_some_and(|id| self.seating.online.get(id).status.is_teacher) {
            return Err(LobbyError::IsTeacher);
        }
        let was_listed = self.tries.forget_name(name);
        if !self.arena.expel(name, &mut self.seating, self.now) && !was_listed && online.is_none() {
            return Err(LobbyError::NotOnline);
        }
        if let Some(person) = online.map(|id| self.seating.online.get(id)) {
            person.is_kicked = true;
            person.notify();
        }
        self.barred.insert(name.key());
        Ok(())
    }

    /// Wakes the student, whose session then shows its screen after each step.
    pub fn follow(&mut self, teacher: PersonId, name: &Name) -> Result<Name, LobbyError> {
        self.seating.check_not_playing(teacher)?;
        let student = self.seating.online.find(name).ok_or(LobbyError::NotOnline)?;
        // Two teachers who watched each other would wake each other without end.
        if self.seating.online.get(student).status.is_teacher {
            return Err(LobbyError::IsTeacher);
        }
        self.leave(teacher, Reason::Left);
        self.teachers.insert(teacher, (student, None));
        self.seating.online.get(student).notify();
        Ok(self.seating.online.name(student))
    }

    pub fn stop_following(&mut self, teacher: PersonId) {
        self.teachers.remove(&teacher);
    }

    pub fn is_followed(&self, person: PersonId) -> bool {
        self.teachers.values().any(|&(student, _)| student == person)
    }

    pub fn show_screen(&mut self, person: PersonId, screen: &Arc<StudentScreen>) {
        for (&teacher, (_, unseen)) in
            self.teachers.iter_mut().filter(|(_, (student, _))| *student == person)
        {
            *unseen = Some(screen.clone());
            self.seating.online.get(teacher).notify();
        }
    }

    /// An error once the student has gone.
    pub fn take_screen(
        &mut self,
        teacher: PersonId,
    ) -> Result<Option<Arc<StudentScreen>>, LobbyError> {
        Ok(self.teachers.get_mut(&teacher).ok_or(LobbyError::NotOnline)?.1.take())
    }

    pub fn reply(&mut self, person: PersonId) -> LobbyReply {
        self.arena.advance(&mut self.seating, self.now);
        let mut reply = self.seating.reply(person);
        // The result of the arena comes after that of its last game.
        if !self.seating.online.get(person).is_owed_result() {
            reply.final_rank = self.arena.take_final_rank(person);
        }
        reply.arena = self.arena.status(person);
        reply
    }

    fn student_id(&mut self, person: PersonId) -> Identifier {
        Identifier::of(person, self.seating.online.get(person))
    }
}
