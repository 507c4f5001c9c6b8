//! A game as it was asked for, and the positions that it starts from.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::{Dice, MAX_STICKS, Position, Rules, SetupError, Side, Start, Variant, Verb};

/// How often to draw before settling for a start that is not as wanted.
const DRAWS: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub variant: &'static Variant,
    pub rules: Rules,
    /// Empty where the variant's own start stands.
    pub numbers: Vec<u64>,
    pub(super) max: Option<u64>,
    /// The side of whoever asked for the game.
    pub side: Side,
    /// Whether it was the name and no other word. Only such an exam earns a mark.
    pub is_bare: bool,
}

impl Setup {
    pub fn asks_for_sticks(&self) -> bool {
        self.numbers.is_empty() && matches!(self.variant.start, Start::Asked(_))
    }

    pub fn is_drawn(&self) -> bool {
        self.numbers.is_empty() && matches!(self.variant.start, Start::Drawn { .. })
    }

    /// These rules on other heaps.
    pub fn at(&self, heaps: &[u64]) -> Position {
        Position::new(self.variant, self.rules.clone(), heaps, self.max)
    }

    pub fn start(&self, dice: &mut Dice) -> Position {
        match &self.variant.start {
            _ if !self.numbers.is_empty() => self.at(&self.numbers),
            Start::Asked(sticks) => self.at(&[*sticks]),
            Start::Fixed(heaps) => self.at(heaps),
            Start::Drawn { heaps, sizes } => {
                let heaps = dice.random_range(heaps.clone());
                self.draw(heaps, sizes, dice, |position| !position.is_over())
            }
        }
    }

    /// Draws heaps at random, and tries for a position that is as wanted.
    pub fn draw(
        &self,
        heaps: usize,
        sizes: &RangeInclusive<u64>,
        dice: &mut Dice,
        wanted: impl Fn(&Position) -> bool,
    ) -> Position {
        let mut draw =
            || self.at(&Vec::from_iter((0..heaps).map(|_| dice.random_range(sizes.clone()))));
        (1..DRAWS).map(|_| draw()).find(wanted).unwrap_or_else(draw)
    }

    /// Refuses a game that no player could start.
    pub fn check_playable(&self, dice: &mut Dice) -> Result<(), SetupError> {
        let start = if self.asks_for_sticks() { self.at(&[MAX_STICKS]) } else { self.start(dice) };
        start.playable().map(drop)
    }
}

impl Position {
    /// A game that is played must be short enough to remember, and have a first move.
    pub fn playable(self) -> Result<Self, SetupError> {
        let sticks = self.heaps().iter().fold(0, |sum: u64, &heap| sum.saturating_add(heap));
        match self.verb() {
            Verb::Take if sticks > MAX_STICKS => Err(SetupError::TooManySticks),
            Verb::Take | Verb::Divide if self.is_over() => Err(SetupError::NoFirstMove),
            _ => Ok(self),
        }
    }
}
