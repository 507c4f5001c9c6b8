//! The computer's four ways to choose a move.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::{Dice, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Random,
    Easy,
    Hard,
    Perfect,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Random, Self::Easy, Self::Hard, Self::Perfect];

    pub fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    /// A legal move, unless the game is over. The position must be playable.
    pub fn choose(self, position: &Position, dice: &mut Dice) -> Option<Move> {
        match self {
            Self::Easy => win_in_one(position).or_else(|| any_move(position, dice)),
            Self::Hard if dice.random_ratio(4, 5) => best_move(position, dice),
            Self::Random | Self::Hard => any_move(position, dice),
            Self::Perfect => best_move(position, dice),
        }
    }
}

fn any_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let move_ranges = position.move_ranges();
    let count = move_ranges.iter().map(|range| range.len()).sum();
    let mut pick = (count > 0).then(|| dice.random_range(0..count))?;
    for range in move_ranges {
        if pick < range.len() {
            return Some(Move { heap: range.heap, amount: range.amounts.start() + pick });
        }
        pick -= range.len();
    }
    None
}

/// Where the last move loses, a win in one is a move that leaves nothing but last moves.
fn win_in_one(position: &Position) -> Option<Move> {
    position.winning_moves().find(|&play| {
        let next = position.after(play);
        next.moves().all(|reply| next.after(reply).is_over())
    })
}

fn best_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    let winning: Vec<Move> = position.winning_moves().collect();
    winning.choose(dice).copied().or_else(|| slowest_move(position))
}

/// The least from the largest heap, and not the end: the longer the game, the more room for a slip.
fn slowest_move(position: &Position) -> Option<Move> {
    let smallest = position
        .move_ranges()
        .into_iter()
        .map(|range| Move { heap: range.heap, amount: *range.amounts.start() });
    smallest.min_by_key(|&play| {
        (position.after(play).is_over(), play.amount, !position.heaps()[play.heap])
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use rand::SeedableRng;

    use super::*;
    use crate::game::{Setup, VARIANTS};

    /// How often in a thousand each position is left.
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
                let heaps = if setup.variant.several { 4 } else { 1 };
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
