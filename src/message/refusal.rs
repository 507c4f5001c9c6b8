//! A player's mistakes. Each costs one line, and changes nothing.

use std::sync::Arc;
use std::time::Duration;

use super::Question;
use crate::course::BadList;
use crate::game::number::NumberError;
use crate::game::{Illegal, Move, Position, SetupError};
use crate::lobby::LobbyError;
use crate::records::StorageFault;

/// Why a session does not do what its player asked.
#[derive(Clone, Debug)]
pub enum Refusal {
    /// A line that could not be read, and the question that it should have answered.
    Unreadable(ParseError, Question),
    /// A move or an answer, but not to this question.
    Untimely(Question),
    /// A move that is not legal in this position.
    Illegal(Illegal, Position),
    /// The word of a command that was wrongly used.
    Usage(&'static str),
    Setup(SetupError),
    /// The number of sticks to start with is too small or too large.
    Sticks {
        least: u64,
    },
    NoSuchLevel,
    /// `help` was asked about a word that it does not know.
    NoSuchTopic,
    /// The course has only `count` lessons.
    NoSuchLesson {
        count: usize,
    },
    /// The command needs a game that is on.
    NoGame,
    NothingToUndo,
    NothingToReview,
    NothingToRetry,
    /// `retry` names a round in which the player gave no win away.
    NoMistakeThere,
    /// The coach gives no help in an exam, or in a game between classmates.
    NoHelpNow,
    NoHelpInArena,
    /// The coach gives no help while a student lists the traps or writes their rule.
    NoHelpWithRule,
    /// A teacher has turned the coach off.
    CoachOff,
    /// A list of traps does not fit the question.
    BadList(BadList),
    /// What a student wrote holds the teacher's key.
    StrayKey,
    /// A move cannot be taken back in an exam, or against a classmate.
    NoGoingBack,
    /// A bot has asked for an unknown version of the protocol.
    NoSuchVersion,
    LessonsAreForPeople,
    /// A bot has asked for practice, or for two at one screen.
    OnlyForPeople,

    /// The command needs a server, and there is none.
    Offline,
    Lobby(LobbyError),
    NoRematchWhileAway,
    NotAtTable,
    /// The player is only watching the game.
    Watching,

    /// A line holds a login code, but does not start with `login`.
    StrayCode,
    WrongCode(NextTry),
    /// A link that works only once has been used already.
    UsedLink,
    /// Staff may not log in on a page that is inside another.
    StaffInFrame,
    WrongKey(NextTry),
    /// The time until another code or key may be tried.
    TooManyTries(Duration),
    NotTeacher,
    /// A teacher has asked for the commonest wrong answer at a step that nobody got wrong.
    NoWrongAnswer,
    /// The time given for an arena cannot be read, or is too long.
    ArenaLength,
    /// Somebody is logged in already, with this login.
    LoggedIn(Arc<str>),
    /// The session is that of this student, whose login is over, and the code is somebody else's.
    NotTheirCode(Arc<str>),
    NotLoggedIn,
    /// The player has marks that are not saved yet. Logging out would lose a guest's marks, but the
    /// server keeps trying to save a student's.
    UnsavedMarks {
        are_lost: bool,
    },
    NoRoster,
    /// The database has gone since the student logged in.
    DatabaseGone,
    /// The database could not be used to check the code.
    CannotLogIn(StorageFault),
}

/// What follows a wrong code or key.
#[derive(Clone, Copy, Debug)]
pub enum NextTry {
    /// The player has this many tries left.
    Left(u8),
    /// The player may try again after this time.
    After(Duration),
    /// The session closes.
    Never,
}

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1024;

/// Why the bytes of a line cannot be taken as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    NotText,
    TooLong,
}

/// Why a line could not be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    Line(BadLine),
    /// The line looks like no move, answer or command.
    Unknown,
    /// The line is nearly this command. The second word, if any, should follow the command, as
    /// `nim` follows `play`.
    NearMiss(&'static str, Option<&'static str>),
    /// The line has a number that is not whole, or is too large.
    Number(NumberError),
    /// The move has no amount.
    NoNumber,
    /// The move has more than one amount.
    TwoNumbers,
    /// The move names more than one heap.
    TwoHeaps,
    /// The line could mean either of these legal moves.
    Ambiguous(Move, Move),
    /// The line has the makings of a move, but also words that could change its meaning.
    Unclear,
    /// The line names a heap by a size that no heap has.
    NoSuchSize,
    /// The line says what to leave, and no legal move leaves that.
    CannotLeave,
    /// The numbers called in a counting game do not count up from this one.
    NotNext(u64),
    /// The line seems to give the last number called in a counting game. This count would reach
    /// that number.
    NotACount(u64),
    /// The line asks in other words for what this command does.
    Wish(&'static str),
    /// The line has letters that English does not.
    Keyboard,
}

impl ParseError {
    /// Returns whether a person's line with this error ends an exam. A move with an impossible
    /// number, such as `take -1`, is plainly a wrong move. Any other line may be no move at all, so
    /// the question is asked again.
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
