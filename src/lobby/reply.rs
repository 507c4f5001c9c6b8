//! What the lobby tells a session.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ArenaStatus, FinalRank, Presence};
use crate::game::{Game, GameState, LogEntry, Move, Outcome, SharedName, Side};

/// What a session has not yet seen, and where it is after that.
pub struct LobbyReply {
    pub news: Vec<News>,
    pub place: Option<Place>,
    pub opponent: Option<Opponent>,
    /// When the move is due in the game that they play or watch.
    pub deadline: Option<Instant>,
    pub arena: Option<ArenaStatus>,
    /// Their final result, if the arena has just ended.
    pub final_rank: Option<FinalRank>,
    /// What their own call brought about. They are the one to log it.
    pub log: Vec<LogEntry>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opponent {
    pub presence: Presence,
    pub wants_rematch: bool,
}

impl Place {
    /// Whether it is a watcher's place, and not a player's.
    pub fn is_watching(self) -> bool {
        matches!(self, Self::Watching { .. })
    }

    pub fn deadline(self) -> Option<Instant> {
        if let Self::Playing { deadline } = self { Some(deadline) } else { None }
    }
}

/// What somebody else has done to a session.
pub struct Notice {
    pub dismissal: Option<Dismissal>,
    pub is_followed: bool,
    /// The names that a teacher has just replaced, whoever has them.
    pub replaced_names: Vec<SharedName>,
    /// Another arena has started since the one that the session played in.
    pub has_new_arena: bool,
    /// The session's record has changed, so it is to read that again.
    pub is_stale: bool,
    /// A student in another tab has said that this guest's work is theirs.
    pub is_work_adopted: bool,
    pub is_coach_off: bool,
}

/// Why the lobby wants a session closed.
#[derive(Clone, Copy)]
pub enum Dismissal {
    Kicked,
    /// It was away, and its student has logged in elsewhere.
    Replaced,
}

pub enum News {
    /// A game at its start, the session's side in it, and the time for a move.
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
    Watching {
        /// Whether the table is one of the arena's, which closes after its two games.
        is_arena: bool,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyError {
    BadName,
    ReservedName,
    NameTaken,
    NotOnline,
    /// These three are for a teacher, who can also name a login, or somebody who has gone.
    NoSuchPerson,
    NoSuchName,
    Gone,
    HasNoTable,
    NoOpenTable,
    HostAway(SharedName),
    SeatTaken,
    SeatKept,
    OwnTable,
    InGame,
    NameBarred,
    /// The name has a score in the arena that is somebody else's.
    NameInArena,
    NobodyAway,
    /// The time until the win can be claimed.
    TooEarlyToClaim(Duration),
    IsTeacher,
    /// It is one person's name and another's login.
    NameAndLogin,
    ArenaRunning,
    NoArena,
    NoWinnableStart,
    NoSuchAnswer,
    TooManyShown,
}
