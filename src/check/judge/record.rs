//! What one game has shown.

use super::fault::{Doubt, Fault, Illegal};
use crate::check::read::Player;
use crate::check::transcript::Transcript;

#[derive(Clone, Default)]
pub struct Record {
    pub transcript: Transcript,
    /// Each move that was typed, as the pile and the number.
    pub moves: Vec<(i64, i64)>,
    /// Each with the number of turns that it took to show.
    pub faults: Vec<(Fault, usize)>,
    pub doubt: Option<Doubt>,
    pub played: Vec<i64>,
    pub refused: Vec<Illegal>,
    /// Each move of the computer, as the pile and the sticks taken.
    pub replies: Vec<(i64, i64)>,
    pub ending: Option<Ending>,
    /// Whether the program stopped, or offered another game, when the pile was empty.
    pub has_stopped: bool,
}

/// The turn in which the last stick was taken.
#[derive(Clone)]
pub struct Ending {
    pub winner: Player,
    pub is_named: bool,
    /// The lines that may name the winner in words that we do not know.
    pub unread: Vec<String>,
}

impl Record {
    /// What the computer took when it had a free choice. From 2, a clever one always takes both.
    pub fn choices(&self) -> impl Iterator<Item = i64> {
        self.replies.iter().filter(|(pile, _)| *pile >= 3).map(|&(_, taken)| taken)
    }
}
