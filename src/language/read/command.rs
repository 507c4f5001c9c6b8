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
/// What follows these is a secret or a chosen name, where any word may be meant.
const VERBATIM: [&str; 3] = ["login", "teacher", "name"];
const WITH_NUMBERS: [&str; 4] = ["lesson", "play", "solve", "exam"];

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
    !matches!(
        command,
        Command::Unreadable(_)
            | Command::Invalid(
                Refusal::Usage(_)
                    | Refusal::NoSuchTopic
                    | Refusal::Setup(MisspeltGame(_) | NameFirst | UnknownGame | UnknownWord)
            )
    )
}

/// The forms that `help` lists, which are all that a bot may use.
pub fn exact(line: &str) -> Option<Command> {
    let lower = line.to_lowercase();
    let word = lower.split(' ').next().unwrap_or_default();
    match lower.as_str() {
        "" => return Some(Command::Blank),
        "y" | "yes" => return Some(Command::Answer(true)),
        "n" | "no" => return Some(Command::Answer(false)),
        "q" => return Some(Command::Quit),
        _ => {}
    }
    // Marks are written like `lesson2`, so students type that.
    if lower.starts_with("lesson")
        && let Some(Mark::Lesson(number)) = Mark::named(&lower)
    {
        return Some(Command::Lesson(Some(number)));
    }
    let spec = CommandSpec::named(word);
    // Otherwise a code could become a name, and so be echoed, shown to classmates and logged.
    if spec.is_none_or(|spec| !["login", "teacher"].contains(&spec.word)) && code::appears_in(line)
    {
        return Some(Command::Invalid(Refusal::StrayCode));
    }
    if let Some(spec) = spec {
        let rest = line.split_once(' ').map_or("", |(_, rest)| rest.trim_start());
        return Some((spec.parse)(rest).unwrap_or(Command::Invalid(Refusal::Usage(spec.word))));
    }
    let game = Variant::named(word)?;
    Some(Command::Unreadable(ParseError::NearMiss("play", Some(game.name))))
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
    let word = bare.get(start)?.trim_start_matches(PREFIXES);
    if word.is_empty() {
        return None;
    }
    let arguments = start + 1;
    let rest = if VERBATIM.contains(&word) {
        typed[arguments..].join(" ").trim_matches(QUOTES).to_owned()
    } else {
        let end = arguments + before_courtesy(&bare[arguments..]);
        match WITH_NUMBERS.contains(&word) {
            true => numerals::in_digits(&bare[arguments..end]).join(" "),
            false => {
                Vec::from_iter(typed[arguments..end].iter().map(|word| self::bare(word))).join(" ")
            }
        }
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
