//! What a session tells the lobby about its player, for the teacher's view.

use std::sync::Arc;
use std::time::Instant;

use crate::course::{Bookmark, Mark, Unsaved};
use crate::game::{Game, Move, Position, SharedName, Variant};
use crate::records::StudentKey;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub student: Option<Arc<Identity>>,
    /// A student whose login is over, and who has not logged out. The session's work is still theirs,
    /// but in every other way it is a guest's.
    pub former_student: Option<Arc<Identity>>,
    pub activity: Activity,
    /// None if there is nothing.
    pub unsaved: Option<Box<Unsaved>>,
    /// How many lines in a row were not understood.
    pub misread: u8,
    pub is_bot: bool,
    pub is_teacher: bool,
}

impl Status {
    /// Returns the student to whom the session's work belongs, even if their login is over.
    pub fn owner_of_work(&self) -> Option<StudentKey> {
        self.student.as_ref().or(self.former_student.as_ref()).map(|student| student.key)
    }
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
    Practising,
    /// Two at one screen.
    Together(&'static Variant),
    Hosting,
    AtTable,
    Watching,
    Arena,
}

/// What a student has done on the way to a mark.
pub enum TryResult {
    /// A lesson.
    Began,
    /// With all that was wrong in the answer. A list of traps can have several positions wrong.
    Step(Bookmark, Vec<Answer>),
    LostCheck {
        lesson: usize,
    },
    /// With the position that was missed, if one was.
    FailedExam {
        game: &'static str,
        missed: Option<Position>,
    },
    Passed(Mark),
    /// The same, where the pass gives the mark.
    Earned(Mark),
}

/// What a student has before them, for a teacher who watches.
#[derive(Debug)]
pub struct StudentScreen {
    pub name: SharedName,
    pub student: Option<Arc<Identity>>,
    pub is_away: bool,
    pub activity: Activity,
    pub game: Option<Game>,
    pub deadline: Option<Instant>,
    /// The position that they are asked about.
    pub position: Option<Position>,
    pub prompt: Option<Prompt>,
    pub last_answer: Option<Answer>,
}

/// What a lesson or an exam wants of the student now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prompt {
    /// The words of the lesson's step.
    pub prose: Option<Arc<str>>,
    pub asked: Asked,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    CanYouWin,
    GoFirst,
    Move,
    Traps,
    Write,
}

/// What a student answered in a lesson or an exam, and about which position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    YesOrNo(Position, bool),
    Move(Position, Move),
    /// Whether they listed it as a trap.
    Listed(Position, bool),
}

impl Answer {
    /// Both questions of a lesson ask whether the mover wins.
    pub fn is_right(&self) -> bool {
        match self {
            Self::YesOrNo(position, yes) => *yes == position.mover_wins(),
            Self::Move(position, play) => position.is_right_move(*play),
            Self::Listed(position, is_listed) => *is_listed != position.mover_wins(),
        }
    }

    pub fn position(&self) -> &Position {
        let (Self::YesOrNo(position, _) | Self::Move(position, _) | Self::Listed(position, _)) =
            self;
        position
    }

    /// Orders the wrong answers at one step, the smallest position first.
    pub(super) fn order(&self) -> impl Ord {
        let play =
            if let Self::Move(_, play) = self { Some((play.heap, play.amount)) } else { None };
        (self.position().heaps(), play)
    }
}

/// Who a person is on the roster. Only teachers are ever shown this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Identity {
    pub login: Arc<str>,
    pub name: String,
    pub sections: Vec<String>,
    /// It tells them from a namesake in another term.
    pub key: StudentKey,
}
