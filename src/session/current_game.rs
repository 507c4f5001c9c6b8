//! The game on a player's screen, whoever plays it.

use std::sync::Arc;

use crate::game::{Game, GameState, LogEntry, Outcome, Side};
use crate::message::{Ending, Event};

/// The game that a session plays or watches, or the last one that it did.
pub enum CurrentGame {
    /// A game against the computer, in which the player has this side.
    Computer { game: Game, side: Side },
    /// A game of two players at this screen, so neither side is "you".
    Together(Game),
    /// A game that is played or watched through the lobby, which keeps the moves.
    Table {
        /// The game as far as the player has been told.
        state: GameState,
        /// The player's side, or `None` for a watcher.
        side: Option<Side>,
        /// The game with its moves, which the lobby shares once the game is over. A teacher who
        /// follows a student has it all along.
        record: Option<Arc<Game>>,
    },
}

/// The end of a game, as the player is told it and as the log is.
pub struct GameEnd {
    pub event: Event,
    pub log_entry: LogEntry,
}

impl CurrentGame {
    /// Returns the game's players, position and outcome, without its moves.
    pub fn state(&self) -> &GameState {
        match self {
            Self::Computer { game, .. } | Self::Together(game) => game,
            Self::Table { state, .. } => state,
        }
    }

    /// Returns the player's side. A watcher has none, and nor have two who share the screen.
    pub fn side(&self) -> Option<Side> {
        match *self {
            Self::Computer { side, .. } => Some(side),
            Self::Together(_) => None,
            Self::Table { side, .. } => side,
        }
    }

    /// Whether this side's moves are made at this screen.
    pub fn plays(&self, side: Side) -> bool {
        matches!(self, Self::Together(_)) || self.side() == Some(side)
    }

    /// Whether the game has ended, in whatever way.
    pub fn is_over(&self) -> bool {
        self.state().outcome().is_some()
    }

    /// Returns the game with its moves, once it is over.
    pub fn finished(&self) -> Option<&Game> {
        self.record().filter(|game| game.outcome().is_some())
    }

    /// Returns the game with its moves, unless only the lobby has those.
    pub(super) fn record(&self) -> Option<&Game> {
        match self {
            Self::Computer { game, .. } | Self::Together(game) => Some(game),
            Self::Table { record, .. } => record.as_deref(),
        }
    }

    /// Ends the game, and returns what the player and the log are to be told.
    pub fn end(&mut self, outcome: Outcome) -> GameEnd {
        let log_entry = match self {
            Self::Computer { game, .. } | Self::Together(game) => game.end(outcome),
            Self::Table { state, .. } => state.end(outcome),
        };
        let ending = Ending {
            players: self.state().players().clone(),
            side: self.side(),
            outcome,
            position: self.state().position().clone(),
        };
        GameEnd { event: Event::Ended(ending), log_entry }
    }
}
