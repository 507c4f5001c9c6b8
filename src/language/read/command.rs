//! A line that starts with a command.

use super::numerals;
use super::vocabulary::COURTESY;
use super::words::{self, longest};
use crate::course::Mark;
use crate::game::{Level, SetupError, Variant, nearest};
use crate::language::commands::{COMMANDS, CommandSpec};
use crate::message::{Command, ParseError, Refusal};
use crate::records::code;

/// Screens say `Type help`, and some people type all of that.
const OPENINGS: &str = "type, ok, okay, so, now, just";
const QUOTES: &[char] = &['"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '*'];
const STOPS: &[char] = &['.', ',', '!', '?', ';', ':'];
/// What other programs want before a command.
const PREFIXES: &[char] = &['/', '\\', '-', ':', '!', '.'];

/// A person's command, or its refusal. None if the line does not start with one.
pub fn read(line: &str) -> Option<Command> {
    let is_obeyed =
        |command: &Command| !matches!(command, Command::Invalid(_) | Command::Unreadable(_));
    match exact(line) {
        Some(command) if is_obeyed(&command) => Some(command),
        Some(refusal) => tidied(&words::plain(line)).filter(is_obeyed).or(Some(refusal)),
        None => tidied(&words::plain(line)),
    }
}

/// False if the line may only happen to start like a command, as `leave 2` and `play again` do.
pub fn is_certain(command: &Command) -> bool {
    use SetupError::{MisspeltGame, NameFirst, UnknownGame, UnknownWord};
    match command {
        Command::Invalid(Refusal::Setup(error)) => {
            !matches!(error, MisspeltGame(_) | NameFirst | UnknownGame | UnknownWord)
        }
        Command::Invalid(refusal) => !matches!(refusal, Refusal::Usage(_) | Refusal::NoSuchTopic),
        _ => !matches!(command, Command::Unreadable(_)),
    }
}

/// The forms that `help` lists, which are all that a bot may use.
pub fn exact(line: &str) -> Option<Command> {
    let lower = line.to_lowercase();
    let word = lower.split(' ').next().unwrap_or_default();
    let spec = CommandSpec::named(word);
    let takes_secret = spec.is_some_and(|spec| matches!(spec.word, "login" | "teacher"));
    Some(match lower.as_str() {
        "" => Command::Blank,
        "y" | "yes" => Command::Answer(true),
        "n" | "no" => Command::Answer(false),
        "q" => Command::Quit,
        // Marks are written like `lesson2`, so students type that.
        _ if lower.starts_with("lesson")
            && let Some(Mark::Lesson(number)) = Mark::named(&lower) =>
        {
            Command::Lesson(number)
        }
        // Otherwise a code could become a name, and so be echoed, shown to classmates and logged.
        _ if !takes_secret && code::appears_in(line) => Command::Invalid(Refusal::StrayCode),
        _ if let Some(spec) = spec => {
            let rest = line.split_once(' ').map_or("", |(_, rest)| rest.trim_start());
            spec.read(rest)
        }
        _ => Command::Unreadable(ParseError::NearMiss("play", Some(Variant::named(word)?.name))),
    })
}

/// The command that the word is a slip for, or that should come before it.
pub fn near_miss(word: &str) -> Option<ParseError> {
    match Level::named(word) {
        Some(level) => Some(ParseError::NearMiss("level", Some(level.name()))),
        None => Some(ParseError::NearMiss(nearest(word, COMMANDS, |spec| spec.word)?.word, None)),
    }
}

/// A command with courtesy, quotes or punctuation around it: `please play nim!`
fn tidied(line: &str) -> Option<Command> {
    let typed: Vec<&str> = line.split_whitespace().collect();
    let bare: Vec<String> = typed.iter().map(|word| bare(word).to_lowercase()).collect();
    let mut start = 0;
    while let Some(length) =
        [COURTESY, OPENINGS].iter().find_map(|list| longest(list, &bare[start..]))
    {
        start += length;
    }
    let word =
        Some(bare.get(start)?.trim_start_matches(PREFIXES)).filter(|word| !word.is_empty())?;
    let arguments = start + 1;
    let end = arguments + before_courtesy(&bare[arguments..]);
    let rest = match word {
        // A secret or a chosen name, where any word may be meant.
        "login" | "teacher" | "name" => typed[arguments..].join(" ").trim_matches(QUOTES).into(),
        "lesson" | "play" | "solve" | "exam" | "together" | "practice" => {
            numerals::in_digits(&bare[arguments..end]).join(" ")
        }
        _ => Vec::from_iter(typed[arguments..end].iter().map(|word| self::bare(word))).join(" "),
    };
    exact(format!("{word} {rest}").trim())
        .filter(|command| !matches!(command, Command::Answer(_) | Command::Unreadable(_)))
}

/// A stop inside a word stays, so that `1,3,4` and `.5` keep their meaning.
fn bare(word: &str) -> &str {
    word.trim_start_matches(QUOTES).trim_end_matches(|c| QUOTES.contains(&c) || STOPS.contains(&c))
}

/// How many words are left without the courtesy at their end. A stop alone is an empty word.
fn before_courtesy(words: &[String]) -> usize {
    let (mut at, mut end) = (0, 0);
    while at < words.len() {
        let courtesy = longest(COURTESY, &words[at..]);
        if courtesy.is_none() && !words[at].is_empty() {
            end = at + 1;
        }
        at += courtesy.unwrap_or(1);
    }
    end
}
