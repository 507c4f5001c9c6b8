//! Reads a line as a command: a program's exactly, and a person's as it was meant.

mod answer;
mod attempt;
mod counting;
mod exact;
mod grammar;
mod moves;
mod numerals;
mod tidy;
mod vocabulary;
mod wish;
mod words;

use crate::game::{Attempt, Illegal, SetupError, number};
use crate::message::{BadLine, Command, ParseError, Question, Refusal};

/// A person's line is read in the light of the question. A program has none, and must be exact.
pub fn read(line: Result<String, BadLine>, question: Option<&Question>) -> Command {
    match (line, question) {
        (Err(fault), _) => Command::Unreadable(ParseError::Line(fault)),
        (Ok(line), None) => exact::parse(line.trim()),
        (Ok(line), Some(question)) => match as_meant(line.trim(), question) {
            Command::Move(attempt) => unless_unclear(attempt, question),
            command => command,
        },
    }
}

fn as_meant(line: &str, question: &Question) -> Command {
    if let Ok(amount) = number::parse(line) {
        return Command::Move(Attempt { verb: None, heap: None, amount });
    }
    let exact = exact::parse(line);
    if exact::is_understood(&exact) {
        return exact;
    }
    let line = words::plain(line);
    // A command's own refusal says more than "that is not a command".
    let command = match (tidy::command(&line), exact) {
        (Some(tidied), _) if exact::is_understood(&tidied) => return tidied,
        (_, exact @ Command::Invalid(_)) => exact,
        (tidied, exact) => tidied.unwrap_or(exact),
    };
    if !may_be_something_else(&command) {
        return command;
    }
    match (words::split(&line), command) {
        (Ok(words), command) => in_other_words(&words, question, command),
        (Err(error), Command::Unreadable(_)) => Command::Unreadable(error),
        (Err(_), command) => command,
    }
}

/// Whether the line may only happen to start like a command, as `leave 2` and `play again` do.
fn may_be_something_else(command: &Command) -> bool {
    use SetupError::{MisspeltGame, NameFirst, UnknownGame, UnknownWord};
    match command {
        Command::Invalid(Refusal::Setup(error)) => {
            matches!(error, MisspeltGame(_) | NameFirst | UnknownGame | UnknownWord)
        }
        Command::Invalid(refusal) => matches!(refusal, Refusal::Usage(_) | Refusal::NoSuchTopic),
        _ => true,
    }
}

/// Tries an answer, a move and a wish, and falls back on the exact reading.
fn in_other_words(words: &[String], question: &Question, exact: Command) -> Command {
    use ParseError::{Keyboard, NearMiss, NoNumber, Number, Unclear, Unknown};
    if matches!(exact, Command::Move(attempt) if moves::stands(attempt, words, question)) {
        return exact;
    }
    if let Some(yes) = answer::read(words, question) {
        return Command::Answer(yes);
    }
    // Words that make no whole move may still be a wish: `I leave`, `start again`.
    let fault = match (moves::read(words, question), &exact) {
        (Some(Ok(attempt)), _) => return Command::Move(attempt),
        (None, _) | (_, Command::Invalid(Refusal::Setup(_))) => None,
        (Some(Err(fault @ (Unclear | NoNumber))), _) => Some(fault),
        (Some(Err(fault)), _) => return Command::Unreadable(fault),
    };
    if let Some(command) = wish::read(words) {
        return command;
    }
    let has_number = words.iter().any(|word| number::parse(word).is_ok());
    let is_like_bot = matches!(words, [word, version] if word != "not" && version == "1");
    Command::Unreadable(match (fault, exact) {
        (_, usage @ Command::Invalid(_)) if !has_number => return usage,
        (Some(fault), _) => fault,
        (None, Command::Unreadable(_)) if words::has_other_letters(words) => Keyboard,
        (None, Command::Unreadable(Unknown | Number(_))) if has_number => Unclear,
        // `not` and `both` are no slips for `bot`, from which there is no way back.
        (None, Command::Unreadable(NearMiss("bot", _))) if !is_like_bot => Unclear,
        (None, exact) => return exact,
    })
}

/// Refuses here what may not be a wrong move at all, since in an exam a wrong move is the end.
fn unless_unclear(attempt: Attempt, question: &Question) -> Command {
    let Question::Move(position) = question else { return Command::Move(attempt) };
    if attempt.heap.is_none() && position.is_lettered() && position.lone_heap().is_none() {
        return Command::Invalid(Refusal::Illegal(Illegal::WhichHeap, position.clone()));
    }
    match counting::mistaken_for_last_number(attempt, position) {
        Some(count) => Command::Unreadable(ParseError::NotACount(count)),
        None => Command::Move(attempt),
    }
}
