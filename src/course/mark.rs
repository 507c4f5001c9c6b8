//! What a student can earn.

use std::fmt;

use crate::game::VARIANTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Lesson(usize),
    /// Of the game with this name.
    Exam(&'static str),
}

impl Mark {
    pub const MAX_LESSONS: usize = 9;

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::MAX_LESSONS)
            .map(Self::Lesson)
            .chain(VARIANTS.iter().map(|variant| Self::Exam(variant.name)))
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|mark| mark.to_string() == name)
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Lesson(number) => write!(f, "lesson{number}"),
            Self::Exam(game) => write!(f, "exam:{game}"),
        }
    }
}
