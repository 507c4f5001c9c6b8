//! A player's mistakes. Each costs one line, and changes nothing.

use std::sync::Arc;
use std::time::Duration;

use super::Question;
use crate::course::BadList;
use crate::game::number::NumberError;
use crate::game::{Illegal, Move, Position, SetupError};
use crate::lobby::LobbyError;
use crate::records::StorageFault;

#[derive(Clone, Debug)]
pub enum Refusal {
    Unreadable(ParseError, Question),
    /// A move or an answer, but not to this question.
    Untimely(Question),
    Illegal(Illegal, Position),
    /// The word of a command that was wrongly used.
    Usage(&'static str),
    Setup(SetupError),
    Sticks {
        least: u64,
    },
    NoSuchLevel,
    NoSuchTopic,
    NoSuchLesson {
        count: usize,
    },
    NoGame,
    NothingToUndo,
    NothingToReview,
    NothingToRetry,
    NoMistakeThere,
    NoHelpNow,
    NoHelpInArena,
    NoHelpWithRule,
    CoachOff,
    BadList(BadList),
    /// What a student wrote holds the teacher's key.
    StrayKey,
    NoGoingBack,
    NoSuchVersion,
    LessonsAreForPeople,
    /// Practice, or two at one screen.
    OnlyForPeople,

    /// There is no server, and so no classmates.
    Offline,
    Lobby(LobbyError),
    NoRematchWhileAway,
    NotAtTable,
    Watching,

    /// A line holds a login code, but does not start with `login`.
    StrayCode,
    WrongCode(NextTry),
    UsedLink,
    StaffInFrame,
    WrongKey(NextTry),
    /// The time until another code or key may be tried.
    TooManyTries(Duration),
    NotTeacher,
    NoWrongAnswer,
    ArenaLength,
    /// With this login.
    LoggedIn(Arc<str>),
    /// The session is that of this student, whose login is over, and the code is somebody else's.
    NotTheirCode(Arc<str>),
    NotLoggedIn,
    /// Logging out would lose a guest's. For a student the server keeps trying.
    UnsavedMarks {
        are_lost: bool,
    },
    NoRoster,
    /// The database has gone since the student logged in.
    OffRoster,
    CannotLogIn(StorageFault),
}

/// What follows a wrong code or key.
#[derive(Clone, Copy, Debug)]
pub enum NextTry {
    Left(u8),
    After(Duration),
    /// The session closes.
    Never,
}

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    NotText,
    TooLong,
}

/// Why a line could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    Line(BadLine),
    Unknown,
    /// A word that is nearly this command, or that could follow it.
    NearMiss(&'static str, Option<&'static str>),
    Number(NumberError),
    NoNumber,
    TwoNumbers,
    TwoHeaps,
    /// It could mean either of these legal moves.
    Ambiguous(Move, Move),
    /// It has the makings of a move, but also words that could change its meaning.
    Unclear,
    /// It names a heap by a size that no heap has.
    NoSuchSize,
    CannotLeave,
    /// In a counting game, it calls numbers that do not count up from this one.
    NotNext(u64),
    /// In a counting game, it seems to give the last number called. This count would reach it.
    NotACount(u64),
    /// It asks in other words for what this command does.
    Wish(&'static str),
    /// It has letters that English does not.
    Keyboard,
}

impl ParseError {
    /// Whether a person's line ends an exam. A move with an impossible number, such as `take -1`,
    /// is plainly a wrong move. Any other line may be no move at all, so it is asked again.
    pub fn is_a_miss_in_exam(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}

impl From<SetupError> for Refusal {
    fn from(error: SetupError) -> Self {
        Self::Setup(error)
    }
}

impl From<LobbyError> for Refusal {
    fn from(error: LobbyError) -> Self {
        Self::Lobby(error)
    }
}
