//! Practice: drawn positions without end, which grow with the student's level.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::check::has_small_factors;
use crate::game::{Dice, Position, Rules, Setup, Verb};

/// How many right answers in a row raise the level. One alone could be a lucky guess.
const PER_LEVEL: u32 = 2;
/// The fewest prime factors in a position, in a game of dividing.
const MIN_FACTORS: u32 = 2;

/// How well a student does in practice. One skill serves for every game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Skill {
    /// The level, from 1 to [`Self::MAX_LEVEL`], which sets the size of the positions.
    pub level: u8,
    /// How many answers in a row were right.
    pub streak: u32,
}

impl Skill {
    /// The highest level.
    pub const MAX_LEVEL: u8 = 10;
    /// The skill of a student who has not practised yet.
    pub const AT_FIRST: Self = Self { level: 1, streak: 0 };

    /// Returns a skill whose level is brought within range, since a stored number could be
    /// anything.
    pub fn new(level: u8, streak: u32) -> Self {
        Self { level: level.clamp(1, Self::MAX_LEVEL), streak }
    }

    /// Returns the skill after one more answer. The level rises with each [`PER_LEVEL`] right
    /// answers in a row. A wrong answer lowers it, and ends the streak.
    pub fn after(self, is_right: bool) -> Self {
        if !is_right {
            return Self::new(self.level - 1, 0);
        }
        let streak = self.streak.saturating_add(1);
        let level = if streak.is_multiple_of(PER_LEVEL) { self.level + 1 } else { self.level };
        Self::new(level, streak)
    }
}

/// A game to practise.
#[derive(Clone, Debug)]
pub struct Topic {
    pub setup: Setup,
    /// How many heaps a position has. `None` leaves that to the level.
    pub heaps: Option<usize>,
}

/// The positions that one level draws from.
struct Shape {
    heaps: usize,
    sizes: RangeInclusive<u64>,
}

impl Topic {
    /// Returns the topic for a game that a student has named. Only its rules count, and how many
    /// numbers were given, which is the number of heaps.
    pub fn from_setup(setup: Setup) -> Self {
        let heaps = if setup.numbers.is_empty() { None } else { Some(setup.numbers.len()) };
        Self { setup, heaps }
    }

    /// Draws a position for this level, other than the `last` one. About one in three is a trap,
    /// which is far more than chance would give.
    pub fn draw(&self, level: u8, last: Option<&Position>, dice: &mut Dice) -> Position {
        let Shape { heaps, sizes } = self.shape(level.into());
        let wants_trap = dice.random_ratio(1, 3);
        let drawn = self.setup.draw(heaps, &sizes, dice, |position| {
            can_follow(position, last)
                && has_enough_factors(position)
                && is_trap(position) == wants_trap
        });
        if can_follow(&drawn, last) {
            return drawn;
        }
        // In some games no position of this size is a trap.
        self.setup.draw(heaps, &sizes, dice, |position| can_follow(position, last))
    }

    /// Returns how many heaps a position has at this level, and of what sizes.
    fn shape(&self, level: u64) -> Shape {
        match &self.setup.rules {
            Rules::Primes { .. } => {
                Shape { heaps: 1, sizes: 4 * level * level..=30 * level * level }
            }
            Rules::Xor => {
                let heaps = self.heaps.unwrap_or(3 + level as usize / 3).max(2);
                Shape { heaps, sizes: 1..=5 + level }
            }
            Rules::TakeAway { takes, .. } => self.shape_for_taking(level, takes.smallest()),
            Rules::Fibonacci { .. } => self.shape_for_taking(level, 1),
        }
    }

    /// Returns the shape for a game in which a move takes at least `least` from a heap. A single
    /// heap grows faster with the level than each of several does.
    fn shape_for_taking(&self, level: u64, least: u64) -> Shape {
        let usual_heaps =
            if self.setup.variant.allows_several_heaps { 2 + (level as usize + 1) / 4 } else { 1 };
        let heaps = self.heaps.unwrap_or(usual_heaps);
        let sizes = if heaps == 1 {
            least + 3 * level - 1..=least + 5 * level + 5
        } else {
            least + level / 4..=least + level + 3
        };
        Shape { heaps, sizes }
    }
}

/// Whether a position can be asked after the `last` one: it has a move, and is not the same.
fn can_follow(position: &Position, last: Option<&Position>) -> bool {
    !position.is_over() && Some(position) != last
}

/// Whether a position of a game of dividing has enough small prime factors to be worth asking. In
/// any other game, every position will do.
fn has_enough_factors(position: &Position) -> bool {
    position.verb() != Verb::Divide || has_small_factors(position, MIN_FACTORS)
}

/// Whether the player to move loses against right play.
fn is_trap(position: &Position) -> bool {
    !position.mover_wins()
}
