//! What the arena shows to its players and on the projector.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::entrants::EntrantPhase;
use super::ranking::{Score, Standing};
use super::{Arena, Pairing};
use crate::game::{BySide, GameState, SharedName};
use crate::lobby::seating::Seating;
use crate::lobby::{SessionId, TableId};

/// Where one player is in the arena.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaStatus {
    /// The player has joined an arena that has yet to start.
    BeforeStart,
    /// The player waits for an opponent, or has yet to fetch their final rank.
    Waiting,
    /// The player is in a pairing, which lasts for two games.
    Paired,
    /// The player ran out of time, and gets no more games until they ask.
    Paused,
}

/// How far the arena has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArenaPhase {
    /// The first arena has yet to start.
    Open,
    /// The arena is on, and has this much time left.
    Running { left: Duration },
    /// The time is up, and the pairings under way are being finished.
    Finishing,
    /// The last arena has ended, and the next has not started.
    Over,
}

/// One player's final result.
#[derive(Clone, Copy, Debug)]
pub struct FinalRank {
    pub rank: usize,
    /// How many rows the standings have.
    pub players: usize,
    pub score: Score,
}

/// The arena's standings, with the best first, and how far the arena has got.
#[derive(Clone, Debug)]
pub struct Standings {
    pub phase: ArenaPhase,
    pub rows: Arc<[Standing]>,
}

/// The arena as the projector shows it.
pub struct ArenaOverview {
    pub standings: Standings,
    /// The title of the game, once an arena has started.
    pub title: Option<&'static str>,
    /// One game that is on, or that has just ended, and its players as the standings name them.
    pub game: Option<(GameState, BySide<SharedName>)>,
    /// The names of those who have joined the next arena, once one is over.
    pub next: Vec<SharedName>,
}

impl Arena {
    /// Whether an arena is on, even if only its last pairings are being finished.
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Returns where the session is in the arena, or `None` if it is not in, or has left.
    pub fn status(&self, session: SessionId) -> Option<ArenaStatus> {
        if self.final_ranks.contains_key(&session) {
            return Some(ArenaStatus::Waiting);
        }
        let id = self.entrants.played_by(session)?;
        match self.entrants.get(id).phase {
            EntrantPhase::Waiting if self.running.is_none() => Some(ArenaStatus::BeforeStart),
            EntrantPhase::Waiting => Some(ArenaStatus::Waiting),
            EntrantPhase::Paired(_) => Some(ArenaStatus::Paired),
            EntrantPhase::OutOfTime => Some(ArenaStatus::Paused),
            EntrantPhase::Left => None,
        }
    }

    /// Whether the session has a row in the standings of the arena that is on, or that comes next.
    pub fn has_score(&self, session: SessionId) -> bool {
        self.entrants.played_by(session).is_some()
    }

    /// Returns the session's result in the arena that has just ended. It is given only once.
    pub fn take_final_rank(&mut self, session: SessionId) -> Option<FinalRank> {
        self.final_ranks.remove(&session)
    }

    /// Returns the name under which the session is in [`Self::standings`], if it is.
    pub fn name_of(&self, session: SessionId) -> Option<SharedName> {
        let entrants = match &self.last {
            Some(last) => &last.entrants,
            None => &self.entrants,
        };
        let id = entrants.played_by(session)?;
        Some(entrants.get(id).name.clone())
    }

    /// Returns the standings of the arena that is on, or else of the last. Before the first arena,
    /// they list those who have joined it.
    pub fn standings(&mut self, now: Instant) -> Standings {
        let (phase, entrants) = match (&self.running, &mut self.last) {
            (Some(running), _) if now < running.ends_at => {
                (ArenaPhase::Running { left: running.ends_at - now }, &mut self.entrants)
            }
            (Some(_), _) => (ArenaPhase::Finishing, &mut self.entrants),
            (None, Some(last)) => (ArenaPhase::Over, &mut last.entrants),
            (None, None) => (ArenaPhase::Open, &mut self.entrants),
        };
        Standings { phase, rows: entrants.standings() }
    }

    /// Returns the arena as the projector shows it. The projector stays with one pairing to its
    /// end, and this then chooses the next.
    pub fn overview(&mut self, seating: &Seating, now: Instant) -> ArenaOverview {
        if self.on_projector.is_none_or(|table| !self.pairings.contains_key(&table)) {
            self.on_projector = self.table_with_most_humans();
        }
        ArenaOverview {
            next: self.joined_next(),
            title: self.title(),
            game: self.game_on_projector(seating),
            standings: self.standings(now),
        }
    }

    /// Returns the newest of the pairings with the most humans, as bots are too fast to follow.
    fn table_with_most_humans(&self) -> Option<TableId> {
        let (&table, _) =
            self.pairings.iter().max_by_key(|(_, pairing)| self.humans_in(pairing))?;
        Some(table)
    }

    /// Returns how many of a pairing's two players are not bots.
    fn humans_in(&self, pairing: &Pairing) -> usize {
        pairing.players.0.iter().filter(|&&id| !self.entrants.get(id).is_bot).count()
    }

    /// Returns the names of those who wait for the next arena, or none unless one has ended.
    fn joined_next(&self) -> Vec<SharedName> {
        if self.last.is_none() {
            return Vec::new();
        }
        let waiting = self.entrants.iter().filter(|entrant| entrant.phase == EntrantPhase::Waiting);
        waiting.map(|entrant| entrant.name.clone()).collect()
    }

    /// Returns the title of the game of the arena that is on, or else of the last.
    fn title(&self) -> Option<&'static str> {
        match &self.running {
            Some(running) => Some(running.start.variant().title),
            None => self.last.as_ref().map(|last| last.title),
        }
    }

    /// Returns the game that the projector shows, and its players as the standings name them.
    fn game_on_projector(&self, seating: &Seating) -> Option<(GameState, BySide<SharedName>)> {
        let table = self.on_projector?;
        let names = self.pairings[&table].players.map(|id| self.entrants.get(id).name.clone());
        let game = seating.last_game(table)?;
        Some((GameState::clone(game), names))
    }
}
