//! What one game has shown.

use super::doubt::Doubt;
use super::fault::{Fault, Illegal};
use crate::check::read::Player;
use crate::check::transcript::Transcript;

/// A game, and what its referee found. The lists of what was played, refused and replied hold only
/// what the referee's count confirmed.
#[derive(Clone, Default)]
pub struct Record {
    pub transcript: Transcript,
    /// The moves that were typed, legal or not.
    pub moves: Vec<TypedMove>,
    pub findings: Vec<Finding>,
    pub doubts: Vec<GameDoubt>,
    /// Whether the program was seen to play with the pile that we think it began with.
    pub is_start_confirmed: bool,
    /// Whether an illegal move was typed, which may be the cause of whatever came later.
    pub has_illegal_move: bool,
    /// The numbers of the turns in which no pile bore out the move that was told for the computer.
    pub unchecked_turns: Vec<usize>,
    /// The legal takes that the program played for the person.
    pub played: Vec<i64>,
    /// The illegal moves that the program refused.
    pub refused: Vec<Illegal>,
    /// The shapes of the lines with which the program refused illegal moves.
    pub refusal_lines: Vec<String>,
    /// The computer's moves.
    pub replies: Vec<Reply>,
    /// How the game ended, if the referee followed it to the last stick.
    pub ending: Option<Ending>,
    /// Whether the program stopped, or offered another game, when the pile was empty.
    pub has_stopped: bool,
}

impl Record {
    /// Whether the piles that the program shows and the moves that it tells disagreed in this game.
    pub fn has_diverged(&self) -> bool {
        self.doubts.iter().any(|raised| raised.doubt == Doubt::Diverged)
    }
}

/// A move that was typed for the person.
#[derive(Clone, Copy)]
pub struct TypedMove {
    /// The referee's count before the move.
    pub pile: i64,
    pub typed: i64,
}

/// A doubt that came up in one game.
#[derive(Clone, Copy)]
pub struct GameDoubt {
    pub doubt: Doubt,
    /// How many turns it took to show.
    pub turns: usize,
}

/// A fault as one game shows it. Other games can still explain it away.
#[derive(Clone)]
pub struct Finding {
    pub fault: Fault,
    /// How many turns it took to show.
    pub turns: usize,
    pub proviso: Proviso,
}

/// What the other games must show for a finding to stand as it is. `weighing.rs` decides that.
#[derive(Clone)]
pub enum Proviso {
    /// The finding needs no other game.
    None,
    /// The game went wrong in this way after a refusal. The refusal is to blame only if the same
    /// does not go wrong in games of legal moves alone.
    NotWithoutRefusal(Fault),
    /// The computer named too large a move, but lines of these shapes could hold a correction. They
    /// hold none if the program also prints them when a game ends with a legal move.
    UsualEnding(Vec<String>),
    /// A legal move got only unread lines of these shapes. They refuse it only if the program also
    /// refuses illegal moves with them.
    KnownRefusal(Vec<String>),
    /// The piles suggest that this take was refused. If some game played it, the computer's move
    /// may just be told wrongly.
    NeverPlayed(i64),
    /// The program showed another pile than the start that was typed. If some game ended just as
    /// the moves say, counted from that start, then only the number that it shows is wrong.
    NotPlayedAsTyped,
    /// The result's lines name the true winner too, so they may have been misread. They must be
    /// compared with those of a game that the other player won.
    ReadInContrast,
    /// The game ended early in the computer's turn, so the computer may have taken all that was
    /// left without a word. It did if the program never shows that last move.
    LastMoveIsShown,
}

/// One move of the computer.
#[derive(Clone, Copy)]
pub struct Reply {
    /// The pile that the computer faced.
    pub pile: i64,
    pub taken: i64,
    /// The second that the clock showed when the turn was complete.
    pub second: u64,
}

/// The turn in which the last stick was taken.
#[derive(Clone)]
pub struct Ending {
    pub last_taker: Player,
    /// Whether the computer took the last stick without saying so or showing the pile.
    pub is_move_hidden: bool,
    /// Whether the program said who won, rightly or not.
    pub has_result: bool,
    /// The shapes of the turn's new lines.
    pub new_lines: Vec<String>,
    /// The shapes of the lines that give the result.
    pub result_lines: Vec<String>,
    /// The lines that may name the winner in words that we do not know.
    pub unread: Vec<String>,
}
