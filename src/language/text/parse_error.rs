//! Why a line could not be read.

use super::layout::fitting;
use super::phrase::typed;
use super::question::with_advice;
use crate::language::commands::CommandSpec;
use crate::message::{BadLine, MAX_LINE, ParseError, Question};

pub fn explain(error: &ParseError, question: &Question) -> String {
    match error {
        ParseError::Line(BadLine::NotText) => {
            "That line is not plain text. Please type it again, on an English keyboard.".into()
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
        ParseError::TwoHeaps => with_advice("A move is on just one heap.", question),
        ParseError::Ambiguous(one, other) if let Question::Move(position) = question => {
            let (one, other) = (typed(position, *one), typed(position, *other));
            fitting(format!("That is ambiguous: it could mean {one} or {other}."), || {
                with_advice("That could mean two moves.", question)
            })
        }
        ParseError::Ambiguous(..) | ParseError::Unclear => {
            with_advice("The meaning of that is not certain.", question)
        }
        ParseError::NoSuchSize => with_advice("No heap has that size.", question),
        ParseError::CannotLeave => with_advice("No move leaves that.", question),
        ParseError::NotNext(next) => with_advice(&format!("Count up from {next}."), question),
        ParseError::NotACount(count) => {
            format!("Say how many numbers you call. Type {count} to stop at that number.")
        }
        ParseError::Wish(word) => name_command(word, question),
        ParseError::Keyboard => {
            "Those letters are not English. Switch your keyboard to English, and try again.".into()
        }
        ParseError::Unknown | ParseError::NoNumber => match question {
            Question::Sticks => with_advice("That is not a number or a command.", question),
            Question::Move(_) => with_advice("That is not a move or a command.", question),
            _ => with_advice("That is not an answer or a command.", question),
        },
    }
}

/// Names the command that does what was wished.
fn name_command(word: &str, question: &Question) -> String {
    let game =
        if let Question::Move(position) = question { position.variant().name } else { "nim" };
    let purpose = match (word, question) {
        ("play", Question::Sticks) => {
            return "Type a number like 7 to start. Type games for other games.".into();
        }
        ("play", _) => {
            return format!("Type play {game} for a new game. Type games for the others.");
        }
        ("play second", _) => {
            return format!("Type play {game} second to let the other side start.");
        }
        ("quit", Question::Move(_)) => "to say goodbye. Type resign to give up only this game",
        ("quit", Question::Wait(_)) => "to say goodbye. Type leave to stop waiting",
        ("quit", _) => "to say goodbye",
        ("resign", _) => "to give up this game",
        ("undo", _) => "to take back your last move",
        ("hint", _) => "for a nudge",
        ("lesson", _) => "to learn how to win",
        ("host", _) => "to open a table for a classmate. Type join to sit down at one",
        ("level", _) => "and one of random, easy, hard or perfect",
        ("login", _) => "and then your code, to have your marks saved",
        ("name", _) => "and then the name that classmates should see",
        _ if CommandSpec::named(word).is_some_and(|spec| !spec.arguments.is_empty()) => {
            return format!("There is a command for that. Type help {word} to see how it goes.");
        }
        _ => "by itself, if that is what you want",
    };
    format!("Type {word} {purpose}.")
}
