//! The exact forms of moves: `2`, `take 2 from A`, `a2`, `divide by 9`, `erase 5`.

use crate::game::{Attempt, VARIANTS, Verb, number};
use crate::message::ParseError;

/// Reads a line in lower case. None if it has a word that belongs to no move.
pub fn parse(line: &str) -> Option<Result<Attempt, ParseError>> {
    let (mut verb, mut heaps, mut amounts) = (None, Vec::new(), Vec::new());
    let mut names_a_heap = false;
    for token in tokens(line.strip_prefix("i take ").unwrap_or(line)) {
        match token.as_bytes() {
            _ if number::is_numeric(token) => match number::parse(token) {
                Ok(n) if std::mem::take(&mut names_a_heap) => {
                    heaps.push(
                        usize::try_from(n)
                            .ok()
                            .and_then(|n| n.checked_sub(1))
                            .unwrap_or(usize::MAX),
                    );
                }
                Ok(n) => amounts.push(n),
                Err(_) if token.contains(',') && !number::has_thousands(token) => {
                    return Some(Err(ParseError::TwoNumbers));
                }
                Err(error) => return Some(Err(ParseError::Number(error))),
            },
            &[letter @ b'a'..=b'z'] => {
                heaps.push(usize::from(letter - b'a'));
                names_a_heap = false;
            }
            b"divide" => verb = Some(Verb::Divide),
            b"erase" => verb = Some(Verb::Erase),
            b"by" => {}
            _ if token == "from" || VARIANTS.iter().any(|v| v.words.heap == token) => {
                names_a_heap = true
            }
            _ if VARIANTS.iter().any(|v| v.words.verb == token) => verb = Some(Verb::Take),
            _ if VARIANTS.iter().any(|v| [v.words.thing, v.words.things].contains(&token)) => {}
            _ => return None,
        }
    }
    match (amounts.as_slice(), heaps.as_slice()) {
        (&[amount], [] | [_]) => Some(Ok(Attempt { verb, heap: heaps.pop(), amount })),
        ([], []) if verb.is_none() => None,
        ([], _) => Some(Err(ParseError::NoNumber)),
        ([_], _) => None,
        _ => Some(Err(ParseError::TwoNumbers)),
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

    #[test]
    fn every_way_to_take_two_from_the_first_heap_is_the_same() {
        let ways = [
            "a 2",
            "2 a",
            "a2",
            "2a",
            "a, 2",
            "a: +02",
            "take 2 from a",
            "take 2 from 1",
            "2 from a",
            "take 2 sticks from heap a",
            "eat 2 muffins from stack 1",
            "row 1 take 2",
            "from a take 2",
            "i take 2 from a",
        ];
        for line in ways {
            let attempt = parse(line).unwrap().unwrap();
            assert_eq!((attempt.heap, attempt.amount), (Some(0), 2), "{line}");
        }
    }

    #[test]
    fn other_verbs_and_thousands_are_read() {
        let attempt = |verb, amount| Some(Ok(Attempt { verb, heap: None, amount }));
        assert_eq!(parse("divide by 9"), attempt(Some(Verb::Divide), 9));
        assert_eq!(parse("erase 0"), attempt(Some(Verb::Erase), 0));
        assert_eq!(parse("1,000"), attempt(None, 1000));
    }

    #[test]
    fn two_bare_numbers_are_ambiguous() {
        for line in ["1 2", "take 1 2", "1,2", "1, 2"] {
            assert_eq!(parse(line), Some(Err(ParseError::TwoNumbers)), "{line}");
        }
    }
}
