//! Whose score is whose. A score outlives its connection.
//!
//! A student who is logged in finds theirs again by their code, and a guest by their name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::pool::EntrantId;
use super::ranking::{Score, Standing, rank};
use crate::lobby::{Identity, LobbyError, Name, PersonId, StudentKey, TableId};

/// Beyond this many entrants, a guest's score is forgotten when they go.
const MAX_KEPT: usize = 10_000;

pub struct Entrant {
    pub name: Name,
    pub student: Option<Arc<Identity>>,
    /// Their connection, if they have one.
    pub person: Option<PersonId>,
    pub is_bot: bool,
    pub state: State,
    pub score: Score,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum State {
    Waiting,
    Paired(TableId),
    OutOfTime,
    Left,
}

#[derive(Default)]
pub struct Entrants {
    all: BTreeMap<EntrantId, Entrant>,
    by_person: HashMap<PersonId, EntrantId>,
    by_student: HashMap<StudentKey, EntrantId>,
    by_name: HashMap<String, EntrantId>,
    last_id: u32,
    /// The standings, until something changes.
    ranked: Option<Arc<[Standing]>>,
}

impl Entrants {
    pub fn get(&self, id: EntrantId) -> &Entrant {
        &self.all[&id]
    }

    pub fn get_mut(&mut self, id: EntrantId) -> &mut Entrant {
        self.ranked = None;
        self.all.get_mut(&id).expect("an entrant is removed only when nothing refers to them")
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entrant> {
        self.all.values()
    }

    pub fn of(&self, person: PersonId) -> Option<EntrantId> {
        self.by_person.get(&person).copied()
    }

    pub fn named(&self, name: &Name) -> Option<EntrantId> {
        self.by_name.get(&name.key()).copied()
    }

    /// The score that this person would play on with, if there is one.
    pub fn find(
        &self,
        person: PersonId,
        name: &Name,
        student: Option<&Identity>,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let as_student = student.and_then(|student| self.by_student.get(&student.key)).copied();
        if let Some(id) = as_student.or(self.of(person)) {
            return Ok(Some(id));
        }
        match self.named(name) {
            Some(id) if self.get(id).student.is_some() || self.get(id).person.is_some() => {
                Err(LobbyError::NameInArena)
            }
            guest => Ok(guest),
        }
    }

    pub fn add(&mut self, name: Name) -> EntrantId {
        self.last_id += 1;
        let (id, score) = (EntrantId(self.last_id), Score::default());
        self.by_name.insert(name.key(), id);
        let entrant =
            Entrant { name, student: None, person: None, is_bot: false, state: State::Left, score };
        self.all.insert(id, entrant);
        id
    }

    /// Neither may be connected to another.
    pub fn connect(&mut self, id: EntrantId, person: PersonId) {
        self.get_mut(id).person = Some(person);
        self.by_person.insert(person, id);
    }

    /// From now on the score is the student's, unless they have another.
    pub fn claim(&mut self, id: EntrantId, student: &Arc<Identity>) {
        if self.get(id).student.is_none() && !self.by_student.contains_key(&student.key) {
            self.by_student.insert(student.key, id);
            self.get_mut(id).student = Some(student.clone());
        }
    }

    /// The standings keep the old name if another entrant has the new one.
    pub fn rename(&mut self, id: EntrantId, name: &Name) {
        if name.default_of().is_none() && self.named(name).is_none_or(|owner| owner == id) {
            let old = std::mem::replace(&mut self.get_mut(id).name, name.clone());
            self.by_name.remove(&old.key());
            self.by_name.insert(name.key(), id);
        }
    }

    pub fn disconnect(&mut self, id: EntrantId) {
        if let Some(person) = self.get_mut(id).person.take() {
            self.by_person.remove(&person);
        }
    }

    /// Forgets an entrant who has gone and has nothing to come back to.
    pub fn remove_if_unneeded(&mut self, id: EntrantId) {
        let entrant = self.get(id);
        if entrant.score.games == 0 || (entrant.student.is_none() && self.all.len() > MAX_KEPT) {
            self.remove(id);
        }
    }

    pub fn remove(&mut self, id: EntrantId) {
        self.disconnect(id);
        if let Some(entrant) = self.all.remove(&id) {
            self.by_name.remove(&entrant.name.key());
            entrant.student.map(|student| self.by_student.remove(&student.key));
        }
    }

    pub fn standings(&mut self) -> Arc<[Standing]> {
        let standing = |entrant: &Entrant| Standing {
            rank: 0,
            name: entrant.name.clone(),
            student: entrant.student.clone(),
            score: entrant.score,
        };
        let ranked = self.ranked.get_or_insert_with(|| {
            let mut standings: Vec<Standing> = self.all.values().map(standing).collect();
            rank(&mut standings);
            standings.into()
        });
        ranked.clone()
    }
}
