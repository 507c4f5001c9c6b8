//! Reads what follows a command's word. None is wrong usage.

use std::time::Duration;

use unicode_normalization::char::is_combining_mark;

use crate::course::{Bookmark, Mark};
use crate::game::{Setup, number};
use crate::lobby::{LobbyError, Name};
use crate::message::{Command, Refusal, TeacherCommand};
use crate::records::code;

const LONGEST_ARENA: Duration = Duration::from_secs(24 * 60 * 60);

pub fn alone(rest: &str, command: Command) -> Option<Command> {
    rest.is_empty().then_some(command)
}

pub fn game(rest: &str, command: impl FnOnce(Setup) -> Command) -> Option<Command> {
    let invalid = |error| Command::Invalid(Refusal::Setup(error));
    (!rest.is_empty()).then(|| rest.parse().map_or_else(invalid, command))
}

pub fn valid(command: Result<Command, impl Into<Refusal>>) -> Command {
    command.unwrap_or_else(|refusal| Command::Invalid(refusal.into()))
}

pub fn optional<T, E>(
    rest: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<Option<T>, E> {
    (!rest.is_empty()).then(|| parse(rest)).transpose()
}

/// A name is shown to classmates and logged, so a mistyped login code must not become one.
pub fn name(text: &str, read: fn(&str) -> Result<Name, LobbyError>) -> Result<Name, Refusal> {
    if code::nearly_appears_in(text) { Err(Refusal::StrayCode) } else { Ok(read(text)?) }
}

/// A name, or a login. That is one word too, but may be an address or in any alphabet.
pub fn person(rest: &str, command: fn(String) -> Command) -> Option<Command> {
    let is_edge = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "-_#".contains(c);
    let is_word = rest.starts_with(is_edge) && rest.ends_with(is_edge) && !rest.contains(' ');
    let read = || {
        if is_word { command(rest.into()) } else { Command::Invalid(LobbyError::BadName.into()) }
    };
    (!rest.is_empty()).then(read)
}

pub fn lesson(rest: &str) -> Option<Command> {
    let rest = rest.to_lowercase();
    let to_continue = rest.strip_suffix("continue").map(str::trim_end);
    let text = to_continue.unwrap_or(&rest);
    match number::parse(text).map(usize::try_from) {
        Ok(Ok(number @ 1..=Mark::MAX_LESSONS)) if to_continue.is_none() => {
            Some(Command::Lesson(number))
        }
        Ok(Ok(number @ 1..=Mark::MAX_LESSONS)) => Some(Command::ContinueLesson(Some(number))),
        _ => alone(text, Command::ContinueLesson(None)),
    }
}

pub fn host(rest: &str) -> Result<Command, Refusal> {
    let (game, kept_for) = split_at_for(rest);
    let kept_for = kept_for.map(|text| name(&text, Name::parse)).transpose()?;
    Ok(Command::Host { game: optional(&game, str::parse)?, kept_for })
}

pub fn class(rest: &str) -> Option<TeacherCommand> {
    let (word, rest) = rest.split_once(' ').unwrap_or((rest, ""));
    let numbers = rest.split([' ', ',']).filter(|number| !number.is_empty());
    let numbers: Vec<u32> = numbers.map(|number| number.parse().ok()).collect::<Option<_>>()?;
    Some(match (word, numbers.as_slice()) {
        ("", []) => TeacherCommand::Class,
        ("steps", []) => TeacherCommand::Steps,
        ("board", &[lesson, step]) if step > 0 => {
            TeacherCommand::Board(Bookmark { lesson: lesson as usize, step: step as usize - 1 })
        }
        ("answers", []) => TeacherCommand::Answers,
        ("show", _) => TeacherCommand::Show(numbers.into_iter().map(u64::from).collect()),
        _ => return None,
    })
}

pub fn arena(rest: &str) -> Option<Result<Command, Refusal>> {
    match rest.split_once(' ').unwrap_or((rest, "")) {
        ("" | "join", "") => Some(Ok(Command::Arena)),
        ("stop", "") => Some(Ok(Command::Teacher(TeacherCommand::StopArena { may_cancel: true }))),
        ("start", rest) => Some(start_arena(rest).map(Command::Teacher)),
        _ => None,
    }
}

fn start_arena(rest: &str) -> Result<TeacherCommand, Refusal> {
    let (game, length) = match (split_at_for(rest), rest.rsplit_once(' ').unwrap_or(("", rest))) {
        // A time with its unit is clear without `for`.
        ((_, None), (game, last))
            if humantime::parse_duration(last).is_ok_and(|time| !time.is_zero()) =>
        {
            (game.into(), Some(last.into()))
        }
        (parts, _) => parts,
    };
    let read = |text: String| duration(&text).filter(|&length| length <= LONGEST_ARENA);
    let length = length.map(|text| read(text).ok_or(Refusal::ArenaLength)).transpose()?;
    Ok(TeacherCommand::StartArena { game: optional(&game, str::parse)?, length })
}

/// A time above zero, such as `45s` or `10 minutes`. A bare number is seconds.
pub fn duration(text: &str) -> Option<Duration> {
    let read = text.parse().map(Duration::from_secs).or_else(|_| humantime::parse_duration(text));
    read.ok().filter(|duration| !duration.is_zero())
}

/// The words before `for`, and those after it.
fn split_at_for(text: &str) -> (String, Option<String>) {
    let words: Vec<&str> = text.split_whitespace().collect();
    let at = words.iter().position(|word| word.eq_ignore_ascii_case("for"));
    (words[..at.unwrap_or(words.len())].join(" "), at.map(|at| words[at + 1..].join(" ")))
}
