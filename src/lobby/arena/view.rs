//! What the arena shows to its players and on the projector.

use std::sync::Arc;
use std::time::Duration;

use super::ranking::{Score, Standing};
use crate::game::{BySide, GameState};
use crate::lobby::Name;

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
    pub game: Option<(GameState, BySide<Name>)>,
    /// Once an arena is over, those who have joined the next.
    pub next: Vec<Name>,
}
