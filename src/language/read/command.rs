//! Reads a line that starts with a command.

use super::numerals;
use super::vocabulary::COURTESY;
use super::words::{self, longest_phrase};
use crate::course::Mark;
use crate::game::{Level, SetupError, Variant, nearest};
use crate::language::commands::{COMMANDS, CommandSpec};
use crate::message::{Command, ParseError, Refusal};
use crate::records::code;

/// Words that may come before a command. Screens say `Type help`, and some people type all of that.
const OPENINGS: &str = "type, ok, okay, so, now, just";
/// Marks that people put around a word.
const QUOTES: &[char] = &['"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '*'];
/// Marks that people put after a word.
const STOPS: &[char] = &['.', ',', '!', '?', ';', ':'];
/// Marks that other programs want before a command, as in `/help`.
const PREFIXES: &[char] = &['/', '\\', '-', ':', '!', '.'];

/// Reads a person's line as a command, or as the refusal of one. Returns `None` if the line does
/// not start with a command.
pub fn read(line: &str) -> Option<Command> {
    let as_typed = exact(line);
    if as_typed.as_ref().is_some_and(is_valid) {
        return as_typed;
    }
    let tidied = read_tidied(&words::to_plain(line));
    if tidied.as_ref().is_some_and(is_valid) {
        return tidied;
    }
    // Neither reading can be obeyed, so the complaint is about what was typed, if there is one.
    as_typed.or(tidied)
}

fn is_valid(command: &Command) -> bool {
    !matches!(command, Command::Invalid(_) | Command::Unreadable(_))
}

/// Returns whether the line was surely meant as this command. Some lines only happen to start like
/// a command, as `leave 2` and `play again` do.
pub fn is_certain(command: &Command) -> bool {
    use SetupError::{MisspeltGame, NameFirst, UnknownGame, UnknownWord};
    match command {
        Command::Invalid(Refusal::Setup(error)) => {
            !matches!(error, MisspeltGame(_) | NameFirst | UnknownGame | UnknownWord)
        }
        Command::Invalid(refusal) => !matches!(refusal, Refusal::Usage(_) | Refusal::NoSuchTopic),
        Command::Unreadable(_) => false,
        _ => true,
    }
}

/// Reads a command in a form that `help` lists, which are all that a bot may use. Returns `None`
/// if the line starts with neither a command nor the name of a game.
pub fn exact(line: &str) -> Option<Command> {
    let lower = line.to_lowercase();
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
        return Some(Command::Lesson(number));
    }

    let word = lower.split(' ').next().unwrap_or_default();
    let spec = CommandSpec::named(word);
    let takes_secret = spec.is_some_and(|spec| matches!(spec.word, "login" | "teacher"));
    // A stray code could become a name, and so be echoed, shown to classmates and logged.
    if !takes_secret && code::appears_in(line) {
        return Some(Command::Invalid(Refusal::StrayCode));
    }
    if let Some(spec) = spec {
        let rest = line.split_once(' ').map_or("", |(_, rest)| rest.trim_start());
        return Some(spec.read(rest));
    }

    let game = Variant::named(word)?;
    Some(Command::Unreadable(ParseError::NearMiss("play", Some(game.name))))
}

/// Suggests the command that the word is a slip for, or `level` if the word is a level's name.
pub fn near_miss(word: &str) -> Option<ParseError> {
    if let Some(level) = Level::named(word) {
        return Some(ParseError::NearMiss("level", Some(level.name())));
    }
    let spec = nearest(word, COMMANDS, |spec| spec.word)?;
    Some(ParseError::NearMiss(spec.word, None))
}

/// Reads a command that has courtesy, quotes or punctuation around it, such as `please play nim!`.
fn read_tidied(line: &str) -> Option<Command> {
    let typed: Vec<&str> = line.split_whitespace().collect();
    let bare: Vec<String> = typed.iter().map(|word| trim_marks(word).to_lowercase()).collect();

    let word_at = opening_length(&bare);
    let word = bare.get(word_at)?.trim_start_matches(PREFIXES);
    if word.is_empty() {
        return None;
    }

    let start = word_at + 1;
    let end = start + length_before_courtesy(&bare[start..]);
    let arguments = match word {
        // In a secret or a chosen name, any word may be meant.
        "login" | "teacher" | "name" => typed[start..].join(" ").trim_matches(QUOTES).into(),
        // These take numbers, which may be spelt out, as in `lesson two`.
        "lesson" | "play" | "solve" | "exam" | "together" | "practice" => {
            numerals::in_digits(&bare[start..end]).join(" ")
        }
        _ => {
            let words: Vec<&str> = typed[start..end].iter().map(|word| trim_marks(word)).collect();
            words.join(" ")
        }
    };

    match exact(format!("{word} {arguments}").trim())? {
        // A yes, a no or a game's name is no command, so the line is left to the other readers.
        Command::Answer(_) | Command::Unreadable(_) => None,
        command => Some(command),
    }
}

/// Counts the words of courtesy and the [`OPENINGS`] at the start of a line.
fn opening_length(words: &[String]) -> usize {
    let mut length = 0;
    loop {
        let rest = &words[length..];
        match longest_phrase(COURTESY, rest).or_else(|| longest_phrase(OPENINGS, rest)) {
            Some(phrase_length) => length += phrase_length,
            None => return length,
        }
    }
}

/// Takes the quotes from around a word, and the stops from its end. A stop elsewhere stays, so that
/// `1,3,4` and `.5` keep their meaning.
fn trim_marks(word: &str) -> &str {
    word.trim_start_matches(QUOTES).trim_end_matches(|c| QUOTES.contains(&c) || STOPS.contains(&c))
}

/// Counts the words up to the courtesy at their end, so 2 for `nim 7 thank you`. An empty word at
/// the end, which is what remains of a lone stop, is left off too.
fn length_before_courtesy(words: &[String]) -> usize {
    let mut at = 0;
    let mut length = 0;
    while at < words.len() {
        if let Some(phrase_length) = longest_phrase(COURTESY, &words[at..]) {
            at += phrase_length;
            continue;
        }
        if !words[at].is_empty() {
            length = at + 1;
        }
        at += 1;
    }
    length
}
