//! A game as it was asked for, and the positions that it starts from.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::number::NumberError;
use super::primes::MAX_PRIMES;
use super::{Dice, MAX_STICKS, Position, Rules, Side, Start, Variant, Verb, factors, number};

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

    /// A start of about the usual size, from which the first mover can win. If it can, it is one
    /// that takes some thought.
    pub fn draw_winnable(&self, dice: &mut Dice) -> Option<Position> {
        let is_winnable = |start: &Position| {
            !start.is_over() && start.mover_wins() && start.clone().playable().is_ok()
        };
        let is_deep = |start: &Position| match start.verb() {
            Verb::Divide => {
                factors(start.heaps()[0]).iter().map(|&(_, times)| times).sum::<u32>() > 3
            }
            Verb::Take | Verb::Erase => {
                start.winning_moves().all(|play| !start.after(play).is_over())
            }
        };
        let starts = std::iter::repeat_with(|| self.draw_similar(dice)).take(DRAWS);
        let mut shallow = None;
        for start in starts.filter(is_winnable) {
            if is_deep(&start) {
                return Some(start);
            }
            shallow = Some(start);
        }
        shallow
    }

    fn draw_similar(&self, dice: &mut Dice) -> Position {
        let usual = self.start(dice);
        if self.is_drawn() {
            return usual;
        }
        let largest = usual.heaps().iter().copied().max().unwrap_or(1);
        let least = if usual.heaps().len() == 1 { largest - largest / 3 } else { 1 };
        let most = (largest + (largest / 2).max(3)).min(match usual.verb() {
            Verb::Divide => MAX_PRIMES,
            Verb::Take | Verb::Erase => number::MAX,
        });
        self.draw(usual.heaps().len(), &(least..=most), dice, |_| true)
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

/// Why a game cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    UnknownGame,
    NameFirst,
    MisspeltGame(&'static str),
    UnknownWord,
    StrayNumber,
    Repeated(&'static str),
    /// A word of the notation, and the game.
    DoesNotApply(&'static str, &'static str),
    MissingNumber(&'static str),
    Number(NumberError),
    OneNumber(&'static str),
    AmbiguousComma,
    TakeForm,
    TakeNothing,
    TakeTooLarge,
    TooManyHeaps,
    PrimesRange,
    TimesRange,
    TooManySticks,
    NoFirstMove,
}

impl From<NumberError> for SetupError {
    fn from(error: NumberError) -> Self {
        Self::Number(error)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand::SeedableRng;

    use super::*;
    use crate::game::VARIANTS;

    #[test]
    fn every_game_has_many_winnable_starts_that_are_not_won_in_one_move() {
        let mut dice = Dice::seed_from_u64(1);
        let changed =
            ["classic 10000", "nim 1 1", "primes 1000000000", "stones take 2,5 misere", "xor 3 3"];
        for game in VARIANTS.iter().map(|variant| variant.name).chain(changed) {
            let setup: Setup = game.parse().unwrap();
            let starts: Vec<_> = (0..20).map(|_| setup.draw_winnable(&mut dice).unwrap()).collect();
            assert!(BTreeSet::from_iter(starts.iter().map(Position::heaps)).len() > 3, "{game}");
            for start in starts {
                let best = start.winning_moves().next().unwrap();
                assert!(!start.after(best).is_over() && start.playable().is_ok(), "{game}");
            }
        }
    }
}
