//! Reads a line as a command: a bot's exactly, and a person's as it was meant.
//!
//! A person's move goes through the grammar of moves. A bot's must have one of a few fixed forms.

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

/// Reads a line as a command. A person's line is read as an answer to `question`. A bot has no
/// question, and its line must be exact.
pub fn read(line: Result<String, BadLine>, question: Option<Question>) -> Command {
    let line = match line {
        Ok(line) => line,
        Err(fault) => return Command::Unreadable(ParseError::Line(fault)),
    };
    let trimmed = line.trim();
    let Some(question) = question else { return bot::read(trimmed) };
    match question {
        Question::Write => open::own_words(trimmed),
        Question::Traps(_) if let Some(list) = open::list_of_traps(&line) => list,
        Question::Puzzle(_) if open::says_trap(trimmed) => Command::IsTrap,
        Question::Puzzle(position) => as_meant(trimmed, &Question::Move(position)),
        question => as_meant(trimmed, &question),
    }
}

/// Reads a line that comes from a link or a form. Unlike a typed line, it is never taken for the
/// rule that a student is asked to write.
pub fn read_command(line: Result<String, BadLine>, question: Option<Question>) -> Command {
    match question {
        Some(Question::Write) => read(line, Some(Question::Next)),
        question => read(line, question),
    }
}

/// Reads a person's line by trying in turn a plain number, a command, a yes or no, a move and a
/// wish.
fn as_meant(line: &str, question: &Question) -> Command {
    if let Ok(amount) = number::parse(line) {
        return moves::to_command(Attempt { verb: None, heap: None, amount }, question);
    }
    // `leave 2` is a wrong use of `leave`, but may be a move, so its refusal is kept for later.
    let misused = match command::read(line) {
        Some(command) if command::is_certain(&command) => return command,
        misused => misused,
    };
    let words = words::split(line);
    if let Some(yes) = answer::read(&words, question) {
        return Command::Answer(yes);
    }
    match moves::read(&words, question) {
        Ok(attempt) => moves::to_command(attempt, question),
        Err(fault) => wish_or_refusal(&words, fault, misused),
    }
}

/// Chooses the most useful reply to words that make no move. `fault` is why they do not, and
/// `misused` is the refusal of the command that they start with, if any.
fn wish_or_refusal(words: &[String], fault: ParseError, misused: Option<Command>) -> Command {
    let has_number = words.iter().any(|word| number::parse(word).is_ok());
    let is_meant_as_move = match fault {
        // The numbers in `play 3 4 5` are a game without its name.
        _ if matches!(misused, Some(Command::Invalid(Refusal::Setup(_)))) => false,
        ParseError::Unknown => false,
        // A line without a number is more likely a wish than half a move.
        ParseError::Unclear | ParseError::NoNumber => has_number,
        _ => true,
    };
    if is_meant_as_move {
        return Command::Unreadable(fault);
    }
    if let Some(command) = wish::read(words).or(misused) {
        return command;
    }

    Command::Unreadable(match fault {
        ParseError::Unknown if words::has_non_ascii_letters(words) => ParseError::Keyboard,
        ParseError::Unknown if let Some(near_miss) = wish::misspelt(words) => near_miss,
        ParseError::Unknown if has_number => ParseError::Unclear,
        fault => fault,
    })
}
