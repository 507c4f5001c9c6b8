//! The computer as it plays in lessons.

use crate::game::{Dice, Level, Move, Position};

/// It never misses a win.
pub fn choose_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    Level::Perfect.choose(position, dice)
}
