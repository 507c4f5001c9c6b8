//! Whose score is whose. A score is a person's, and outlives their sessions.
//!
//! A student who is logged in finds theirs again by their login, and a guest by their name.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::pool::EntrantId;
use super::ranking::{Score, Standing, rank};
use crate::game::SharedName;
use crate::lobby::{Identity, LobbyError, PersonId, SessionId, Status, TableId};

/// The number of entrants beyond which a guest's score is forgotten when they go.
const MAX_KEPT: usize = 10_000;

/// One person's entry in the arena: their score, and what they are doing there.
pub struct Entrant {
    /// The name under which they are in the standings.
    pub name: SharedName,
    /// Who they are on the roster, or `None` for a guest.
    pub student: Option<Arc<Identity>>,
    /// The session that plays for the score, if any does.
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
    /// Returns the person whose score this is.
    pub fn owner(&self) -> PersonId {
        PersonId::new(self.student.as_deref(), &self.name)
    }

    /// Returns the entrant's row of the standings, with its rank still to be filled in.
    fn unranked_standing(&self) -> Standing {
        Standing {
            rank: 0,
            name: self.name.clone(),
            student: self.student.clone(),
            score: self.score,
        }
    }
}

/// What an entrant is doing in the arena.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EntrantPhase {
    /// The entrant waits for an opponent, or for the arena to start.
    Waiting,
    /// The entrant has a pairing of two games at this table.
    Paired(TableId),
    /// The entrant lost a game on time, and gets no more until they ask.
    OutOfTime,
    /// The entrant has left, and only their score is still there.
    Left,
}

/// The entrants of one arena, who can be found by session, by login and by name.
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
    /// Returns an entrant, who must not have been removed.
    pub fn get(&self, id: EntrantId) -> &Entrant {
        &self.all[&id]
    }

    /// Returns an entrant to change, and has the standings worked out anew when they are next
    /// needed.
    pub fn get_mut(&mut self, id: EntrantId) -> &mut Entrant {
        self.ranked = None;
        self.all.get_mut(&id).expect("an entrant is removed only when nothing refers to them")
    }

    /// Returns the entrants in the order in which they first joined.
    pub fn iter(&self) -> impl Iterator<Item = &Entrant> {
        self.all.values()
    }

    /// Returns the entrant whose score this session plays for.
    pub fn played_by(&self, session: SessionId) -> Option<EntrantId> {
        self.by_session.get(&session).copied()
    }

    /// Returns the entrant who is in the standings under this name.
    pub fn named(&self, name: &SharedName) -> Option<EntrantId> {
        self.by_name.get(name).copied()
    }

    /// Returns the person's own entry. A guest does not own a student's, even under the same name.
    pub fn owned_by(&self, person: &PersonId) -> Option<EntrantId> {
        match person {
            PersonId::Student(_) => self.by_student.get(person).copied(),
            PersonId::Guest(name) => self.named(name).filter(|id| self.all[id].student.is_none()),
        }
    }

    /// Returns the score that a session with this name and login should play on with, or `None` if
    /// it needs a new one. It fails if the name is that of a score which the session cannot have.
    pub fn score_for(
        &self,
        session: SessionId,
        name: &SharedName,
        student: Option<&Identity>,
    ) -> Result<Option<EntrantId>, LobbyError> {
        let by_login =
            student.and_then(|student| self.owned_by(&PersonId::with_login(&student.login)));
        let by_session = self.played_by(session);
        let own = by_login.or(by_session);
        let Some(by_name) = self.named(name) else { return Ok(own) };
        let is_name_of_own_score = own == Some(by_name) || by_session == Some(by_name);
        if is_name_of_own_score {
            return Ok(own);
        }

        // Once a guest with a chosen name has gone, their score goes to whoever takes the name,
        // unless the taker already has a score under a login or a chosen name.
        let namesake = self.get(by_name);
        let is_free = namesake.student.is_none() && namesake.session.is_none() && name.is_chosen();
        let has_named_score =
            by_login.is_some() || own.is_some_and(|own| self.get(own).name.is_chosen());
        if is_free && !has_named_score { Ok(Some(by_name)) } else { Err(LobbyError::NameInArena) }
    }

    /// Adds an entrant with no games and no session, under a name that must be free.
    pub fn add(&mut self, name: SharedName) -> EntrantId {
        self.last_id += 1;
        let id = EntrantId(self.last_id);
        self.by_name.insert(name.clone(), id);
        let entrant = Entrant {
            name,
            student: None,
            session: None,
            is_bot: false,
            phase: EntrantPhase::Left,
            score: Score::default(),
            has_moved: false,
            walkouts: 0,
        };
        self.all.insert(id, entrant);
        id
    }

    /// Has a session play for an entrant's score. The entrant must have no other session, and the
    /// session no other score.
    pub fn connect(&mut self, id: EntrantId, session: SessionId) {
        self.get_mut(id).session = Some(session);
        self.by_session.insert(session, id);
    }

    /// Gives the entrant their session's login and chosen name, unless another entrant has them.
    /// An entrant who has a login keeps it.
    pub fn adopt_identity(&mut self, id: EntrantId, name: &SharedName, status: &Status) {
        self.get_mut(id).is_bot = status.is_bot;
        if let Some(student) = &status.student
            && self.get(id).student.is_none()
        {
            let owner = *self.by_student.entry(PersonId::with_login(&student.login)).or_insert(id);
            if owner == id {
                self.get_mut(id).student = Some(student.clone());
            }
        }
        if name.is_chosen() && self.named(name).is_none_or(|owner| owner == id) {
            self.rename(id, name);
        }
    }

    /// Puts the entrant under a name that no other entrant has.
    fn rename(&mut self, id: EntrantId, name: &SharedName) {
        let old = std::mem::replace(&mut self.get_mut(id).name, name.clone());
        self.by_name.remove(&old);
        self.by_name.insert(name.clone(), id);
    }

    /// Parts an entrant from their session, if they have one. The score stays.
    pub fn disconnect(&mut self, id: EntrantId) {
        if let Some(session) = self.get_mut(id).session.take() {
            self.by_session.remove(&session);
        }
    }

    /// Whether an entrant who has gone can be dropped: they have played no game, or are a guest in
    /// an arena that has too many entrants.
    pub fn is_unneeded(&self, id: EntrantId) -> bool {
        let entrant = self.get(id);
        entrant.score.games == 0 || (entrant.student.is_none() && self.all.len() > MAX_KEPT)
    }

    /// Removes an entrant and their score, if they are still there.
    pub fn remove(&mut self, id: EntrantId) {
        if let Some(entrant) = self.all.remove(&id) {
            self.ranked = None;
            if let Some(session) = entrant.session {
                self.by_session.remove(&session);
            }
            self.by_name.remove(&entrant.name);
            self.by_student.remove(&entrant.owner());
        }
    }

    /// Returns the standings, the best first. Callers share one copy until something changes.
    pub fn standings(&mut self) -> Arc<[Standing]> {
        let ranked = self.ranked.get_or_insert_with(|| {
            let mut standings: Vec<Standing> =
                self.all.values().map(Entrant::unranked_standing).collect();
            rank(&mut standings);
            standings.into()
        });
        ranked.clone()
    }
}
