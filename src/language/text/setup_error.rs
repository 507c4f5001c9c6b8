//! Why a game or a number cannot be read. The command line and a lessons file say the same.
//!
//! No message repeats what was typed, which might be anything.

use std::fmt::{self, Display, Formatter};

use crate::game::number::NumberError;
use crate::game::{MAX_HEAPS, MAX_STICKS, MAX_TIMES, SetupError, Takes};

impl Display for SetupError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::UnknownGame => "There is no game of that name.",
            Self::NameFirst => {
                "Give the game's name before its numbers, like classic 10 or nim 3 4 5."
            }
            Self::MisspeltGame(game) => {
                &format!("There is no game of that name. Perhaps you meant {game}.")
            }
            Self::UnknownWord => {
                "After the numbers only take, misere, normal, times, max, first or second fits."
            }
            Self::StrayNumber => "The starting numbers go right after the game's name.",
            Self::Repeated(choice) => &format!("Give {choice} only once."),
            Self::DoesNotApply(word, game) => {
                let reason = match *word {
                    "take" => "which has its own moves",
                    "misere" | "normal" => "which has its own ending",
                    _ => "only to fibonacci and triple",
                };
                &format!("The word {word} does not apply to {game}, {reason}.")
            }
            Self::MissingNumber(word) => &format!("The word {word} needs a number after it."),
            Self::Number(error) => &error.to_string(),
            Self::OneNumber(game) => {
                &format!("The game {game} starts from one number. For several heaps, try nim.")
            }
            Self::AmbiguousComma => {
                "That comma is ambiguous. Separate heaps by spaces; write 1,000 as 1000."
            }
            Self::TakeForm => {
                "Write take any, a range from 1 like take 1-3, or a list like take 1,3,4."
            }
            Self::TakeNothing => "A move must take at least 1.",
            Self::TakeTooLarge => &format!(
                "The limit in a list of amounts is {}. A range like 1-100 may go higher.",
                Takes::MAX_MEMBER
            ),
            Self::TooManyHeaps => &format!("That is too many heaps: the limit is {MAX_HEAPS}."),
            Self::PrimesRange => "The number in primes must be from 1 to the limit of 10^9.",
            Self::TimesRange => &format!("The number after times must be from 1 to {MAX_TIMES}."),
            Self::TooManySticks => &format!(
                "That is too many to play with: the limit is {},000 in all.",
                MAX_STICKS / 1000
            ),
            Self::NoFirstMove => "That start has no first move, so there is nothing to play.",
        };
        f.write_str(text)
    }
}

impl Display for NumberError {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotWhole => "Only whole numbers will do, with no minus sign.",
            Self::TooLarge => "That number is too large: the limit is 10^18.",
        })
    }
}
