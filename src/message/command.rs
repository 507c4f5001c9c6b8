//! What a player asks for.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use sha2::{Digest, Sha256};

use super::{ParseError, Refusal};
use crate::course::{Bookmark, Mark, Skill};
use crate::game::{Attempt, Level, Setup};
use crate::lobby::{Name, SessionId};
use crate::records::{CodeHash, words};

/// The only version of the bot protocol.
pub const BOT_VERSION: u64 = 1;

#[derive(Clone, Debug)]
pub enum Command {
    Blank,
    Move(Attempt),
    Answer(bool),
    /// The heaps of each position that the student takes for a trap, one after the other.
    Traps(Vec<u64>),
    /// The rule in their own words. None skips it.
    Write(Option<Arc<str>>),
    /// In practice: no move wins.
    IsTrap,
    /// Neither a command nor a move.
    Unreadable(ParseError),
    /// A command, wrongly used.
    Invalid(Refusal),

    Help,
    HelpAll,
    /// Asks about one command, or one of the coach's words.
    HelpOn(&'static str),
    Rules,
    Games,
    Quit,
    Play(Setup),
    Together(Option<Setup>),
    Practice(Option<Setup>),
    Level(Option<Level>),
    Hint,
    Why,
    Moves,
    Solve(Setup),
    Undo,
    Resign,
    Review,
    /// At the mistake in this round, or else the first.
    Retry(Option<usize>),
    /// From its first step.
    Lesson(usize),
    /// At the furthest step of this lesson, or of the last that was worked on.
    ContinueLesson(Option<usize>),
    Name(Option<Name>),
    Who,
    Host {
        game: Option<Setup>,
        kept_for: Option<Name>,
    },
    Join(Option<Name>),
    /// A name, or from a teacher also a login.
    Watch(String),
    Claim,
    Leave,
    Bot,
    /// Asks how to check one's own program.
    Check,
    /// A relay of this version wants its program judged.
    Relay(u64),
    Exam(Setup),
    Login(CodeHash),
    Logout,
    Marks,
    Arena,
    Standings,
    BecomeTeacher(TeacherKey),
    Teacher(TeacherCommand),
    Page(PageCommand),
}

/// What no line can ask for.
#[derive(Clone, Debug)]
pub enum PageCommand {
    /// What the browser says that its guest did on earlier visits.
    Remember { marks: Vec<Mark>, bookmarks: Vec<Bookmark>, skill: Option<Skill> },
    /// A new tab goes on as this guest, so somebody else may be at the keyboard now.
    Inherit,
    /// The page is inside another, which could trick staff into pressing its buttons.
    Framed,
    /// The sessions of the browser's other tabs, whose guests may be the student who has logged in.
    OfferOtherTabs(Vec<SessionId>),
    /// Whether such a guest's marks are those of the student who has since logged in.
    Adopt(bool),
    /// Reads the student's record again, as a TA or another tab may have added to it. For a guest
    /// it finds out whether there is a roster.
    Refresh,
    /// The page was logged in with this code when the server stopped.
    LogInAgain(CodeHash),
    /// The page was at this step when the server stopped.
    ReopenLesson(Bookmark),
}

/// What only a teacher may ask for.
#[derive(Clone, Debug)]
pub enum TeacherCommand {
    Class,
    Steps,
    /// Sets up the position of the commonest wrong answer at this step, for two at one screen.
    Board(Bookmark),
    Answers,
    /// The numbers of the answers for the projector.
    Show(Vec<u64>),
    Coach(bool),
    /// A name or a login.
    Kick(String),
    Bar(Name),
    StartArena {
        game: Option<Setup>,
        length: Option<Duration>,
    },
    /// Once the time is up, this can cancel the games that are still on.
    StopArena {
        may_cancel: bool,
    },
}

/// What makes a session a teacher's.
///
/// Only a hash is kept, so the key cannot reach a log, and the time that a comparison takes gives
/// nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeacherKey {
    hash: [u8; 32],
    /// The same for its letters and digits in lower case, and how many bytes those are.
    letters: ([u8; 32], usize),
}

impl TeacherKey {
    /// Whether a key may be as long as this.
    pub fn fits(text: &str) -> bool {
        (12..=200).contains(&text.trim().chars().count())
    }

    pub fn of(text: &str) -> Self {
        let letters = words(text).concat();
        Self {
            hash: Sha256::digest(text.trim()).into(),
            letters: (Sha256::digest(&letters).into(), letters.len()),
        }
    }

    /// Whether it stands at the start of a word of the text, whatever its case and punctuation.
    pub fn appears_in(self, text: &str) -> bool {
        let (words, (hash, length)) = (words(text), self.letters);
        let starts = words.iter().scan(0, |end, word| Some(mem::replace(end, *end + word.len())));
        let letters = words.concat();
        let mut runs = starts.filter_map(|at| letters.get(at..at + length));
        length > 0 && runs.any(|run| Sha256::digest(run) == hash)
    }
}
