//! Whose score is whose. A score outlives its connection.
//!
//! A student who is logged in finds theirs again by their login, and a guest by their name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::pool::EntrantId;
use super::ranking::{Score, Standing, rank};
use crate::lobby::{Identity, LobbyError, Name, PersonId, Status, TableId};

/// Beyond this many entrants, a guest's score is forgotten when they go.
const MAX_KEPT: usize = 10_000;

pub struct Entrant {
    pub name: Name,
    pub student: Option<Arc<Identity>>,
    /// Their connection, if they have one.
    pub person: Option<PersonId>,
    pub is_bot: bool,
    pub presence: Presence,
    pub score: Score,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Waiting,
    Paired(TableId),
    OutOfTime,
    Left,
}

#[derive(Default)]
pub struct Entrants {
    all: BTreeMap<EntrantId, Entrant>,
    by_person: HashMap<PersonId, EntrantId>,
    by_student: HashMap<Arc<str>, EntrantId>,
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

    /// The score that this person should play on with, if there is one.
    pub fn find(
        &self,
        person: PersonId,
        name: &Name,
        student: Option<&Identity>,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let as_student = student.and_then(|student| self.by_student.get(&student.login)).copied();
        let own = as_student.or(self.of(person));
        let Some(named) =
            self.named(name).filter(|&named| ![own, self.of(person)].contains(&Some(named)))
        else {
            return Ok(own);
        };
        // A guest's score is free once they have gone, for anybody who has no named one.
        let is_free = self.get(named).student.is_none() && self.get(named).person.is_none();
        let has_named = as_student.is_some()
            || own.is_some_and(|own| self.get(own).name.default_of().is_none());
        if is_free && !has_named { Ok(Some(named)) } else { Err(LobbyError::NameInArena) }
    }

    pub fn add(&mut self, name: Name) -> EntrantId {
        self.last_id += 1;
        let (id, score) = (EntrantId(self.last_id), Score::default());
        self.by_name.insert(name.key(), id);
        let entrant = Entrant {
            name,
            student: None,
            person: None,
            is_bot: false,
            presence: Presence::Left,
            score,
        };
        self.all.insert(id, entrant);
        id
    }

    /// The entrant must have no other connection, and the person no other score.
    pub fn connect(&mut self, id: EntrantId, person: PersonId) {
        self.get_mut(id).person = Some(person);
        self.by_person.insert(person, id);
    }

    /// The score takes its player's name and login, unless another score has them.
    pub fn reply(&mut self, id: EntrantId, name: &Name, status: &Status) {
        self.get_mut(id).is_bot = status.is_bot;
        if let Some(student) = &status.student
            && self.get(id).student.is_none()
            && !self.by_student.contains_key(&student.login)
        {
            self.by_student.insert(student.login.clone(), id);
            self.get_mut(id).student = Some(student.clone());
        }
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

    /// Whether an entrant who has gone has nothing to come back to.
    pub fn is_unneeded(&self, id: EntrantId) -> bool {
        let entrant = self.get(id);
        entrant.score.games == 0 || (entrant.student.is_none() && self.all.len() > MAX_KEPT)
    }

    pub fn remove(&mut self, id: EntrantId) {
        self.disconnect(id);
        if let Some(entrant) = self.all.remove(&id) {
            self.by_name.remove(&entrant.name.key());
            if let Some(student) = entrant.student {
                self.by_student.remove(&student.login);
            }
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
