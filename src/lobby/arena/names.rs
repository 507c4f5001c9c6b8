//! Finds scores by person and by name for a teacher, who can take either out of the standings.

use std::time::Instant;

use super::entrants::Entrants;
use super::state::Arena;
use crate::game::Reason;
use crate::lobby::seating::Seating;
use crate::lobby::{Name, PersonId, SessionId};

impl Arena {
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
    pub fn names_of(&self, person: &PersonId) -> Vec<Name> {
        self.both().filter_map(|them| Some(them.get(them.owned_by(person)?).name.clone())).collect()
    }

    fn both(&self) -> impl Iterator<Item = &Entrants> {
        [&self.entrants].into_iter().chain(self.last.iter().map(|(_, last)| last))
    }

    /// Whose score is under this name, in this arena or else the last.
    pub fn owner_of(&self, name: &Name) -> Option<PersonId> {
        self.both().find_map(|entrants| Some(entrants.get(entrants.named(name)?).owner()))
    }

    /// In this arena and the last. Says whether any score had the old name.
    pub fn rename(&mut self, old: &Name, new: &Name) -> bool {
        let had_name = self.owner_of(old).is_some();
        for entrants in
            [&mut self.entrants].into_iter().chain(self.last.iter_mut().map(|it| &mut it.1))
        {
            if let Some(id) = entrants.named(old) {
                entrants.rename(id, new);
            }
        }
        had_name
    }
}
