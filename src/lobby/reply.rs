//! What the lobby tells a person.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ArenaStatus, FinalRank, Name};
use crate::game::{Game, GameState, LogEntry, Move, Outcome, Position, Side};

/// What a person has not yet seen, and where they are after it.
pub struct LobbyReply {
    pub news: Vec<News>,
    pub place: Option<Place>,
    pub arena: Option<ArenaStatus>,
    /// Their final result, if the arena has just ended.
    pub final_rank: Option<FinalRank>,
    /// What their own call brought about. They are the one to log it.
    pub log: Vec<LogEntry>,
}

impl Place {
    pub fn deadline(self) -> Option<Instant> {
        if let Self::Playing { deadline } = self { Some(deadline) } else { None }
    }
}

/// What a teacher has done to a person.
pub struct Notice {
    pub is_kicked: bool,
    pub is_followed: bool,
}

pub enum News {
    /// A game at its start, the person's side in it, and the time for a move.
    Began(Box<GameState>, Option<Side>, Duration),
    Moved(Move),
    /// All viewers share the one record of a finished game.
    Ended(Arc<Game>, Outcome),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Hosting,
    Playing {
        deadline: Instant,
    },
    /// The game is over, and there may be a rematch.
    Finished {
        said_yes: bool,
    },
    Watching,
}

/// The tables, as `who` lists them.
#[derive(Debug)]
pub struct Listing {
    pub you: Name,
    pub online: usize,
    pub open: Vec<ListedTable>,
    pub more_open: usize,
    pub playing: Vec<ListedTable>,
    pub more_playing: usize,
}

#[derive(Debug)]
pub struct ListedTable {
    pub name: Name,
    /// The opponent, or whom the seat is kept for.
    pub other: Option<Name>,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LobbyError {
    BadName,
    ReservedName,
    NameTaken,
    NotOnline,
    HasNoTable,
    NoOpenTable,
    SeatTaken,
    SeatKept,
    OwnTable,
    InGame,
    NameBarred,
    /// The name has a score in the arena that is somebody else's.
    NameInArena,
    IsTeacher,
    ArenaRunning,
    NoArena,
    NoWinnableStart,
}
