//! Why a line could not be read.

use crate::game::number::NumberError;

/// The longest line, in bytes.
pub const MAX_LINE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BadLine {
    NotText,
    TooLong,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParseError {
    Line(BadLine),
    Unknown,
    /// A word that is nearly this command, or that could follow it.
    NearMiss(&'static str, Option<&'static str>),
    Number(NumberError),
    NoNumber,
    TwoNumbers,
}

impl ParseError {
    /// Whether a person's line counts as a wrong answer, and not as a slip to be asked again.
    pub fn is_a_miss_in_exam(&self) -> bool {
        !matches!(self, Self::NearMiss(..))
    }
}
