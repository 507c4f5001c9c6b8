//! Why a line could not be read.

use super::layout::fit_or_else;
use super::phrase::typed;
use super::question::with_advice;
use crate::language::commands::CommandSpec;
use crate::language::spans::{Spans, advice, advice_with, in_terminal, spans};
use crate::message::{BadLine, MAX_LINE, ParseError, Question};

/// Says in one line why a line could not be read. For most errors, it adds what to type in answer
/// to the question.
pub fn explain(error: &ParseError, question: &Question) -> Spans {
    let text = match error {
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
            let one = typed(position, *one);
            let other = typed(position, *other);
            fit_or_else(format!("That is ambiguous: it could mean {one} or {other}."), || {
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
        ParseError::Wish(word) => return name_command(word, question),
        ParseError::Keyboard => {
            "Those letters are not English. Switch your keyboard to English, and try again.".into()
        }
        ParseError::Unknown | ParseError::NoNumber => match question {
            Question::Sticks => with_advice("That is not a number or a command.", question),
            Question::Move(_) => with_advice("That is not a move or a command.", question),
            _ => with_advice("That is not an answer or a command.", question),
        },
    };
    text.into()
}

/// Names the command that does what was wished.
fn name_command(word: &'static str, question: &Question) -> Spans {
    let game =
        if let Question::Move(position) = question { position.variant().name } else { "nim" };
    match (word, question) {
        ("play", Question::Sticks) => {
            spans!["Type a number like 7 to start. ", suggest("games", "for other games")]
        }
        ("play", _) => {
            spans![
                advice_with("play", game),
                " for a new game. ",
                suggest("games", "for the others")
            ]
        }
        ("play second", _) => {
            spans![advice_with("play", format!("{game} second")), " to let the other side start."]
        }
        ("quit", Question::Move(_)) => {
            spans![suggest_quit(), " ", suggest("resign", "to give up only this game")]
        }
        ("quit", Question::Wait(_)) => {
            spans![suggest_quit(), " ", suggest("leave", "to stop waiting")]
        }
        ("quit", _) => suggest_quit(),
        ("resign", _) => suggest(word, "to give up this game"),
        ("undo", _) => suggest(word, "to take back your last move"),
        ("hint", _) => suggest(word, "for a nudge"),
        ("lesson", _) => suggest(word, "to learn how to win"),
        ("host", _) => spans![
            suggest(word, "to open a table for a classmate"),
            " ",
            suggest("join", "to sit down at one")
        ],
        ("login", _) => {
            spans![advice(word), in_terminal(" and then your code,"), " to have your marks saved."]
        }
        // These need more than a press, and whoever reads them is typing already.
        ("level", _) => "Type level and one of random, easy, hard or perfect.".into(),
        ("name", _) => "Type name and then the name that classmates should see.".into(),
        _ if CommandSpec::named(word).is_some_and(|spec| !spec.arguments.is_empty()) => {
            spans![
                "There is a command for that. ",
                advice_with("help", word),
                " to see how it goes."
            ]
        }
        _ => spans![advice(word), in_terminal(" by itself"), ", if that is what you want."],
    }
}

/// Returns a sentence such as "Type hint for a nudge."
fn suggest(word: &'static str, purpose: &str) -> Spans {
    spans![advice(word), format!(" {purpose}.")]
}

fn suggest_quit() -> Spans {
    suggest("quit", "to say goodbye")
}
