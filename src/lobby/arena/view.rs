//! What the arena shows to its players and on the projector.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::entrants::EntrantPhase;
use super::ranking::{Score, Standing};
use super::{Arena, Pairing};
use crate::game::{BySide, GameState, SharedName};
use crate::lobby::SessionId;
use crate::lobby::seating::Seating;

/// Where one player is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaStatus {
    BeforeStart,
    Waiting,
    Paired,
    /// They ran out of time, and get no more games until they ask.
    Paused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaPhase {
    /// No arena has run yet.
    Open,
    Running {
        left: Duration,
    },
    /// The time is up, and the pairings under way are being finished.
    Finishing,
    Over,
}

/// One player's final result.
#[derive(Clone, Copy, Debug)]
pub struct FinalRank {
    pub rank: usize,
    pub players: usize,
    pub score: Score,
}

#[derive(Clone, Debug)]
pub struct Standings {
    pub phase: ArenaPhase,
    pub rows: Arc<[Standing]>,
}

pub struct ArenaOverview {
    pub standings: Standings,
    /// The title of the game, once an arena has started.
    pub title: Option<&'static str>,
    /// One game that is on, or that has just ended, and its players as the standings name them.
    pub game: Option<(GameState, BySide<SharedName>)>,
    /// Once an arena is over, those who have joined the next.
    pub next: Vec<SharedName>,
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

    /// Whether the session has a row in the standings of the arena that is on, or that comes next.
    pub fn has_score(&self, session: SessionId) -> bool {
        self.entrants.of(session).is_some()
    }

    pub fn take_final_rank(&mut self, session: SessionId) -> Option<FinalRank> {
        self.final_ranks.remove(&session)
    }

    /// The name under which the session is in the standings.
    pub fn name_of(&self, session: SessionId) -> Option<SharedName> {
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
