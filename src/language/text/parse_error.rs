//! Why a line could not be read.

use super::question::with_advice;
use crate::message::{BadLine, MAX_LINE, ParseError, Question};

pub fn explain(error: &ParseError, question: &Question) -> String {
    match error {
        ParseError::Line(BadLine::NotText) => {
            "That line is not plain text. Please type it again.".into()
        }
        ParseError::Line(BadLine::TooLong) => {
            format!("That line is too long: the limit is {MAX_LINE} bytes.")
        }
        ParseError::NearMiss(word, None) => {
            format!("That is not a command. Perhaps you meant {word}.")
        }
        ParseError::NearMiss(word, Some(next)) => {
            format!("That is not a command. Perhaps you meant {word} {next}.")
        }
        ParseError::Number(error) => error.to_string(),
        ParseError::NoNumber if matches!(question, Question::Move(_)) => {
            with_advice("The number is missing.", question)
        }
        ParseError::TwoNumbers => with_advice("Several numbers are ambiguous.", question),
        ParseError::Unknown | ParseError::NoNumber => match question {
            Question::Sticks => with_advice("That is not a number or a command.", question),
            Question::Move(_) => with_advice("That is not a move or a command.", question),
            _ => with_advice("That is not an answer or a command.", question),
        },
    }
}
