//! Lines that answer neither with a move nor with yes or no: a list of traps, a rule in the
//! student's own words, and "it is a trap".

use super::command;
use crate::language::commands::CommandSpec;
use crate::message::{Command, Refusal, TeacherKey};
use crate::records::{code, words};

/// Its numbers, whatever stands between them. None if it has other words.
pub fn list(line: &str) -> Option<Command> {
    let (words, mut numbers) = (words(line), Vec::new());
    for word in &words {
        match word.as_str() {
            "and" | "none" => {}
            _ => numbers.push(word.parse().ok()?),
        }
    }
    (!numbers.is_empty() || words == ["none"]).then_some(Command::Traps(numbers))
}

/// Any line is the answer, unless it is a command of one word or `help all`, or may hold a secret.
pub fn own_words(line: &str) -> Command {
    let lower = line.to_lowercase();
    let (first, rest) = lower.split_once(' ').unwrap_or((&lower, ""));
    let is_command = match first {
        "login" => code::nearly_appears_in(rest),
        "teacher" => !rest.contains(' ') && TeacherKey::fits(rest),
        "help" => rest == "all",
        _ => false,
    };
    let is_one_word =
        rest.is_empty() && (["", "q"].contains(&first) || CommandSpec::named(first).is_some());
    match command::exact(line).filter(|_| is_command || is_one_word) {
        Some(command) => command,
        None if code::nearly_appears_in(line) => Command::Invalid(Refusal::StrayCode),
        None if words(line) == ["skip"] => Command::Write(None),
        None => Command::Write(Some(line.into())),
    }
}

/// `trap`, or `it's a trap!`. A question such as `is it a trap` is no answer.
pub fn says_trap(line: &str) -> bool {
    let words = words(line);
    let is_filler =
        |word: &String| ["it", "its", "s", "is", "this", "that", "a"].contains(&&**word);
    words.split_last().is_some_and(|(last, rest)| last == "trap" && rest.iter().all(is_filler))
        && words[0] != "is"
        && !line.ends_with('?')
}
