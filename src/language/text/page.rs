//! What the server says only to the page.

use super::phrase::letter;
use crate::lobby::FinalRank;

/// The goodbye for a tab whose session has gone to another.
pub const TAKEN_OVER: &str = "Another tab has taken over this session.";
/// The refusal of a move that was made on a board that has since changed.
pub const TOO_LATE: &str = "The game had moved on when that arrived, so it was not played.";

/// Returns the label of a heap's row in the coach's table. Pass `None` for the worth where it is
/// simply the heap's size.
pub fn heap_label(heap: usize, size: u64, worth: Option<u64>) -> String {
    let worth = worth.map(|worth| format!(" is worth {worth}")).unwrap_or_default();
    format!("{} = {size}{worth}", letter(heap))
}

/// Returns the label of a prime's row in the coach's table.
pub fn power_label(prime: u64, exponent: u32, worth: u64) -> String {
    format!("{prime}^{exponent} is worth {worth}")
}

/// Gives the player's result in the arena, as a headline and a line to stand under it.
pub fn final_rank(FinalRank { rank, players, score }: &FinalRank) -> String {
    if score.games == 0 {
        return "The arena is over\nYou finished no game.".into();
    }
    let won = format!("You won {} of {} games.", score.wins, score.games);
    format!("The arena is over. Your place is {rank} of {players}\n{won}")
}
