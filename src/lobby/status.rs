//! What a session tells the lobby about its player, for the teacher's view.

use std::sync::Arc;
use std::time::Instant;

use crate::course::{Bookmark, Mark, Unsaved};
use crate::game::{Game, Move, Position, SharedName, Variant};
use crate::records::StudentKey;

/// Who is at a session, and what they are doing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Status {
    /// The student who is logged in, if one is.
    pub student: Option<Arc<Identity>>,
    /// A student whose login is over, and who has not logged out. The session's work is still
    /// theirs, but in every other way it is a guest's.
    pub former_student: Option<Arc<Identity>>,
    pub activity: Activity,
    /// The work that is not known to be on disk, or `None` if there is none.
    pub unsaved: Option<Box<Unsaved>>,
    /// How many lines in a row were not understood.
    pub misread: u8,
    pub is_bot: bool,
    pub is_teacher: bool,
}

impl Status {
    /// Returns the login of the student who is logged in, if one is.
    pub(super) fn login(&self) -> Option<&str> {
        self.student.as_ref().map(|student| &*student.login)
    }

    /// Returns the student to whom the session's work belongs, even if their login is over.
    pub fn owner_of_work(&self) -> Option<StudentKey> {
        self.student.as_ref().or(self.former_student.as_ref()).map(|student| student.key)
    }
}

/// What a session is doing, as the class list shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Activity {
    #[default]
    Nothing,
    /// A game against the computer.
    Playing(&'static Variant),
    /// A lesson, at one of its steps or at its check.
    Lesson {
        number: u8,
        /// The step, counted from 1, or `None` during the check.
        step: Option<u16>,
    },
    Exam(&'static Variant),
    Practising,
    /// A game of two people at one screen.
    Together(&'static Variant),
    Hosting,
    AtTable,
    Watching,
    Arena,
}

/// What a student has done on the way to a mark.
pub enum TryResult {
    /// The student began a lesson.
    Began,
    /// The student answered at a step, with all of this wrong. A list of traps can have several
    /// positions wrong.
    Step(Bookmark, Vec<Answer>),
    /// The student lost in a lesson's check.
    LostCheck { lesson: usize },
    /// The student failed an exam.
    FailedExam {
        game: &'static str,
        /// The position that they missed, if they missed one.
        missed: Option<Position>,
    },
    /// The student passed a try for this mark. That clears their failed tries, but does not by
    /// itself give the mark.
    Passed(Mark),
    /// The student passed, and that has given them the mark.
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
    /// The time at which the next move is due, if the game has a clock.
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

/// The kind of question that a student has before them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asked {
    CanYouWin,
    GoFirst,
    Move,
    /// Which of several positions are traps.
    Traps,
    /// The rule, in the student's own words.
    Write,
}

/// What a student answered in a lesson or an exam, and about which position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Whether they said that the mover wins.
    YesOrNo(Position, bool),
    Move(Position, Move),
    /// Whether they listed it as a trap.
    Listed(Position, bool),
}

impl Answer {
    /// Whether the answer is right. Both yes-or-no questions of a lesson ask whether the mover
    /// wins.
    pub fn is_right(&self) -> bool {
        match self {
            Self::YesOrNo(position, yes) => *yes == position.mover_wins(),
            Self::Move(position, play) => position.is_right_move(*play),
            Self::Listed(position, is_listed) => *is_listed != position.mover_wins(),
        }
    }

    /// Returns the position that the answer is about.
    pub fn position(&self) -> &Position {
        match self {
            Self::YesOrNo(position, _) | Self::Move(position, _) | Self::Listed(position, _) => {
                position
            }
        }
    }

    /// Returns a key that orders the wrong answers at one step, the smallest position first.
    pub(super) fn sort_key(&self) -> impl Ord {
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
    /// The key that tells the student from one with the same login in another term.
    pub key: StudentKey,
}
