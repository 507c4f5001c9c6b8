//! What the arena is made of, and what it can be asked.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Instant;

use super::entrants::{EntrantPhase, Entrants};
use super::pool::{EntrantId, Pool};
use super::view::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Standings};
use crate::game::{BySide, Dice, GameState, Position, Setup};
use crate::lobby::seating::Seating;
use crate::lobby::{Name, SessionId, TableId};

#[derive(Default)]
pub struct Arena {
    pub(super) running: Option<Running>,
    pub(super) entrants: Entrants,
    pub(super) pool: Pool,
    pub(super) pairings: BTreeMap<TableId, Pairing>,
    /// When the second games are to begin, the earliest first.
    pub(super) second_games: VecDeque<(Instant, TableId)>,
    /// The title and the entrants of the arena that has ended, until the next starts.
    pub(super) last: Option<(&'static str, Entrants)>,
    /// Final results that their players have not yet fetched.
    pub(super) final_ranks: HashMap<SessionId, FinalRank>,
    pub(super) just_freed: Vec<SessionId>,
    pub(super) on_projector: Option<TableId>,
}

pub(super) struct Running {
    pub(super) setup: Setup,
    /// The last start that was drawn. It serves again if a draw finds none.
    pub(super) start: Position,
    pub(super) ends_at: Instant,
    pub(super) dice: Dice,
}

pub(super) struct Pairing {
    pub(super) players: BySide<EntrantId>,
    pub(super) is_second_game: bool,
}

impl Arena {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// None for somebody who is not in the arena, or has left it.
    pub fn status(&self, session: SessionId) -> Option<ArenaStatus> {
        if self.final_ranks.contains_key(&session) {
            return Some(ArenaStatus::Waiting);
        }
        match self.entrants.get(self.entrants.of(session)?).phase {
            EntrantPhase::Waiting if self.running.is_none() => Some(ArenaStatus::BeforeStart),
            EntrantPhase::Waiting => Some(ArenaStatus::Waiting),
            EntrantPhase::Paired(_) => Some(ArenaStatus::Paired),
            EntrantPhase::OutOfTime => Some(ArenaStatus::Paused),
            EntrantPhase::Left => None,
        }
    }

    pub fn take_final_rank(&mut self, session: SessionId) -> Option<FinalRank> {
        self.final_ranks.remove(&session)
    }

    /// The name under which the session is in the standings.
    pub fn name_of(&self, session: SessionId) -> Option<Name> {
        let entrants = self.last.as_ref().map_or(&self.entrants, |(_, last)| last);
        Some(entrants.get(entrants.of(session)?).name.clone())
    }

    pub fn standings(&mut self, now: Instant) -> Standings {
        let (phase, entrants) = match (&self.running, &mut self.last) {
            (Some(running), _) if now < running.ends_at => {
                (ArenaPhase::Running { left: running.ends_at - now }, &mut self.entrants)
            }
            (Some(_), _) => (ArenaPhase::Finishing, &mut self.entrants),
            (None, Some((_, last))) => (ArenaPhase::Over, last),
            (None, None) => (ArenaPhase::Open, &mut self.entrants),
        };
        Standings { phase, rows: entrants.standings() }
    }

    /// The projector stays with one pairing to its end. It prefers people, as bots are too fast to
    /// follow.
    pub fn view(&mut self, seating: &Seating, now: Instant) -> ArenaOverview {
        let humans = |pairing: &Pairing| {
            pairing.players.0.iter().filter(|&&id| !self.entrants.get(id).is_bot).count()
        };
        let best = || {
            self.pairings.iter().max_by_key(|(_, pairing)| humans(pairing)).map(|(&table, _)| table)
        };
        self.on_projector =
            self.on_projector.filter(|table| self.pairings.contains_key(table)).or_else(best);
        let title = self.running.as_ref().map(|running| running.start.variant().title);
        let next = self
            .entrants
            .iter()
            .filter(|it| self.last.is_some() && it.phase == EntrantPhase::Waiting);
        ArenaOverview {
            next: next.map(|entrant| entrant.name.clone()).collect(),
            title: title.or(self.last.as_ref().map(|&(title, _)| title)),
            game: self.on_projector.and_then(|table| {
                let names =
                    self.pairings[&table].players.map(|id| self.entrants.get(id).name.clone());
                Some((GameState::clone(seating.last_game(table)?), names))
            }),
            standings: self.standings(now),
        }
    }
}
