//! A bot's line: an exact command, or a move in the few words of the protocol.
//!
//! Programs rely on what this accepts, so its words must not change.

use super::vocabulary::{self, Action, Part};
use super::{command, grammar, moves};
use crate::game::{Verb, number};
use crate::message::{Command, ParseError};

pub fn read(line: &str) -> Command {
    if let Some(Ok(version)) = line.strip_prefix("relay ").map(str::parse) {
        return Command::Relay(version);
    }
    command::exact(line).unwrap_or_else(|| {
        parts(&line.to_lowercase())
            .and_then(|parts| moves::without_board(&grammar::parse(&parts)?))
            .map_or_else(Command::Unreadable, Command::Move)
    })
}

/// Keeps only verbs, amounts and heaps. A number after `from` or `heap` becomes that heap's letter,
/// since a bot never names a heap by its size.
fn parts(line: &str) -> Result<Vec<Part>, ParseError> {
    let (mut parts, mut is_heap_next) = (Vec::new(), false);
    for token in tokens(line.strip_prefix("i take ").unwrap_or(line)) {
        match part(token)? {
            Part::Heap => is_heap_next = true,
            Part::Thing | Part::By => {}
            verb @ Part::Action(_) => parts.push(verb),
            part => parts.push(match (part, std::mem::take(&mut is_heap_next)) {
                (Part::Number(number), true) => Part::Letter(grammar::index_of(number)),
                _ => part,
            }),
        }
    }
    Ok(parts)
}

fn part(token: &str) -> Result<Part, ParseError> {
    match token {
        "divide" => Ok(Part::Action(Action::Only(Verb::Divide))),
        "erase" => Ok(Part::Action(Action::Only(Verb::Erase))),
        "from" => Ok(Part::Heap),
        "by" => Ok(Part::By),
        _ if token.contains(',') && !number::has_thousands(token) => Err(ParseError::TwoNumbers),
        _ if number::is_numeric(token) => {
            number::parse(token).map(Part::Number).map_err(ParseError::Number)
        }
        _ => vocabulary::letter_or_own_word(token)
            .ok_or_else(|| command::near_miss(token).unwrap_or(ParseError::Unknown)),
    }
}

/// Runs of letters, and runs of everything else. `a2` is two, and so is `a, 2`.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    let runs = std::iter::from_fn(move || {
        rest = rest.trim_start();
        let is_word = rest.chars().next()?.is_alphabetic();
        let end =
            rest.find(|c: char| c == ' ' || c.is_alphabetic() != is_word).unwrap_or(rest.len());
        let token;
        (token, rest) = rest.split_at(end);
        Some(token.trim_matches([',', ':']))
    });
    runs.filter(|token| !token.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Attempt;

    #[test]
    fn the_released_forms_keep_their_meaning() {
        let attempt = |verb, heap, amount| Some(Attempt { verb, heap, amount });
        let take = Some(Verb::Take);
        for (lines, meaning) in [
            ("a 2|2 a|A2|2a|a, 2|a: +02|2 from 1|i take 2 from a", attempt(None, Some(0), 2)),
            ("take 2 from 3 sticks|row 3 eat 2|from take 3 2", attempt(take, Some(2), 2)),
            ("divide by 9|erase divide 9 from", attempt(Some(Verb::Divide), None, 9)),
            ("erase 1,000", attempt(Some(Verb::Erase), None, 1000)),
            ("1 2|1,2|9 divide 3|a heap 2|a-2|take a stick|remove 2|stones 2|2.", None),
        ] {
            for line in lines.split('|') {
                let read =
                    if let Command::Move(attempt) = read(line) { Some(attempt) } else { None };
                assert_eq!(read, meaning, "{line}");
            }
        }
    }
}
