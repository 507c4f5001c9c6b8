//! Splits a line into words, numbers and punctuation.

use crate::unicode::{fold, straighten};

/// Stands for "1 or 2" and its like, which offer moves and report none.
pub const CHOICES: &str = "1|2";

/// Whether the word is in a list of words with spaces between them.
pub fn is_in(word: &str, list: &str) -> bool {
    // The judge spends much of its time here, and bytes are split more quickly than text.
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// Reads a token as a number, if it is one of a size that a game can have.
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

/// Splits a line into tokens. Words are in lower case and numbers in digits. Of punctuation, only
/// `, . ? :` remain.
pub fn tokens(line: &str) -> Vec<String> {
    let mut line = line.chars().filter_map(fold).map(straighten).collect::<String>().to_lowercase();
    for (from, to) in
        [("n't", " not"), ("(s)", ""), ("...", " "), ("'s", ""), ("->", " "), ("y/n", " yn ")]
    {
        line = line.replace(from, to);
    }
    let pieces = split(&line);
    let mut rest = &pieces[..];
    let mut tokens = Vec::<String>::new();
    while !rest.is_empty() {
        let previous = tokens.last().map_or("", String::as_str);
        let joined;
        let (token, length) = match *rest {
            _ if let Some(length) = length_of_choices(rest, previous) => (CHOICES, length),
            [digits, ".", "0", ..] if number(digits).is_some() => (digits, 3),
            ["player" | "p", label, ..] if previous != "by" && is_label(label) => {
                joined = format!("player{label}");
                (&*joined, 2)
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

/// Whether a piece can tell two players apart, as in "Player 2" or "Player B".
fn is_label(piece: &str) -> bool {
    is_in(piece, "0 1 2 a b")
}

/// If the pieces begin with a list or a range of moves, returns how many belong to it. Examples are
/// "1 or 2", "1, 2 or 3", "1/2/3", "1-4" and "between 1 and 4".
fn length_of_choices(pieces: &[&str], previous: &str) -> Option<usize> {
    let is_above_one = |piece: &str| number(piece) > Some(1);
    match *pieces {
        ["1", _, "or", "2", ..] => return Some(4),
        ["2", "or", "1" | "3", ..] => return Some(3),
        ["1", "to", last, ref next @ ..] if is_above_one(last) && !tells_pile(next) => {
            return Some(3);
        }
        ["1", "and", last, ..] if previous == "between" && is_above_one(last) => return Some(3),
        ["1", ..] => {}
        _ => return None,
    }
    let mut length = 1;
    for next in 2.. {
        let rest = &pieces[length..];
        let joints = rest.iter().take_while(|piece| is_in(piece, ", / - or and")).count();
        if joints == 0 || rest.get(joints).and_then(|piece| number(piece)) != Some(next) {
            break;
        }
        length += joints + 1;
    }
    // "It takes 1, 2 are in the pile" is no list.
    let list = &pieces[..length];
    let numbers = list.iter().filter(|piece| number(piece).is_some()).count();
    let is_plain_list = numbers > 2 || list.contains(&"/") && !tells_pile(&pieces[length..]);
    (is_plain_list || list.contains(&"or")).then_some(length)
}

/// Whether these pieces show that no range came before: "takes 1 and 2 remain", or "1 - 2 = -1".
fn tells_pile(next: &[&str]) -> bool {
    matches!(next, [":", sum, ..] if number(sum).is_some())
        || next.iter().take(3).any(|piece| is_in(piece, "left remain remaining go"))
}

/// Cuts a line into words, numbers and marks. Small numbers that are written out become digits.
pub fn split(line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut at = 0;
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
            "four" => pieces.push("4"),
            "five" => pieces.push("5"),
            "-" if before.ends_with(char::is_numeric) && after.starts_with(char::is_numeric) => {
                pieces.push("to");
            }
            "cannot" => pieces.push("not"),
            "=" => pieces.push(":"),
            _ if c.is_alphanumeric() || ",.?:!;/|-()".contains(c) => pieces.push(piece),
            _ => {}
        }
        at += piece.len();
    }
    pieces
}

/// Returns the tokens without what changes from one turn to the next: numbers, plurals,
/// punctuation, and the length of a pile that is drawn with letters.
pub fn shape(tokens: &[String]) -> Vec<&str> {
    let mut shape = Vec::new();
    for token in tokens {
        let word = match token.as_str() {
            _ if number(token).is_some() => "#",
            _ if !token.starts_with(char::is_alphanumeric) => continue,
            "is" | "are" => "be",
            word if is_one_letter_repeated(word) => &word[..word.ceil_char_boundary(1)],
            word => word.trim_end_matches("es").trim_end_matches(['s', 'e']),
        };
        if !is_one_letter_repeated(word) || shape.last() != Some(&word) {
            shape.push(word);
        }
    }
    shape
}

/// Whether a word is like "O" or "IIII".
pub fn is_one_letter_repeated(word: &str) -> bool {
    word.chars()
        .next()
        .is_some_and(|first| first.is_alphabetic() && word.chars().all(|c| c == first))
}

#[test]
fn a_list_of_moves_is_one_token_and_a_move_beside_a_pile_is_not() {
    for list in ["1 or 2", "1, 2, or 3", "1, 2, 3", "(1/2)", "1-4", "between 1 and 4", "one or two"]
    {
        assert!(tokens(list).contains(&CHOICES.into()), "{list}");
    }
    for report in ["takes 1, 2 in the heap", "takes 1, and 2 are there", "1 - 2 = -1", "1-2=-1"] {
        assert!(!tokens(report).contains(&CHOICES.into()), "{report}");
    }
}
