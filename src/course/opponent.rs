//! The computer as it plays in lessons.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;

use crate::game::{Dice, Move, MoveRange, Position};

/// How many of the smallest moves on each heap a losing computer chooses from. It takes little, so
/// that the student has many moves to find.
const SMALL_TAKES: usize = 3;

/// Chooses the computer's move, or returns `None` if there is no move. The computer never misses a
/// win. When it is losing it varies its moves, so that no habit answers them.
pub fn choose_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let winning: Vec<Move> = position.winning_moves().collect();
    if let Some(&play) = winning.choose(dice) {
        return Some(play);
    }

    let mut small = Vec::new();
    for MoveRange { heap, amounts } in position.move_ranges() {
        small.extend(amounts.take(SMALL_TAKES).map(|amount| Move { heap, amount }));
    }
    let hardest = small.iter().map(|&play| difficulty(&position.after(play))).max()?;
    small.retain(|&play| difficulty(&position.after(play)) == hardest);
    small.choose(dice).copied()
}

/// How hard a position is for the student to answer. An earlier field counts for more.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Difficulty {
    has_move: bool,
    /// How many different sizes the heaps have, apart from 0. An empty heap, or two equal ones,
    /// would make the student's answer obvious.
    sizes: usize,
}

fn difficulty(position: &Position) -> Difficulty {
    let sizes: BTreeSet<_> = position.heaps().iter().filter(|&&heap| heap > 0).collect();
    Difficulty { has_move: !position.is_over(), sizes: sizes.len() }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::Setup;

    /// Returns, in order, the heaps that the computer's first move leaves in 200 tries.
    fn leaves(game: &str) -> Vec<Vec<u64>> {
        let mut dice = Dice::seed_from_u64(1);
        let position = game.parse::<Setup>().unwrap().start(&mut dice);
        let left = |_| position.after(choose_move(&position, &mut dice).unwrap()).heaps().to_vec();
        let different: BTreeSet<_> = (0..200).map(left).collect();
        different.into_iter().collect()
    }

    #[test]
    fn the_computer_takes_a_win_and_otherwise_varies_without_making_it_easy() {
        assert_eq!(leaves("classic 11"), [[9]]);
        assert_eq!(leaves("classic 12"), [[10], [11]]);
        assert_eq!(leaves("nim 3 3"), [[1, 3], [2, 3], [3, 1], [3, 2]]);
        assert_eq!(leaves("nim 1 4 5"), [[1, 2, 5], [1, 3, 5], [1, 4, 2], [1, 4, 3]]);
    }
}
