//! A game as it was asked for, and the positions that it starts from.

use std::ops::RangeInclusive;

use rand::RngExt;

use super::number::NumberError;
use super::primes::MAX_PRIMES_START;
use super::{Dice, MAX_STICKS, Position, Rules, Side, Start, Variant, Verb, factors, number};

/// How often to draw before accepting a start that is not as wanted.
const DRAWS: usize = 500;

/// A game as it was asked for: a variant, and any changes to its start and rules. It is parsed from
/// the notation, such as `nim 3 4 5 misere`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub variant: &'static Variant,
    pub rules: Rules,
    /// The heaps that were asked for. If there are none, the variant's own start is used.
    pub numbers: Vec<u64>,
    /// The largest first take that was asked for in a Fibonacci game.
    pub(super) max: Option<u64>,
    /// The side of whoever asked for the game.
    pub side: Side,
    /// Whether the game's name was given with no other word. An exam earns a mark only then.
    pub is_bare: bool,
}

impl Setup {
    /// Whether a person must still be asked how many sticks to start with.
    pub fn asks_for_sticks(&self) -> bool {
        self.numbers.is_empty() && matches!(self.variant.start, Start::Asked(_))
    }

    /// Whether the start is drawn at random.
    pub fn is_drawn(&self) -> bool {
        self.numbers.is_empty() && matches!(self.variant.start, Start::Drawn { .. })
    }

    /// Returns the position that has these rules and the given heaps.
    pub fn at(&self, heaps: &[u64]) -> Position {
        Position::new(self.variant, self.rules.clone(), heaps, self.max)
    }

    /// Returns the position that a game starts from. The dice are used only if the start is drawn.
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

    /// Draws that many heaps at random, again and again until the position is as wanted. After
    /// [`DRAWS`] tries it returns the last, whether it is as wanted or not.
    pub fn draw(
        &self,
        heaps: usize,
        sizes: &RangeInclusive<u64>,
        dice: &mut Dice,
        is_wanted: impl Fn(&Position) -> bool,
    ) -> Position {
        for _ in 1..DRAWS {
            let position = self.draw_once(heaps, sizes, dice);
            if is_wanted(&position) {
                return position;
            }
        }
        self.draw_once(heaps, sizes, dice)
    }

    /// Draws the size of each heap, from the first to the last.
    fn draw_once(&self, heaps: usize, sizes: &RangeInclusive<u64>, dice: &mut Dice) -> Position {
        let drawn: Vec<u64> = (0..heaps).map(|_| dice.random_range(sizes.clone())).collect();
        self.at(&drawn)
    }

    /// Draws a start of about the usual size, from which the first mover can win. It prefers one
    /// that takes some thought, and returns `None` if no draw could be won.
    pub fn draw_winnable(&self, dice: &mut Dice) -> Option<Position> {
        let mut too_easy = None;
        for _ in 0..DRAWS {
            let start = self.draw_similar(dice);
            if !start.is_winnable_start() {
                continue;
            }
            if start.takes_thought() {
                return Some(start);
            }
            too_easy = Some(start);
        }
        too_easy
    }

    /// Draws a start with as many heaps as the usual one, and of about the same size.
    fn draw_similar(&self, dice: &mut Dice) -> Position {
        let usual = self.start(dice);
        if self.is_drawn() {
            return usual;
        }
        let largest = usual.heaps().iter().copied().max().unwrap_or(1);
        let least = if usual.heaps().len() == 1 { largest - largest / 3 } else { 1 };
        let limit = match usual.verb() {
            Verb::Divide => MAX_PRIMES_START,
            Verb::Take | Verb::Erase => number::MAX,
        };
        // Even the smallest heaps get room to vary.
        let growth = (largest / 2).max(3);
        let most = (largest + growth).min(limit);
        self.draw_once(usual.heaps().len(), &(least..=most), dice)
    }

    /// Refuses a game that no player could start.
    pub fn check_playable(&self, dice: &mut Dice) -> Result<(), SetupError> {
        // A player who will be asked for the sticks could choose as many as the limit allows.
        let start = if self.asks_for_sticks() { self.at(&[MAX_STICKS]) } else { self.start(dice) };
        start.into_playable().map(drop)
    }
}

impl Position {
    /// Returns the position if a game can be played from it. Such a game must be short enough to
    /// remember, and must have a first move. Only `xor` may be over from the start.
    pub fn into_playable(self) -> Result<Self, SetupError> {
        let sticks = self.heaps().iter().fold(0, |sum: u64, &heap| sum.saturating_add(heap));
        match self.verb() {
            Verb::Take if sticks > MAX_STICKS => Err(SetupError::TooManySticks),
            Verb::Take | Verb::Divide if self.is_over() => Err(SetupError::NoFirstMove),
            _ => Ok(self),
        }
    }

    /// Whether a game can be played from here, and the first mover can force a win.
    fn is_winnable_start(&self) -> bool {
        !self.is_over() && self.mover_wins() && self.clone().into_playable().is_ok()
    }

    /// Whether winning takes more than one move. In `primes`, the number must have more than three
    /// prime factors.
    fn takes_thought(&self) -> bool {
        match self.verb() {
            Verb::Divide => {
                let exponents = factors(self.heaps()[0]).into_iter().map(|(_, exponent)| exponent);
                exponents.sum::<u32>() > 3
            }
            Verb::Take | Verb::Erase => {
                self.winning_moves().all(|play| !self.after(play).is_over())
            }
        }
    }
}

/// Why a game cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SetupError {
    UnknownGame,
    /// A number stands where the game's name should.
    NameFirst,
    /// The name is unknown, but is close to this one.
    MisspeltGame(&'static str),
    UnknownWord,
    /// A number comes after an option that does not take it.
    StrayNumber,
    /// The choice with this name was made twice.
    Repeated(&'static str),
    /// The word, which comes first, is not an option of the game, which comes second.
    DoesNotApply(&'static str, &'static str),
    /// The word needs a number after it.
    MissingNumber(&'static str),
    Number(NumberError),
    /// The game has one heap, but several numbers were given.
    OneNumber(&'static str),
    /// A comma may either mark thousands or separate heaps.
    AmbiguousComma,
    /// What follows `take` is not `any`, a range from 1, or a list.
    TakeForm,
    /// A take of 0 was asked for.
    TakeNothing,
    /// A list of takes goes beyond [`Takes::MAX_MEMBER`](super::Takes::MAX_MEMBER).
    TakeTooLarge,
    TooManyHeaps,
    /// The start of `primes` is not from 1 to [`MAX_PRIMES_START`].
    PrimesRange,
    /// The number after `times` is not from 1 to [`MAX_TIMES`](super::MAX_TIMES).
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
            let different: BTreeSet<_> = starts.iter().map(Position::heaps).collect();
            assert!(different.len() > 3, "{game}");
            for start in starts {
                let best = start.winning_moves().next().unwrap();
                assert!(!start.after(best).is_over() && start.into_playable().is_ok(), "{game}");
            }
        }
    }
}
