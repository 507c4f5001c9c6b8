//! Whose score is whose. A score is a person's, and outlives their sessions.
//!
//! A student who is logged in finds theirs again by their login, and a guest by their name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::pool::EntrantId;
use super::ranking::{Score, Standing, rank};
use crate::game::SharedName;
use crate::lobby::{Identity, LobbyError, PersonId, SessionId, Status, TableId};

/// Beyond this many entrants, a guest's score is forgotten when they go.
const MAX_KEPT: usize = 10_000;

pub struct Entrant {
    pub name: SharedName,
    pub student: Option<Arc<Identity>>,
    /// The one that plays for the score, if any.
    pub session: Option<SessionId>,
    pub is_bot: bool,
    pub phase: EntrantPhase,
    pub score: Score,
    /// Whether they have made a move in a game that is over.
    pub has_moved: bool,
    /// How often they have left in the middle of a pairing.
    pub walkouts: u32,
}

impl Entrant {
    pub fn owner(&self) -> PersonId {
        PersonId::of(self.student.as_deref(), &self.name)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntrantPhase {
    Waiting,
    Paired(TableId),
    OutOfTime,
    Left,
}

#[derive(Default)]
pub struct Entrants {
    all: BTreeMap<EntrantId, Entrant>,
    by_session: HashMap<SessionId, EntrantId>,
    by_student: HashMap<PersonId, EntrantId>,
    by_name: HashMap<SharedName, EntrantId>,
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

    pub fn of(&self, session: SessionId) -> Option<EntrantId> {
        self.by_session.get(&session).copied()
    }

    pub fn named(&self, name: &SharedName) -> Option<EntrantId> {
        self.by_name.get(name).copied()
    }

    pub fn owned_by(&self, person: &PersonId) -> Option<EntrantId> {
        match person {
            PersonId::Student(_) => self.by_student.get(person).copied(),
            PersonId::Guest(name) => self.named(name).filter(|id| self.all[id].student.is_none()),
        }
    }

    /// The score that this session should play on with, if there is one.
    pub fn find(
        &self,
        session: SessionId,
        name: &SharedName,
        student: Option<&Identity>,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let as_student = student.and_then(|it| self.owned_by(&PersonId::with_login(&it.login)));
        let own = as_student.or(self.of(session));
        let Some(named) =
            self.named(name).filter(|&named| ![own, self.of(session)].contains(&Some(named)))
        else {
            return Ok(own);
        };
        // A named guest's score is free once they have gone, for anybody who has no named one.
        let Entrant { student, session, .. } = self.get(named);
        let is_free = student.is_none() && session.is_none() && name.is_chosen();
        let has_named =
            as_student.is_some() || own.is_some_and(|own| self.get(own).name.is_chosen());
        if is_free && !has_named { Ok(Some(named)) } else { Err(LobbyError::NameInArena) }
    }

    pub fn add(&mut self, name: SharedName) -> EntrantId {
        self.last_id += 1;
        let (id, score) = (EntrantId(self.last_id), Score::default());
        self.by_name.insert(name.clone(), id);
        let entrant = Entrant {
            name,
            student: None,
            session: None,
            is_bot: false,
            phase: EntrantPhase::Left,
            score,
            has_moved: false,
            walkouts: 0,
        };
        self.all.insert(id, entrant);
        id
    }

    /// The entrant must have no other session, and the session no other score.
    pub fn connect(&mut self, id: EntrantId, session: SessionId) {
        self.get_mut(id).session = Some(session);
        self.by_session.insert(session, id);
    }

    /// The score takes its player's name and login, unless another score has them.
    pub fn identify(&mut self, id: EntrantId, name: &SharedName, status: &Status) {
        self.get_mut(id).is_bot = status.is_bot;
        if let Some(student) = &status.student
            && self.get(id).student.is_none()
            && *self.by_student.entry(PersonId::with_login(&student.login)).or_insert(id) == id
        {
            self.get_mut(id).student = Some(student.clone());
        }
        if name.is_chosen() && self.named(name).is_none_or(|owner| owner == id) {
            self.rename(id, name);
        }
    }

    /// The name must be free.
    fn rename(&mut self, id: EntrantId, name: &SharedName) {
        let old = std::mem::replace(&mut self.get_mut(id).name, name.clone());
        self.by_name.remove(&old);
        self.by_name.insert(name.clone(), id);
    }

    pub fn disconnect(&mut self, id: EntrantId) {
        if let Some(session) = self.get_mut(id).session.take() {
            self.by_session.remove(&session);
        }
    }

    /// Whether an entrant who has gone has nothing to come back to.
    pub fn is_unneeded(&self, id: EntrantId) -> bool {
        let entrant = self.get(id);
        entrant.score.games == 0 || (entrant.student.is_none() && self.all.len() > MAX_KEPT)
    }

    pub fn remove(&mut self, id: EntrantId) {
        if let Some(entrant) = self.all.remove(&id) {
            self.ranked = None;
            self.by_session.remove(&entrant.session.unwrap_or(SessionId::NOBODY));
            self.by_name.remove(&entrant.name);
            self.by_student.remove(&entrant.owner());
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
