//! What a student can earn, and how far they are on the way.

use std::fmt;

use crate::game::VARIANTS;

/// Something that a student has achieved, and that can count towards a grade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// The student has passed the check of the lesson of this number, counted from 1.
    Lesson(usize),
    /// The student has passed the exam on the game of this name.
    Exam(&'static str),
    /// The student's own Nim program, which only staff record.
    Program,
    /// The student has shown their work to a member of staff, who records it.
    Demo,
}

impl Mark {
    /// The most lessons that a course may have.
    pub const MAX_LESSONS: usize = 9;

    /// Returns every mark that any course could have: the lessons, the exams, and then the
    /// coursework.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::MAX_LESSONS)
            .map(Self::Lesson)
            .chain(VARIANTS.iter().map(|variant| Self::Exam(variant.name)))
            .chain([Self::Program, Self::Demo])
    }

    /// Returns the mark that is written exactly like this, such as `lesson1` or `exam:nim`.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|mark| mark.to_string() == name)
    }

    /// Whether the mark is for coursework, which only staff can give. Such a mark can be late.
    /// When staff award a lesson or an exam, they excuse the student from that work, so the mark
    /// counts whatever its date.
    pub fn is_for_coursework(self) -> bool {
        matches!(self, Self::Program | Self::Demo)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lesson(number) => write!(f, "lesson{number}"),
            Self::Exam(game) => write!(f, "exam:{game}"),
            Self::Program => f.write_str("program"),
            Self::Demo => f.write_str("demo"),
        }
    }
}

/// Where to go on with a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Bookmark {
    /// The lesson's number, counted from 1.
    pub lesson: usize,
    /// How many steps are done. When all are, the check is next.
    pub step: usize,
}

/// How far a student is in the lesson that they have open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub at: Bookmark,
    /// The step that the game on the board belongs to. It equals `steps` in the check.
    pub last_begun: usize,
    /// How many steps the lesson has.
    pub steps: usize,
    /// How many games of the check were won in a row.
    pub won: usize,
    /// How many wins in a row pass the check.
    pub needed: usize,
    /// How many games of the check were lost since the lesson was started.
    pub lost: usize,
    /// Whether the heaps are to be drawn in bundles of 8, 4, 2 and 1.
    pub shows_bundles: bool,
}
