//! Why a game cannot be set up.

use super::number::NumberError;
use super::{MAX_HEAPS, MAX_STICKS, Takes};

pub(super) const MAX_TIMES: u64 = 10;

/// No message repeats what was typed, which might be anything.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("There is no game of that name.")]
    UnknownGame,
    #[error("Give the game's name before its numbers, like classic 10 or nim 3 4 5.")]
    NameFirst,
    #[error("There is no game of that name. Perhaps you meant {0}.")]
    MisspeltGame(&'static str),
    #[error("After the numbers only take, misere, normal, times, max, first or second fits.")]
    UnknownWord,
    #[error("The starting numbers go right after the game's name.")]
    StrayNumber,
    #[error("Give {0} only once.")]
    Repeated(&'static str),
    #[error("The word {0} does not apply to {1}, {2}.")]
    DoesNotApply(&'static str, &'static str, &'static str),
    #[error("The word {0} needs a number after it.")]
    MissingNumber(&'static str),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("The game {0} starts from one number. For several heaps, try nim.")]
    OneNumber(&'static str),
    #[error("That comma is ambiguous. Separate heaps by spaces; write 1,000 as 1000.")]
    AmbiguousComma,
    #[error("Write take any, a range from 1 like take 1-3, or a list like take 1,3,4.")]
    TakeForm,
    #[error("A move must take at least 1.")]
    TakeNothing,
    #[error(
        "The limit in a take list is {}. A range like take 1-100 may go higher.",
        Takes::MAX_MEMBER
    )]
    TakeTooLarge,
    #[error("That is too many heaps: the limit is {MAX_HEAPS}.")]
    TooManyHeaps,
    #[error("The number in primes must be from 1 to the limit of 10^9.")]
    PrimesRange,
    #[error("The number after times must be from 1 to {MAX_TIMES}.")]
    TimesRange,
    #[error("That is too many to play with: the limit is {},000 in all.", MAX_STICKS / 1000)]
    TooManySticks,
    #[error("That start has no first move, so there is nothing to play.")]
    NoFirstMove,
}
