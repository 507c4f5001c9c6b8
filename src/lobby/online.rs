//! The sessions that are online: whose they are, and their names.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::Notify;

use super::names::Names;
use super::online_session::OnlineSession;
use super::{LobbyError, Name, PersonId, Presence, SessionId, TableId};
use crate::game::SharedName;
use crate::records::{Stale, login_key};

/// All the sessions in the lobby, which can be found by id, by name and by login.
#[derive(Default)]
pub struct Online {
    /// The sessions themselves. They are boxed, since a hash map keeps room for up to twice its
    /// entries.
    by_id: HashMap<SessionId, Box<OnlineSession>>,
    pub names: Names,
    by_name: HashMap<SharedName, SessionId>,
    /// The students' sessions, each after the key of its login. A guest has one session, which
    /// their name finds.
    by_student: BTreeSet<(String, SessionId)>,
    /// How many people have a session that is here.
    people_here: usize,
}

impl Online {
    /// Adds a guest's session under a default name, and returns its id.
    pub fn add(&mut self, wakeup: Arc<Notify>, now: Instant) -> SessionId {
        let id = self.names.next_number();
        let name = self.names.take(&Name::default_for(id));
        self.by_name.insert(name.clone(), id);
        self.by_id.insert(id, Box::new(OnlineSession::new(name, wakeup, now)));
        self.people_here += 1;
        id
    }

    /// Removes a session, and frees its name. It must have left its table.
    pub fn remove(&mut self, id: SessionId) {
        self.by_name.remove(&self.name(id));
        // Making the session a guest's takes it out of `by_student`. If it is here, it then counts
        // as one person, whatever other sessions its student has.
        self.update(id, |session| session.status.student = None);
        if self.is_here(id) {
            self.people_here -= 1;
        }
        self.by_id.remove(&id);
    }

    /// Changes whose the session is, or whether it is here, and keeps the index of students and the
    /// count of people right.
    pub fn update(&mut self, id: SessionId, change: impl FnOnce(&mut OnlineSession)) {
        if let Some(login) = self.login_key_of(id) {
            self.by_student.remove(&(login, id));
        }
        if self.is_only_one_here(id) {
            self.people_here -= 1;
        }

        change(self.get_mut(id));

        if self.is_only_one_here(id) {
            self.people_here += 1;
        }
        if let Some(login) = self.login_key_of(id) {
            self.by_student.insert((login, id));
        }
    }

    /// Whether the session is here, and no other of its person's is. Take the session out of
    /// `by_student` first, or it is found there as one of the others.
    fn is_only_one_here(&self, id: SessionId) -> bool {
        let has_another = match self.login_key_of(id) {
            Some(login) => self.logged_in_as(&login).iter().any(|&other| self.is_here(other)),
            None => false,
        };
        self.is_here(id) && !has_another
    }

    /// Returns how many people have a session that is here.
    pub fn people_here(&self) -> usize {
        self.people_here
    }

    /// Whether the session is here, as opposed to away.
    pub fn is_here(&self, id: SessionId) -> bool {
        self[id].presence == Presence::Here
    }

    /// Returns the id of every session, in no order.
    pub fn ids(&self) -> impl Iterator<Item = SessionId> {
        self.by_id.keys().copied()
    }

    /// Returns every session, in no order.
    pub fn sessions_mut(&mut self) -> impl Iterator<Item = &mut OnlineSession> {
        self.by_id.values_mut().map(|session| &mut **session)
    }

    /// Returns the table at which the session plays or watches, if any.
    pub fn table_of(&self, id: SessionId) -> Option<TableId> {
        self.by_id.get(&id)?.table
    }

    /// Returns a session, to change it.
    ///
    /// It panics if the session has gone. No id in the lobby is such a one, since a member keeps
    /// its entry, and leaves its table before giving the entry up.
    pub fn get_mut(&mut self, id: SessionId) -> &mut OnlineSession {
        self.by_id.get_mut(&id).expect("every id in the lobby is a member's")
    }

    /// Returns the person whose session this is.
    pub fn person_of(&self, id: SessionId) -> PersonId {
        PersonId::new(self[id].status.student.as_deref(), &self.name(id))
    }

    /// Returns the key of the session's login, if a student is logged in there.
    fn login_key_of(&self, id: SessionId) -> Option<String> {
        Some(login_key(&self[id].status.student.as_ref()?.login))
    }

    /// Returns the sessions of the student whose login has this key, the oldest first.
    fn logged_in_as(&self, login: &str) -> Vec<SessionId> {
        let first = (login.to_owned(), SessionId(0));
        let last = (login.to_owned(), SessionId(u64::MAX));
        self.by_student.range(first..=last).map(|&(_, id)| id).collect()
    }

    /// Has the sessions whose records have changed read them again.
    pub fn mark_stale(&mut self, stale: &Stale) {
        for session in self.sessions_mut() {
            let student = session.status.owner_of_work();
            let is_concerned = match stale {
                Stale::Students(changed) => student.is_some_and(|key| changed.contains(&key)),
                Stale::AllStudents => student.is_some(),
                Stale::Staff => session.status.is_teacher,
            };
            if is_concerned {
                session.mark_stale();
            }
        }
    }

    /// Returns a session if it is still online, and nobody has logged in to it.
    pub fn guest(&mut self, id: SessionId) -> Option<&mut OnlineSession> {
        let session = self.by_id.get_mut(&id)?;
        let is_guest = session.status.owner_of_work().is_none() && !session.status.is_teacher;
        is_guest.then_some(session)
    }

    /// Returns the person's sessions, but for those that are about to close.
    pub fn sessions_of(&self, person: &PersonId) -> impl Iterator<Item = SessionId> + use<'_> {
        let sessions = match person {
            PersonId::Student(login) => self.logged_in_as(login),
            PersonId::Guest(name) => match self.holder_of(name) {
                Some(id) if self[id].status.student.is_none() => vec![id],
                _ => Vec::new(),
            },
        };
        sessions.into_iter().filter(|&id| self[id].dismissal.is_none())
    }

    /// Whether the person has a session that is not about to close. It may be away.
    pub fn has_session(&self, person: &PersonId) -> bool {
        self.sessions_of(person).next().is_some()
    }

    /// Returns the session that stands for the person before a teacher: one that is here if there
    /// is any, and of those the one that last began something.
    pub fn active_session(&self, person: &PersonId) -> Option<SessionId> {
        let as_student = self.sessions_of(person).filter(|&id| !self[id].status.is_teacher);
        as_student.max_by_key(|&id| (self.is_here(id), self[id].since, id))
    }

    /// Returns the session's name, which is a default one until it chooses another.
    pub fn name(&self, id: SessionId) -> SharedName {
        self[id].name.clone()
    }

    /// Returns the session that has a name which somebody has typed.
    pub fn find(&self, name: &Name) -> Option<SessionId> {
        self.holder_of(&self.names.find(name)?)
    }

    /// Returns the session that has this name.
    pub fn holder_of(&self, name: &SharedName) -> Option<SessionId> {
        self.by_name.get(name).copied()
    }

    /// Gives the session a name, unless another session has it.
    pub fn rename(&mut self, id: SessionId, name: &Name) -> Result<(), LobbyError> {
        if self.find(name).is_some_and(|owner| owner != id) {
            return Err(LobbyError::NameTaken);
        }
        self.set_name(id, name);
        Ok(())
    }

    /// Gives the session a default name that nobody has had.
    pub fn give_unused_name(&mut self, id: SessionId) {
        let unused = self.names.new_default_name();
        self.set_name(id, &unused);
    }

    /// Gives the session its own default name again, or another if somebody has taken that over.
    pub fn reset_name(&mut self, id: SessionId) {
        if self.rename(id, &Name::default_for(id)).is_err() {
            self.give_unused_name(id);
        }
    }

    fn set_name(&mut self, id: SessionId, name: &Name) {
        let name = self.names.take(name);
        self.by_name.remove(&self.name(id));
        self.by_name.insert(name.clone(), id);
        self.get_mut(id).name = name;
    }

    /// Puts a default name in this one's place, and wakes every session, as any may be showing it.
    pub fn bar(&mut self, name: &SharedName) {
        self.names.bar(name);
        for session in self.sessions_mut() {
            session.replaced_names.push(name.clone());
            session.notify();
        }
    }

    /// Whether nothing is left of any session, in the indexes or in the count.
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty()
            && self.by_name.is_empty()
            && self.by_student.is_empty()
            && self.people_here == 0
    }
}

impl std::ops::Index<SessionId> for Online {
    type Output = OnlineSession;

    fn index(&self, id: SessionId) -> &OnlineSession {
        &self.by_id[&id]
    }
}
