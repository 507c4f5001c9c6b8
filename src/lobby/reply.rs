//! What the lobby tells a session.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ArenaStatus, FinalRank, Presence};
use crate::game::{Game, GameState, LogEntry, Move, Outcome, SharedName, Side};

/// What a session has not yet seen, and where it is after that.
pub struct LobbyReply {
    pub news: Vec<News>,
    /// What the session does at its table, or `None` if it is at none.
    pub place: Option<Place>,
    pub opponent: Option<Opponent>,
    /// The time at which the move is due, in the game that the session plays or watches.
    pub deadline: Option<Instant>,
    /// Where the session is in the arena, or `None` if it is not in.
    pub arena: Option<ArenaStatus>,
    /// The session's final result, if the arena has just ended.
    pub final_rank: Option<FinalRank>,
    /// What the session's own call brought about. The session has to log it.
    pub log: Vec<LogEntry>,
}

/// What a player is told about whoever has the other seat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Opponent {
    pub presence: Presence,
    pub wants_rematch: bool,
}

/// What somebody else has done to a session.
pub struct Notice {
    /// Why the session is to close, if it is.
    pub dismissal: Option<Dismissal>,
    /// Whether a teacher is watching the session's screen.
    pub is_followed: bool,
    /// The names that a teacher has just replaced, whoever has them.
    pub replaced_names: Vec<SharedName>,
    /// Another arena has started since the one that the session played in.
    pub has_new_arena: bool,
    /// The session's record has changed, so it is to read that again.
    pub is_stale: bool,
    /// A student in another tab has said that this guest's work is theirs.
    pub is_work_adopted: bool,
    /// Whether a teacher has turned the coach off for the class.
    pub is_coach_off: bool,
}

/// Why the lobby wants a session closed.
#[derive(Clone, Copy)]
pub enum Dismissal {
    /// A teacher has kicked its person out.
    Kicked,
    /// The session was away, and its student has logged in elsewhere.
    Replaced,
}

/// One thing that has happened at a session's table.
pub enum News {
    /// A game at its start, the session's side in it, and the time for a move.
    Began(Box<GameState>, Option<Side>, Duration),
    Moved(Move),
    /// A finished game, whose one record all viewers share, and how it ended.
    Ended(Arc<Game>, Outcome),
}

/// What a session is doing at its table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// The session has opened the table, and waits for an opponent.
    Hosting,
    /// A game is on, and the next move, whoever's it is, is due at the deadline.
    Playing { deadline: Instant },
    /// The game is over, and there may be a rematch.
    Finished { said_yes: bool },
    Watching {
        /// Whether the table is one of the arena's, which closes after its two games.
        is_arena: bool,
    },
}

impl Place {
    /// Whether this is a watcher's place, and not a player's.
    pub fn is_watching(self) -> bool {
        matches!(self, Self::Watching { .. })
    }

    /// Returns when the next move is due, if this is a player's place in a game that is on.
    pub fn deadline(self) -> Option<Instant> {
        if let Self::Playing { deadline } = self { Some(deadline) } else { None }
    }
}

/// Why the lobby has refused a request.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LobbyError {
    /// The name is empty or too long, or has a character that is not allowed.
    BadName,
    /// The name is one that nobody may take, such as `you` or a default name.
    ReservedName,
    /// Another session has the name.
    NameTaken,
    /// Nobody who is online has the name.
    NotOnline,
    /// A teacher gave a name or a login that is nobody's, even among those who have gone.
    NoSuchPerson,
    /// A teacher wants to bar a name that is not in use.
    NoSuchName,
    /// The person whom a teacher wants to watch has gone.
    Gone,
    /// Whoever has the name is online, but has no seat.
    HasNoTable,
    /// The session wants any table, but none has a free seat that it may take.
    NoOpenTable,
    /// The table's host, who has this name, is away.
    HostAway(SharedName),
    SeatTaken,
    /// The free seat is kept for somebody else.
    SeatKept,
    /// The session wants to join or watch its own table, or to keep a seat for itself.
    OwnTable,
    /// The session must finish its game first.
    InGame,
    NameBarred,
    /// The name has a score in the arena that is somebody else's.
    NameInArena,
    /// The session claims a win, but is not playing anybody who is away.
    NobodyAway,
    /// The win can be claimed only after this much more time.
    TooEarlyToClaim(Duration),
    /// The name that a teacher gave is a teacher's.
    IsTeacher,
    /// What a teacher gave is one person's name and another's login.
    NameAndLogin,
    ArenaRunning,
    NoArena,
    /// The draw for the arena's game found no start that the first mover can win.
    NoWinnableStart,
    /// A teacher gave a number that no written answer has.
    NoSuchAnswer,
    /// The projector has no room for so many answers.
    TooManyShown,
}
