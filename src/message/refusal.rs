//! A player's mistakes. Each costs one line, and changes nothing.

use std::sync::Arc;
use std::time::Duration;

use super::{ParseError, Question};
use crate::course::BadList;
use crate::game::{Illegal, Position, SetupError};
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
