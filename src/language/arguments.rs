//! Reads what follows a command's word.
//!
//! Each reader that the table of commands uses gets the rest of the line. It returns `None` if that
//! does not have the command's form, and [`Command::Invalid`] for a more exact complaint.

use std::time::Duration;

use unicode_normalization::char::is_combining_mark;

use crate::course::{Bookmark, Mark};
use crate::game::{Level, Setup, number};
use crate::lobby::{LobbyError, Name};
use crate::message::{BOT_VERSION, Command, Refusal, TeacherCommand, TeacherKey};
use crate::records::{CodeHash, code};

const LONGEST_ARENA: Duration = Duration::from_secs(24 * 60 * 60);

/// Returns the command if nothing follows its word.
pub fn alone(rest: &str, command: Command) -> Option<Command> {
    rest.is_empty().then_some(command)
}

/// Reads the game that a command needs, such as `nim 3 4 5`, and makes the command from it.
pub fn game(rest: &str, command: fn(Setup) -> Command) -> Option<Command> {
    if rest.is_empty() {
        return None;
    }
    Some(or_invalid(rest.parse::<Setup>().map(command)))
}

/// Reads a game that may be left out, and makes the command from it.
pub fn optional_game(rest: &str, command: fn(Option<Setup>) -> Command) -> Option<Command> {
    Some(or_invalid(optional(rest, str::parse).map(command)))
}

/// Reads a name or a login, and makes the command from it. A login is one word like a name, but
/// may be an address or in any alphabet.
pub fn person(rest: &str, command: fn(String) -> Command) -> Option<Command> {
    if rest.is_empty() {
        return None;
    }
    let is_one_word =
        rest.starts_with(is_word_edge) && rest.ends_with(is_word_edge) && !rest.contains(' ');
    if is_one_word {
        Some(command(rest.into()))
    } else {
        Some(Command::Invalid(LobbyError::BadName.into()))
    }
}

/// Returns whether a name or a login may begin or end with this character.
fn is_word_edge(c: char) -> bool {
    c.is_alphanumeric() || is_combining_mark(c) || "-_#".contains(c)
}

/// Reads `level [LEVEL]`.
pub fn level(rest: &str) -> Option<Command> {
    let level = Level::named(rest);
    if level.is_none() && !rest.is_empty() {
        return Some(Command::Invalid(Refusal::NoSuchLevel));
    }
    Some(Command::Level(level))
}

/// Reads `lesson [N] [continue]`.
pub fn lesson(rest: &str) -> Option<Command> {
    let rest = rest.to_lowercase();
    let (digits, says_continue) = match rest.strip_suffix("continue") {
        Some(before) => (before.trim_end(), true),
        None => (rest.as_str(), false),
    };
    match parse_usize(digits) {
        Some(number @ 1..=Mark::MAX_LESSONS) if says_continue => {
            Some(Command::ContinueLesson(Some(number)))
        }
        Some(number @ 1..=Mark::MAX_LESSONS) => Some(Command::Lesson(number)),
        // `lesson` and `lesson continue` have no digits. Anything else here is a wrong usage.
        _ => alone(digits, Command::ContinueLesson(None)),
    }
}

/// Reads `retry [ROUND]`.
pub fn retry(rest: &str) -> Option<Command> {
    match parse_usize(rest) {
        Some(round) => Some(Command::Retry(Some(round))),
        None => alone(rest, Command::Retry(None)),
    }
}

/// Reads `name [NAME]`.
pub fn name(rest: &str) -> Option<Command> {
    let name = optional(rest, |text| name_unless_code(text, Name::choose));
    Some(or_invalid(name.map(Command::Name)))
}

/// Reads `host [GAME] [for NAME]`.
pub fn host(rest: &str) -> Option<Command> {
    Some(or_invalid(table_to_open(rest)))
}

fn table_to_open(rest: &str) -> Result<Command, Refusal> {
    let (game, guest) = split_at_for(rest);
    let kept_for = match guest {
        Some(guest) => Some(name_unless_code(&guest, Name::parse)?),
        None => None,
    };
    Ok(Command::Host { game: optional(&game, str::parse)?, kept_for })
}

/// Reads `join [NAME]`.
pub fn join(rest: &str) -> Option<Command> {
    let host = optional(rest, |text| name_unless_code(text, Name::parse));
    Some(or_invalid(host.map(Command::Join)))
}

/// Reads `login CODE`.
pub fn login(rest: &str) -> Option<Command> {
    if rest.is_empty() { None } else { Some(Command::Login(CodeHash::from_typed(rest))) }
}

/// Reads `teacher KEY`.
pub fn teacher(rest: &str) -> Option<Command> {
    if rest.is_empty() { None } else { Some(Command::BecomeTeacher(TeacherKey::from_text(rest))) }
}

/// Reads `class`, which `steps`, `board LESSON STEP`, `answers` or `show NUMBERS` may follow.
pub fn class(rest: &str) -> Option<Command> {
    let rest = rest.to_lowercase();
    let (word, list) = rest.split_once(' ').unwrap_or((&rest, ""));
    let mut numbers: Vec<u32> = Vec::new();
    for digits in list.split([' ', ',']).filter(|digits| !digits.is_empty()) {
        numbers.push(digits.parse().ok()?);
    }

    let command = match (word, numbers.as_slice()) {
        ("", []) => TeacherCommand::Class,
        ("steps", []) => TeacherCommand::Steps,
        // A teacher counts steps from 1, and a bookmark counts them from 0.
        ("board", &[lesson, step]) if step > 0 => {
            TeacherCommand::Board(Bookmark { lesson: lesson as usize, step: step as usize - 1 })
        }
        ("answers", []) => TeacherCommand::Answers,
        ("show", _) => TeacherCommand::Show(numbers.into_iter().map(u64::from).collect()),
        _ => return None,
    };
    Some(Command::Teacher(command))
}

/// Reads `coach on` or `coach off`.
pub fn coach(rest: &str) -> Option<Command> {
    let is_on = match rest.to_ascii_lowercase().as_str() {
        "on" => true,
        "off" => false,
        _ => return None,
    };
    Some(Command::Teacher(TeacherCommand::Coach(is_on)))
}

/// Reads `bar NAME`.
pub fn bar(rest: &str) -> Option<Command> {
    if rest.is_empty() {
        return None;
    }
    let name = name_unless_code(rest, Name::parse);
    Some(or_invalid(name.map(|name| Command::Teacher(TeacherCommand::Bar(name)))))
}

/// Reads `kick NAME`, where a login may stand for the name.
pub fn kick(rest: &str) -> Option<Command> {
    person(rest, |who| Command::Teacher(TeacherCommand::Kick(who)))
}

/// Reads `bot VERSION`.
pub fn bot(rest: &str) -> Option<Command> {
    match number::parse(rest) {
        Ok(BOT_VERSION) => Some(Command::Bot),
        _ => Some(Command::Invalid(Refusal::NoSuchVersion)),
    }
}

/// Reads `arena`, which `join`, `stop` or `start [GAME] [for TIME]` may follow.
pub fn arena(rest: &str) -> Option<Command> {
    let rest = rest.to_lowercase();
    match rest.split_once(' ').unwrap_or((&rest, "")) {
        ("" | "join", "") => Some(Command::Arena),
        ("stop", "") => Some(Command::Teacher(TeacherCommand::StopArena { may_cancel: true })),
        ("start", rest) => Some(or_invalid(start_arena(rest).map(Command::Teacher))),
        _ => None,
    }
}

/// Reads what follows `arena start`.
fn start_arena(rest: &str) -> Result<TeacherCommand, Refusal> {
    let (game, time) = split_game_and_time(rest);
    let length = match time {
        Some(time) => match duration(&time) {
            Some(length) if length <= LONGEST_ARENA => Some(length),
            _ => return Err(Refusal::ArenaLength),
        },
        None => None,
    };
    Ok(TeacherCommand::StartArena { game: optional(&game, str::parse)?, length })
}

/// Splits `nim for 10m` into the game and the time. A time with its unit is clear without `for`.
fn split_game_and_time(text: &str) -> (String, Option<String>) {
    let (game, time) = split_at_for(text);
    if time.is_none() {
        let (before, last_word) = text.rsplit_once(' ').unwrap_or(("", text));
        // A bare `0` parses as a time, but in `nim 3 0` it is a heap.
        if humantime::parse_duration(last_word).is_ok_and(|length| !length.is_zero()) {
            return (before.into(), Some(last_word.into()));
        }
    }
    (game, time)
}

/// Reads a time above zero, such as `45s` or `10 minutes`. A bare number is seconds.
pub fn duration(text: &str) -> Option<Duration> {
    let duration = match text.parse() {
        Ok(seconds) => Duration::from_secs(seconds),
        Err(_) => humantime::parse_duration(text).ok()?,
    };
    if duration.is_zero() { None } else { Some(duration) }
}

/// Returns the words before `for`, and the words after it if there is a `for`.
fn split_at_for(text: &str) -> (String, Option<String>) {
    let words: Vec<&str> = text.split_whitespace().collect();
    match words.iter().position(|word| word.eq_ignore_ascii_case("for")) {
        Some(at) => (words[..at].join(" "), Some(words[at + 1..].join(" "))),
        None => (words.join(" "), None),
    }
}

/// Reads a name with `read`, unless the text is nearly a login code. A name is shown to classmates
/// and logged, so a mistyped code must not become one.
fn name_unless_code(
    text: &str,
    read: fn(&str) -> Result<Name, LobbyError>,
) -> Result<Name, Refusal> {
    if code::nearly_appears_in(text) { Err(Refusal::StrayCode) } else { Ok(read(text)?) }
}

/// Parses an argument that may be left out.
fn optional<T, E>(rest: &str, parse: impl FnOnce(&str) -> Result<T, E>) -> Result<Option<T>, E> {
    if rest.is_empty() { Ok(None) } else { parse(rest).map(Some) }
}

/// Returns the command, or else a [`Command::Invalid`] that holds the error.
fn or_invalid(command: Result<Command, impl Into<Refusal>>) -> Command {
    command.unwrap_or_else(|refusal| Command::Invalid(refusal.into()))
}

fn parse_usize(text: &str) -> Option<usize> {
    number::parse(text).ok()?.try_into().ok()
}
