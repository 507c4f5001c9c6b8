//! Reads the lines that answer neither with a move nor with yes or no: a list of traps, a rule in
//! the student's own words, and "it is a trap".

use super::command;
use crate::language::commands::CommandSpec;
use crate::message::{Command, Refusal, TeacherKey};
use crate::records::{code, words};

/// Reads a list of traps, which is numbers with any punctuation or `and` between them, or the word
/// `none`. Returns `None` for any other line. `(1, 1) and (2, 2)` gives the numbers 1, 1, 2 and 2.
pub fn list_of_traps(line: &str) -> Option<Command> {
    let words = words(line);
    let mut numbers = Vec::new();
    for word in &words {
        match word.as_str() {
            "and" | "none" => {}
            _ => numbers.push(word.parse().ok()?),
        }
    }
    let is_list = !numbers.is_empty() || words == ["none"];
    is_list.then_some(Command::Traps(numbers))
}

/// Reads a line as the student's rule in their own words. Any line will do, unless it is plainly a
/// command, or may hold a login code.
pub fn own_words(line: &str) -> Command {
    if is_plainly_command(line)
        && let Some(command) = command::exact(line)
    {
        command
    } else if code::nearly_appears_in(line) {
        Command::Invalid(Refusal::StrayCode)
    } else if words(line) == ["skip"] {
        Command::Write(None)
    } else {
        Command::Write(Some(line.into()))
    }
}

/// Returns whether the line is blank, a command of one word, `help all`, or a command with what may
/// be its secret.
fn is_plainly_command(line: &str) -> bool {
    let lower = line.to_lowercase();
    match lower.split_once(' ').unwrap_or((&lower, "")) {
        ("" | "q", "") => true,
        (word, "") => CommandSpec::named(word).is_some(),
        ("login", rest) => code::nearly_appears_in(rest),
        ("teacher", rest) => !rest.contains(' ') && TeacherKey::has_valid_length(rest),
        ("help", "all") => true,
        _ => false,
    }
}

/// Returns whether the line says that the position is a trap, as `trap` and `it's a trap!` do. A
/// question such as `is it a trap` is no answer.
pub fn says_trap(line: &str) -> bool {
    // `words` splits `it's` into `it` and `s`.
    const FILLERS: [&str; 7] = ["it", "its", "s", "is", "this", "that", "a"];

    let words = words(line);
    let Some((last, before)) = words.split_last() else { return false };
    let is_question = words[0] == "is" || line.ends_with('?');
    !is_question && last == "trap" && before.iter().all(|word| FILLERS.contains(&word.as_str()))
}
