//! Reads a bot's line, which must be an exact command, or a move in a form that the manual shows.
//!
//! Programs rely on those forms, so none of them may be dropped.

use super::{command, grammar};
use crate::game::{Attempt, Verb, number};
use crate::message::{Command, ParseError};

/// Reads a line that a bot has sent.
pub fn read(line: &str) -> Command {
    if let Some(Ok(version)) = line.strip_prefix("relay ").map(str::parse) {
        return Command::Relay(version);
    }
    if let Some(command) = command::exact(line) {
        return command;
    }
    match read_move(&line.to_lowercase()) {
        Ok(attempt) => Command::Move(attempt),
        Err(error) => Command::Unreadable(error),
    }
}

/// Reads a move from a line in lower case.
fn read_move(line: &str) -> Result<Attempt, ParseError> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (verb, heap, amount) = match words[..] {
        ["take", amount] => (Some(Verb::Take), None, amount),
        ["take", amount, "from", heap] => (Some(Verb::Take), Some(read_heap(heap)?), amount),
        ["divide", amount] | ["divide", "by", amount] => (Some(Verb::Divide), None, amount),
        ["erase", amount] => (Some(Verb::Erase), None, amount),
        [amount] if number::is_numeric(amount) => (None, None, amount),
        // `a 2`
        [letter, amount] if let Some(heap) = heap_with_letter(letter) => (None, Some(heap), amount),
        // `2 a`
        [amount, letter] if let Some(heap) = heap_with_letter(letter) => (None, Some(heap), amount),
        // `a2`
        [word]
            if let Some((letter, amount)) = word.split_at_checked(1)
                && let Some(heap) = heap_with_letter(letter)
                && number::is_numeric(amount) =>
        {
            (None, Some(heap), amount)
        }
        [word] => return Err(command::near_miss(word).unwrap_or(ParseError::Unknown)),
        _ => return Err(ParseError::Unknown),
    };
    let amount = number::parse(amount).map_err(ParseError::Number)?;
    Ok(Attempt { verb, heap, amount })
}

/// Returns the index of a heap that is named by its letter, or by its number from 1.
fn read_heap(word: &str) -> Result<usize, ParseError> {
    match heap_with_letter(word) {
        Some(index) => Ok(index),
        None => number::parse(word).map(grammar::index_of).map_err(|_| ParseError::Unknown),
    }
}

/// Returns the index of the heap that a word names, if the word is a single letter.
fn heap_with_letter(word: &str) -> Option<usize> {
    match word.as_bytes() {
        &[letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forms_in_the_manual_keep_their_meaning() {
        let attempt = |verb, heap, amount| Attempt { verb, heap, amount };
        let take = Some(Verb::Take);
        for (lines, meaning) in [
            ("2", attempt(None, None, 2)),
            ("take 2|TAKE  2", attempt(take, None, 2)),
            ("a 2|2 a|A2", attempt(None, Some(0), 2)),
            ("take 2 from C|take 2 from 3", attempt(take, Some(2), 2)),
            ("divide 9|divide by 9", attempt(Some(Verb::Divide), None, 9)),
            ("erase 1000", attempt(Some(Verb::Erase), None, 1000)),
        ] {
            for line in lines.split('|') {
                assert!(matches!(read(line), Command::Move(read) if read == meaning), "{line}");
            }
        }
    }

    #[test]
    fn no_other_line_is_a_move() {
        let lines = "from take 3 2|row 3 eat 2|erase divide 9 from|i take 2 from a|2 from 1|2a|\
            a, 2|take 2 from 3 sticks|1 2|1,2|9 divide 3|a heap 2|a-2|take a stick|remove 2|\
            stones 2|2.|take|a b|é2";
        for line in lines.split('|') {
            assert!(matches!(read(line), Command::Unreadable(_)), "{line}");
        }
    }
}
