//! What a player asks for.

use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{ParseError, Refusal};
use crate::game::{Attempt, Level, Setup};
use crate::lobby::Name;
use crate::records::CodeHash;

/// The only version of the bot protocol.
pub const BOT_VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub enum Command {
    Blank,
    Move(Attempt),
    Answer(bool),
    /// Neither a command nor a move.
    Unreadable(ParseError),
    /// A command, wrongly used.
    Invalid(Refusal),

    Help(Option<&'static str>),
    Rules,
    Games,
    Quit,
    Play(Setup),
    Level(Option<Level>),
    Hint,
    Why,
    Moves,
    Solve(Setup),
    Undo,
    Resign,
    Review,
    Retry,
    Lesson(Option<usize>),
    Name(Option<Name>),
    Who,
    Host {
        game: Option<Setup>,
        kept_for: Option<Name>,
    },
    Join(Option<Name>),
    Watch(Name),
    Leave,
    Bot,
    Exam(Setup),
    Login(CodeHash),
    Logout,
    Marks,
    Arena,
    Standings,
    BecomeTeacher(TeacherKey),
    Teacher(TeacherCommand),
}

/// What only a teacher may ask for.
#[derive(Clone, Debug)]
pub enum TeacherCommand {
    Class,
    Kick(Name),
    StartArena { game: Option<Setup>, length: Option<Duration> },
    StopArena,
}

/// What makes a session a teacher's.
///
/// Only a hash is kept, so the key cannot reach a log, and the time that a comparison takes gives
/// nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeacherKey([u8; 32]);

impl TeacherKey {
    pub fn of(text: &str) -> Self {
        Self(Sha256::digest(text.trim()).into())
    }
}
