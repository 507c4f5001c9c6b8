//! Practice: drawn positions without end, which grow with the student's level.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::check::has_heaps_of_primes;
use crate::game::{Dice, Position, Rules, Setup, Verb};

/// So many right answers in a row raise the level.
const PER_LEVEL: u32 = 2;

/// How a student stands. It is the same in every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    pub level: u8,
    pub streak: u32,
}

impl Skill {
    pub const MAX_LEVEL: u8 = 10;
    pub const AT_FIRST: Self = Self { level: 1, streak: 0 };

    /// For numbers that were stored, and so could be anything.
    pub fn new(level: u8, streak: u32) -> Self {
        Self { level: level.clamp(1, Self::MAX_LEVEL), streak }
    }

    pub fn after(self, is_right: bool) -> Self {
        let streak = self.streak.saturating_add(1);
        match is_right {
            true => Self::new(self.level + u8::from(streak.is_multiple_of(PER_LEVEL)), streak),
            false => Self::new(self.level - 1, 0),
        }
    }
}

/// A game to practise.
#[derive(Clone, Debug)]
pub struct Topic {
    pub setup: Setup,
    /// None leaves that to the level.
    pub heaps: Option<usize>,
}

impl Topic {
    /// Only the rules count, and how many numbers were given.
    pub fn of(setup: Setup) -> Self {
        Self { heaps: Some(setup.numbers.len()).filter(|&heaps| heaps > 0), setup }
    }

    /// About one in three is a trap, which is far more than chance would give.
    pub fn draw(&self, level: u8, last: Option<&Position>, dice: &mut Dice) -> Position {
        let (heaps, sizes) = self.shape(level.into());
        let is_trap = dice.random_ratio(1, 3);
        let is_new = |position: &Position| !position.is_over() && Some(position) != last;
        let has_heaps = |position: &Position| {
            position.verb() != Verb::Divide || has_heaps_of_primes(position, 2)
        };
        let wanted = |position: &Position| {
            is_new(position) && has_heaps(position) && position.mover_wins() != is_trap
        };
        let drawn = self.setup.draw(heaps, &sizes, dice, wanted);
        // In some games no position of this size is a trap.
        if is_new(&drawn) { drawn } else { self.setup.draw(heaps, &sizes, dice, is_new) }
    }

    /// How many heaps, and of what sizes.
    fn shape(&self, level: u64) -> (usize, RangeInclusive<u64>) {
        let least = match &self.setup.rules {
            Rules::Primes { .. } => return (1, 4 * level * level..=30 * level * level),
            Rules::Xor => {
                return (self.heaps.unwrap_or(3 + level as usize / 3).max(2), 1..=5 + level);
            }
            Rules::TakeAway { takes, .. } => takes.smallest(),
            Rules::Fibonacci { .. } => 1,
        };
        let usual = if self.setup.variant.several { 2 + (level as usize + 1) / 4 } else { 1 };
        match self.heaps.unwrap_or(usual) {
            1 => (1, least + 3 * level - 1..=least + 5 * level + 5),
            heaps => (heaps, least + level / 4..=least + level + 3),
        }
    }
}
