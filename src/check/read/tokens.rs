//! Splits a line into words, numbers and punctuation.

use crate::unicode::{fold, straighten};

/// Stands for "1 or 2" and its like, which offer moves and report none.
pub const CHOICES: &str = "1|2";

/// Whether the word is in a list of words with spaces between them.
pub fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

pub fn number(token: &str) -> Option<i64> {
    token.parse::<i32>().ok().map(i64::from)
}

/// Drops the escape sequences that set colours or clear the screen.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let first = pieces.next();
    let rest = pieces.map(|piece| {
        let end = piece.trim_start_matches(|c: char| c.is_ascii_digit() || ";?".contains(c));
        end.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(end)
    });
    first.into_iter().chain(rest).collect()
}

/// Words are in lower case and numbers in digits. Of punctuation, only `, . ? :` remain.
pub fn tokens(line: &str) -> Vec<String> {
    let line = String::from_iter(line.chars().filter_map(fold).map(straighten)).to_lowercase();
    let line =
        [("n't", " not"), ("(s)", ""), ("...", " "), ("'s", ""), ("->", " "), ("y/n", " yn ")]
            .iter()
            .fold(line, |line, (from, to)| line.replace(from, to));
    let pieces = split(&line);
    let (mut rest, mut tokens) = (&pieces[..], Vec::<String>::new());
    while !rest.is_empty() {
        let (token, length) = match *rest {
            ["1" | "2", "or", "1" | "2" | "3", ..] => (CHOICES, 3),
            ["1", _, "or", "2", ..] => (CHOICES, 4),
            ["1", "to" | "and" | "-" | "/" | ",", "2", ref next @ ..] if !tells_pile(next) => {
                (CHOICES, 3)
            }
            [digits, ".", "0", ..] if number(digits).is_some() => (digits, 3),
            ["player" | "p", "1", ..] if tokens.last().is_none_or(|by| by != "by") => {
                ("player1", 2)
            }
            ["player" | "p", "2", ..] if tokens.last().is_none_or(|by| by != "by") => {
                ("player2", 2)
            }
            ["computer" | "cpu" | "ai" | "other", "player", ..] => ("computer", 2),
            ["your", "opponent" | "computer" | "rival" | "enemy", ..] => ("computer", 2),
            ["a", "pair" | "couple", ..] => ("2", 2),
            ["a", "single" | "stick", ..] => ("1", 2),
            ["last" | "final", "1", ..] => ("last", 2),
            ["no", "1", ..] => ("nobody", 2),
            ["!" | ";" | "/" | "|", ..] => (".", 1),
            ["-" | "(" | ")", ..] => (",", 1),
            [piece, ..] => (piece, 1),
            [] => break,
        };
        tokens.push(token.into());
        rest = &rest[length..];
    }
    tokens
}

/// Whether these pieces show that no range came before: "takes 1 and 2 remain", or "1 - 2 = -1".
fn tells_pile(next: &[&str]) -> bool {
    matches!(next, [":", sum, ..] if number(sum).is_some())
        || next.iter().take(3).any(|piece| is_in(piece, "left remain remaining go"))
}

fn split(line: &str) -> Vec<&str> {
    let (mut pieces, mut at) = (Vec::new(), 0);
    while let Some(c) = line[at..].chars().next() {
        let (before, after) = (&line[..at], &line[at + c.len_utf8()..]);
        let is_sign = c == '-'
            && after.starts_with(|c: char| c.is_ascii_digit())
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '-');
        let rest = match c {
            _ if c.is_ascii_digit() || is_sign => after.trim_start_matches(char::is_numeric),
            _ if c.is_alphabetic() => after.trim_start_matches(char::is_alphabetic),
            _ => after,
        };
        let piece = &line[at..line.len() - rest.len()];
        match piece {
            "zero" | "none" => pieces.push("0"),
            "one" => pieces.push("1"),
            "two" | "both" => pieces.push("2"),
            "three" => pieces.push("3"),
            "cannot" => pieces.push("not"),
            "=" => pieces.push(":"),
            _ if c.is_alphanumeric() || ",.?:!;/|-()".contains(c) => pieces.push(piece),
            _ => {}
        }
        at += piece.len();
    }
    pieces
}

/// The tokens without what changes from one turn to the next: numbers, plurals and punctuation.
pub fn shape(tokens: &[String]) -> Vec<&str> {
    let words = tokens
        .iter()
        .filter(|token| token.starts_with(char::is_alphanumeric) || number(token).is_some());
    words
        .map(|word| match word.as_str() {
            _ if number(word).is_some() => "#",
            "is" | "are" => "be",
            word => word.trim_end_matches("es").trim_end_matches(['s', 'e']),
        })
        .collect()
}
