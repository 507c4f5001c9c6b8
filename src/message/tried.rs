//! A student's try at a mark, for their history.

use crate::course::{Mark, Miss};
use crate::game::{Game, Position, Side};
use crate::records::Kind;

pub struct Tried {
    pub kind: Kind,
    pub mark: Mark,
    pub detail: TryDetail,
}

pub enum TryDetail {
    /// A finished game of a lesson's check, and which of how many it was.
    Game { game: Game, side: Side, number: usize, needed: usize },
    /// The position stands only for its rules.
    Exam { rules: Position, right: usize, total: usize, miss: Option<Miss>, earns_mark: bool },
}
