//! What a session tells the lobby about its player, for the teacher's view.

use std::sync::Arc;

use crate::course::Mark;
use crate::game::{Game, Position, Variant};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub student: Option<Arc<Identity>>,
    pub activity: Activity,
    pub marks: Vec<Mark>,
    /// How many lines in a row were not understood.
    pub misread: u8,
    pub is_bot: bool,
    pub is_teacher: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Nothing,
    /// Against the computer.
    Playing(&'static Variant),
    /// Steps count from 1, and None is the check.
    Lesson {
        number: u8,
        step: Option<u16>,
    },
    Exam(&'static Variant),
    Hosting,
    AtTable,
    Watching,
    Arena,
}

/// A try at something that earns a mark.
pub enum TryResult {
    LostCheck {
        lesson: usize,
    },
    /// With the position that was missed, if one was.
    FailedExam {
        game: &'static str,
        missed: Option<Position>,
    },
    Passed(Mark),
}

/// What a student has before them, for a teacher who watches.
pub struct StudentScreen {
    pub activity: Activity,
    pub game: Option<Game>,
    /// The position that they are asked about.
    pub position: Option<Position>,
}

/// Who a person is on the roster. Only teachers are ever shown this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    /// Scores and tries go by this, so that they outlast a new code.
    pub login: Arc<str>,
    pub name: String,
    pub section: String,
    /// Of the code that they logged in with.
    pub code_hash: [u8; 32],
}
