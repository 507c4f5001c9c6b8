//! The computer's four ways to choose a move.

use std::cmp::Reverse;

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Dice, Move, Position};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Plays any legal move, each as likely as the others.
    Random,
    /// Wins in one move if it can, and otherwise plays at random.
    Easy,
    /// Plays perfectly four moves in five, and otherwise at random.
    Hard,
    /// Plays a winning move if there is one, and otherwise drags the game out.
    Perfect,
}

impl Level {
    /// The levels, from the weakest to the strongest.
    pub const ALL: [Self; 4] = [Self::Random, Self::Easy, Self::Hard, Self::Perfect];

    /// Returns the word that is typed and shown for the level.
    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    /// Returns the level with that name, in upper or lower case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    /// Chooses a legal move, or returns `None` if the game is over. The position must be playable.
    pub fn choose(self, position: &Position, dice: &mut Dice) -> Option<Move> {
        match self {
            Self::Easy => win_in_one(position).or_else(|| any_move(position, dice)),
            Self::Hard if dice.random_ratio(4, 5) => best_move(position, dice),
            Self::Random | Self::Hard => any_move(position, dice),
            Self::Perfect => best_move(position, dice),
        }
    }
}

/// Draws one of the legal moves, without listing them all.
fn any_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let move_ranges = position.move_ranges();
    let count = move_ranges.iter().map(|range| range.len()).sum();
    if count == 0 {
        return None;
    }

    let mut pick = dice.random_range(0..count);
    for range in move_ranges {
        if pick < range.len() {
            return Some(Move { heap: range.heap, amount: range.amounts.start() + pick });
        }
        pick -= range.len();
    }
    None
}

/// Finds a move that wins at once. Where the last move loses, that is a move that leaves nothing
/// but last moves.
fn win_in_one(position: &Position) -> Option<Move> {
    position.winning_moves().find(|&play| {
        let next = position.after(play);
        next.moves().all(|reply| next.after(reply).is_over())
    })
}

/// Draws one of the winning moves. In a lost position, it returns the slowest move.
fn best_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let winning: Vec<Move> = position.winning_moves().collect();
    winning.choose(dice).copied().or_else(|| slowest_move(position))
}

/// Returns the move that takes the least from the largest heap, and that does not end the game if
/// another move would not. The longer the game, the more room the other side has for a slip.
fn slowest_move(position: &Position) -> Option<Move> {
    let smallest = position
        .move_ranges()
        .into_iter()
        .map(|range| Move { heap: range.heap, amount: *range.amounts.start() });
    smallest.min_by_key(|&play| {
        (position.after(play).is_over(), play.amount, Reverse(position.heaps()[play.heap]))
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::SeedableRng;

    use super::*;
    use crate::game::{Setup, VARIANTS};

    /// Counts how often, in a thousand choices, the level leaves each position.
    fn choices(level: Level, notation: &str) -> BTreeMap<Vec<u64>, u32> {
        let mut dice = Dice::seed_from_u64(1);
        let position = notation.parse::<Setup>().unwrap().start(&mut dice);
        let mut counts = BTreeMap::new();
        for _ in 0..1000 {
            let play = level.choose(&position, &mut dice).unwrap();
            *counts.entry(position.after(play).heaps().to_vec()).or_default() += 1;
        }
        counts
    }

    /// Returns the counts of a level that leaves those heaps every time.
    fn always(heaps: &[u64]) -> BTreeMap<Vec<u64>, u32> {
        [(heaps.to_vec(), 1000)].into()
    }

    #[test]
    fn random_is_uniform_over_moves_and_not_over_heaps() {
        let counts = choices(Level::Random, "nim 1 4");
        assert!(counts.len() == 5 && counts.values().all(|n| (160..240).contains(n)), "{counts:?}");
    }

    #[test]
    fn easy_sees_a_win_in_one_and_no_further() {
        assert_eq!(choices(Level::Easy, "classic 2"), always(&[0]));
        assert_eq!(choices(Level::Easy, "baskin 4"), always(&[1]));
        assert_eq!(choices(Level::Easy, "classic 4").len(), 2);
    }

    #[test]
    fn hard_is_perfect_four_moves_in_five() {
        let right = choices(Level::Hard, "nim 1000")[&vec![0]];
        assert!((760..840).contains(&right), "{right}");
    }

    #[test]
    fn perfect_drags_a_lost_game_out() {
        assert_eq!(choices(Level::Perfect, "nim 1 4 5"), always(&[1, 4, 4]));
        assert_eq!(choices(Level::Perfect, "xor 1 2 2"), always(&[1, 2]));
    }

    #[test]
    fn perfect_never_loses_a_won_position() {
        let mut dice = Dice::seed_from_u64(2);
        let changed =
            ["nim take 2,5,7 misere", "nim take 1-3 misere", "primes misere", "triple times 7"];
        for notation in VARIANTS.iter().map(|variant| variant.name).chain(changed) {
            let setup: Setup = notation.parse().unwrap();
            for rival in Level::ALL.repeat(20) {
                let heaps = if setup.variant.allows_several_heaps { 4 } else { 1 };
                let mut position = setup.draw(heaps, &(1..=40), &mut dice, Position::mover_wins);
                let mut moves = 0;
                while let Some(play) =
                    [Level::Perfect, rival][moves % 2].choose(&position, &mut dice)
                {
                    assert!(position.moves().any(|legal| legal == play));
                    position.apply(play);
                    moves += 1;
                }
                assert_eq!(position.mover_wins(), moves % 2 == 0, "{notation}");
            }
        }
    }
}
