//! Why a game cannot be set up.

use super::number::NumberError;

pub const MAX_TIMES: u64 = 10;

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
