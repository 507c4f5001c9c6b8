//! Reads a line as a command: a bot's exactly, and a person's as it was meant.
//!
//! Both use the one grammar of moves. A bot only has fewer words.

mod answer;
mod bot;
mod command;
mod counting;
mod grammar;
mod moves;
mod numerals;
mod open;
mod vocabulary;
mod wish;
mod words;

use crate::game::{Attempt, number};
use crate::message::{BadLine, Command, ParseError, Question, Refusal};

/// A person's line is read in the light of the question. A bot has none, and must be exact.
pub fn read(line: Result<String, BadLine>, question: Option<Question>) -> Command {
    match (line, question) {
        (Err(fault), _) => Command::Unreadable(ParseError::Line(fault)),
        (Ok(line), None) => bot::read(line.trim()),
        (Ok(line), Some(Question::Write)) => open::own_words(line.trim()),
        (Ok(line), Some(Question::Traps(_))) if let Some(list) = open::list(&line) => list,
        (Ok(line), Some(Question::Puzzle(_))) if open::says_trap(line.trim()) => Command::IsTrap,
        (Ok(line), Some(Question::Puzzle(position))) => {
            as_meant(line.trim(), &Question::Move(position))
        }
        (Ok(line), Some(question)) => as_meant(line.trim(), &question),
    }
}

/// The same for a line from a link or a form, which is never what a student writes as their rule.
pub fn read_command(line: Result<String, BadLine>, question: Option<Question>) -> Command {
    read(line, question.map(|asked| if asked == Question::Write { Question::Next } else { asked }))
}

/// Tries in turn a plain number, a command, a yes or no, and a move.
fn as_meant(line: &str, question: &Question) -> Command {
    if let Ok(amount) = number::parse(line) {
        return moves::command(Attempt { verb: None, heap: None, amount }, question);
    }
    let misused = match command::read(line) {
        Some(command) if command::is_certain(&command) => return command,
        misused => misused,
    };
    let words = words::split(line);
    if let Some(yes) = answer::read(&words, question) {
        return Command::Answer(yes);
    }
    match moves::read(&words, question) {
        Ok(attempt) => moves::command(attempt, question),
        Err(fault) => wish_or_refusal(&words, fault, misused),
    }
}

/// The most useful reply to words that make no move. `fault` is why they do not, and `misused` is
/// the refusal of the command that they start with.
fn wish_or_refusal(words: &[String], fault: ParseError, misused: Option<Command>) -> Command {
    let has_number = words.iter().any(|word| number::parse(word).is_ok());
    let is_meant_as_move = match fault {
        // `play 3 4 5`
        _ if matches!(misused, Some(Command::Invalid(Refusal::Setup(_)))) => false,
        ParseError::Unknown => false,
        ParseError::Unclear | ParseError::NoNumber => has_number,
        _ => true,
    };
    if is_meant_as_move {
        return Command::Unreadable(fault);
    }
    wish::read(words).or(misused).unwrap_or_else(|| {
        Command::Unreadable(match fault {
            ParseError::Unknown if words::has_other_letters(words) => ParseError::Keyboard,
            ParseError::Unknown if let Some(near_miss) = wish::misspelt(words) => near_miss,
            ParseError::Unknown if has_number => ParseError::Unclear,
            fault => fault,
        })
    })
}
