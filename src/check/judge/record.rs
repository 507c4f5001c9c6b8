//! What one game has shown.

use super::doubt::Doubt;
use super::fault::{Fault, Illegal};
use crate::check::read::Player;
use crate::check::transcript::Transcript;

/// A game, and what its referee found. Only what the referee's count confirmed is in the lists.
#[derive(Clone, Default)]
pub struct Record {
    pub transcript: Transcript,
    /// Each move that was typed, as the pile and the number.
    pub moves: Vec<(i64, i64)>,
    pub findings: Vec<Finding>,
    /// Each with the number of turns that it took to show.
    pub doubts: Vec<(Doubt, usize)>,
    /// Whether the program was seen to play with the pile that we think it began with.
    pub is_start_confirmed: bool,
    /// Whether an illegal move was typed, which may be the cause of whatever came later.
    pub has_illegal_move: bool,
    /// The numbers of the turns in which no pile bore out the move that was told for the computer.
    pub unchecked_turns: Vec<usize>,
    pub played: Vec<i64>,
    pub refused: Vec<Illegal>,
    /// The shapes of the lines with which it refused those.
    pub refusal_lines: Vec<String>,
    pub replies: Vec<Reply>,
    pub ending: Option<Ending>,
    /// Whether the program stopped, or offered another game, when the pile was empty.
    pub has_stopped: bool,
}

/// A fault as one game shows it. Other games can still explain it away.
#[derive(Clone)]
pub struct Finding {
    pub fault: Fault,
    /// How many turns it took to show.
    pub turns: usize,
    pub proviso: Proviso,
}

/// What the other games must show for a finding to stand.
#[derive(Clone)]
pub enum Proviso {
    None,
    /// It followed a refusal, and the same must not go wrong in games of legal moves alone.
    NotWithoutRefusal(Fault),
    /// These lines could hold a correction, unless the program also prints them after legal moves.
    UsualEnding(Vec<String>),
    /// These lines must be those with which the program refuses illegal moves.
    KnownRefusal(Vec<String>),
    /// That take must not have been played in any game, or the computer's move may be told wrongly.
    NeverPlayed(i64),
    /// No game may have ended just as the moves say, counted from the start that was typed.
    NotPlayedAsTyped,
    /// The result's lines name the true winner too, so they may have been misread.
    ReadInContrast,
    /// The computer was called the winner, so it may have taken all that was left without a word.
    LastMoveIsShown,
}

/// One move of the computer.
#[derive(Clone, Copy)]
pub struct Reply {
    pub pile: i64,
    pub taken: i64,
    /// What the clock showed.
    pub second: u64,
}

/// The turn in which the last stick was taken.
#[derive(Clone)]
pub struct Ending {
    pub last_taker: Player,
    /// Whether the computer took it without saying so or showing the pile.
    pub is_move_hidden: bool,
    /// Whether the program said who won, rightly or not.
    pub has_result: bool,
    /// The shapes of the lines that came only now, and of those among them that give the result.
    pub new_lines: Vec<String>,
    pub result_lines: Vec<String>,
    /// The lines that may name the winner in words that we do not know.
    pub unread: Vec<String>,
}
