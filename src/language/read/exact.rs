//! The exact forms of commands, which are all that a program may use.

use super::attempt;
use crate::course::Mark;
use crate::game::{Level, Variant, nearest};
use crate::language::commands::{COMMANDS, CommandSpec};
use crate::message::{Command, ParseError, Refusal};
use crate::records::code;

/// Whether this is a command or an answer, rightly used. A move may still mean something else.
pub fn is_understood(command: &Command) -> bool {
    !matches!(command, Command::Move(_) | Command::Unreadable(_) | Command::Invalid(_))
}

pub fn parse(line: &str) -> Command {
    let lower = line.to_lowercase();
    let word = lower.split(' ').next().unwrap_or_default();
    match lower.as_str() {
        "" => return Command::Blank,
        "y" | "yes" => return Command::Answer(true),
        "n" | "no" => return Command::Answer(false),
        "q" => return Command::Quit,
        _ => {}
    }
    // Marks are written like `lesson2`, so students type that.
    if lower.starts_with("lesson")
        && let Some(Mark::Lesson(number)) = Mark::named(&lower)
    {
        return Command::Lesson(Some(number));
    }
    let spec = CommandSpec::named(word);
    // Otherwise a code could become a name, and so be echoed, shown to classmates and logged.
    if spec.is_none_or(|spec| !["login", "teacher"].contains(&spec.word)) && code::appears_in(line)
    {
        return Command::Invalid(Refusal::StrayCode);
    }
    if let Some(spec) = spec {
        let rest = line.split_once(' ').map_or("", |(_, rest)| rest.trim_start());
        return (spec.parse)(rest).unwrap_or(Command::Invalid(Refusal::Usage(spec.word)));
    }
    if let Some(variant) = Variant::named(word) {
        return Command::Unreadable(ParseError::NearMiss("play", Some(variant.name)));
    }
    attempt::parse(&lower)
        .unwrap_or_else(|| Err(near_miss(word)))
        .map_or_else(Command::Unreadable, Command::Move)
}

fn near_miss(word: &str) -> ParseError {
    match (Level::named(word), nearest(word, COMMANDS, |spec| spec.word)) {
        (Some(level), _) => ParseError::NearMiss("level", Some(level.name())),
        (None, Some(spec)) => ParseError::NearMiss(spec.word, None),
        (None, None) => ParseError::Unknown,
    }
}
