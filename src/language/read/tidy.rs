//! A command with courtesy, quotes or punctuation around it: `please play nim!`

use super::vocabulary::COURTESY;
use super::words::longest;
use super::{exact, numerals};
use crate::language::commands::CommandSpec;
use crate::message::Command;

/// Screens say `Type help`, and some people type all of that.
const OPENINGS: &str = "type, ok, okay, so, now, just";
const QUOTES: &[char] = &['"', '\'', '`', '(', ')', '[', ']', '{', '}', '<', '>', '*'];
const STOPS: &[char] = &['.', ',', '!', '?', ';', ':'];
/// What other programs want before a command.
const PREFIXES: &[char] = &['/', '\\', '-', ':', '!', '.'];
/// What follows these is a secret or a chosen name, where any word may be meant.
const VERBATIM: [&str; 3] = ["login", "teacher", "name"];
const WITH_NUMBERS: [&str; 4] = ["lesson", "play", "solve", "exam"];

/// The command, or its refusal. None if the line does not start with one.
pub fn command(line: &str) -> Option<Command> {
    let typed: Vec<&str> = line.split_whitespace().collect();
    let bare: Vec<String> = typed.iter().map(|word| bare(word).to_lowercase()).collect();
    let mut start = 0;
    while let Some(length) =
        [COURTESY, OPENINGS].iter().find_map(|list| longest(list, &bare[start..]))
    {
        start += length;
    }
    let word = bare.get(start)?.trim_start_matches(PREFIXES);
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
    let command = exact::parse(format!("{word} {rest}").trim());
    let is_command = CommandSpec::named(word).is_some() || exact::is_understood(&command);
    (is_command && !word.is_empty() && !matches!(command, Command::Answer(_))).then_some(command)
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
