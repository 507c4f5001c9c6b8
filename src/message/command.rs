//! What a player asks for.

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

/// What a player asks a session to do, by a line or by a button.
#[derive(Clone, Debug)]
pub enum Command {
    /// An empty line.
    Blank,
    /// A move that has not been checked yet, or the number of sticks to start with.
    Move(Attempt),
    /// A yes (`true`) or a no.
    Answer(bool),
    /// The heaps of each position that the student takes for a trap, one after the other.
    Traps(Vec<u64>),
    /// The rule in the student's own words, or `None` if they skip the step.
    Write(Option<Arc<str>>),
    /// Answers a puzzle by saying that no move wins.
    IsTrap,
    /// A line that is neither a command nor a move.
    Unreadable(ParseError),
    /// A command that was wrongly used.
    Invalid(Refusal),

    /// Lists the few commands that fit what the player is doing.
    Help,
    HelpAll,
    /// Asks about one command, or one of the coach's words.
    HelpOn(&'static str),
    Rules,
    Games,
    Quit,
    Play(Setup),
    /// Starts a game for two at one screen.
    Together(Option<Setup>),
    Practice(Option<Setup>),
    /// Sets how well the computer plays, or asks for the level if none is given.
    Level(Option<Level>),
    Hint,
    Why,
    /// Asks which of the legal moves win.
    Moves,
    Solve(Setup),
    Undo,
    Resign,
    Review,
    /// Goes back to the mistake in this round, or to the first mistake if no round is given.
    Retry(Option<usize>),
    /// Starts the lesson of this number from its first step.
    Lesson(usize),
    /// Goes on at the furthest step of this lesson, or of the last one that was worked on.
    ContinueLesson(Option<usize>),
    /// Sets the player's name, or asks for it if none is given.
    Name(Option<Name>),
    /// Lists the open tables and the games in play.
    Who,
    /// Opens a table, whose other seat may be kept for one classmate.
    Host {
        game: Option<Setup>,
        kept_for: Option<Name>,
    },
    /// Sits down at this host's table, or else at the one that has waited longest.
    Join(Option<Name>),
    /// Watches the player with this name. A teacher may also give a login.
    Watch(String),
    /// Takes the win from an opponent who is away.
    Claim,
    Leave,
    /// Switches the connection to the bot protocol.
    Bot,
    /// Asks how to check one's own program.
    Check,
    /// A relay of this version wants its program judged.
    Relay(u64),
    Exam(Setup),
    Login(CodeHash),
    Logout,
    Marks,
    /// Joins the arena.
    Arena,
    Standings,
    BecomeTeacher(TeacherKey),
    Teacher(TeacherCommand),
    Page(PageCommand),
}

/// A command that only the page can send. No typed line stands for one.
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
    /// Says whether the marks of a guest in another tab belong to the student who has logged in.
    Adopt(bool),
    /// Reads the student's record again, as a TA or another tab may have added to it. For a guest
    /// it finds out whether there is a roster.
    Refresh,
    /// The page was logged in with this code when the server stopped.
    LogInAgain(CodeHash),
    /// The page was at this step when the server stopped.
    ReopenLesson(Bookmark),
}

/// A command that only a teacher may give.
#[derive(Clone, Debug)]
pub enum TeacherCommand {
    /// Lists the students, and what each is doing.
    Class,
    /// Lists how many students got each step of the lessons wrong.
    Steps,
    /// Sets up the position of the commonest wrong answer at this step, for two at one screen.
    Board(Bookmark),
    /// Lists the rules that students have written in their own words.
    Answers,
    /// Puts the answers with these numbers on the projector, in place of any that are there.
    Show(Vec<u64>),
    /// Turns the coach on (`true`) or off for everybody but teachers.
    Coach(bool),
    /// Closes the sessions of the player with this name or login.
    Kick(String),
    /// Takes this name from whoever has it, and lets nobody choose it again.
    Bar(Name),
    StartArena {
        game: Option<Setup>,
        length: Option<Duration>,
    },
    /// Ends the arena's time. If the time is up already and `may_cancel` is set, this cancels the
    /// games that are still on.
    StopArena {
        may_cancel: bool,
    },
}

/// The secret that makes a session a teacher's.
///
/// Only a hash is kept, so the key cannot reach a log, and the time that a comparison takes gives
/// nothing away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeacherKey {
    /// The hash of the key, without any spaces at its ends.
    hash: [u8; 32],
    /// The hash of only the key's letters and digits, in lower case.
    letters_hash: [u8; 32],
    /// How many bytes those letters and digits take.
    letters_length: usize,
}

impl TeacherKey {
    /// Returns whether the text has a length that a key may have.
    pub fn has_valid_length(text: &str) -> bool {
        (12..=200).contains(&text.trim().chars().count())
    }

    /// Hashes the text as a key.
    pub fn from_text(text: &str) -> Self {
        let letters = words(text).concat();
        Self {
            hash: Sha256::digest(text.trim()).into(),
            letters_hash: Sha256::digest(&letters).into(),
            letters_length: letters.len(),
        }
    }

    /// Returns whether the key begins at any word of the text, whatever its case and punctuation.
    /// The key `blue-horse-42` appears in `it is Blue Horse 42!`, but not in `skyblue horse 42`.
    pub fn appears_in(self, text: &str) -> bool {
        // A key of nothing but punctuation would otherwise appear at every word.
        if self.letters_length == 0 {
            return false;
        }
        let words = words(text);
        let letters = words.concat();

        let mut start = 0;
        for word in &words {
            if let Some(run) = letters.get(start..start + self.letters_length)
                && Sha256::digest(run) == self.letters_hash
            {
                return true;
            }
            start += word.len();
        }
        false
    }
}
