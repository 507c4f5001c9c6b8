//! What a student can earn, and how far they are on the way.

use std::fmt;

use crate::game::VARIANTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    Lesson(usize),
    /// Of the game with this name.
    Exam(&'static str),
    /// The student's own Nim program, which only staff record.
    Program,
    /// Shown to a member of staff, who records it.
    Demo,
}

impl Mark {
    pub const MAX_LESSONS: usize = 9;

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::MAX_LESSONS)
            .map(Self::Lesson)
            .chain(VARIANTS.iter().map(|variant| Self::Exam(variant.name)))
            .chain([Self::Program, Self::Demo])
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|mark| mark.to_string() == name)
    }

    /// Whether only staff can give it. Such a mark can be late, while an awarded lesson or exam
    /// excuses the student from it, and so counts whatever the date.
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
    /// Lessons count from 1.
    pub lesson: usize,
    /// How many steps are done. When all are, the check is next.
    pub step: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub at: Bookmark,
    /// The step that the game on the board belongs to.
    pub last_begun: usize,
    pub steps: usize,
    /// The games of the check that were won in a row, and how many pass it.
    pub won: usize,
    pub needed: usize,
    /// The games of the check that were lost since the lesson was started.
    pub lost: usize,
    /// Whether the heaps are to be drawn in bundles of 8, 4, 2 and 1.
    pub shows_bundles: bool,
}
