//! Why a line could not be read.

use crate::game::Move;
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
    TwoHeaps,
    /// It could mean either of these legal moves.
    Ambiguous(Move, Move),
    /// It has the makings of a move, but also words that could change its meaning.
    Unclear,
    /// It names a heap by a size that no heap has.
    NoSuchSize,
    CannotLeave,
    /// In a counting game, it calls numbers that do not count up from this one.
    NotNext(u64),
    /// In a counting game, it seems to give the last number called. This count would reach it.
    NotACount(u64),
    /// It asks in other words for what this command does.
    Wish(&'static str),
    /// It has letters that English does not.
    Keyboard,
}

impl ParseError {
    /// Whether a person's line ends an exam. A move with an impossible number, such as `take -1`,
    /// is plainly a wrong move. Any other line may be no move at all, so it is asked again.
    pub fn is_a_miss_in_exam(&self) -> bool {
        matches!(self, Self::Number(_))
    }
}
