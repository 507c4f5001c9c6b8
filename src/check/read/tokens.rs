//! Splits a line into words, numbers and punctuation.

use crate::unicode::{fold, straighten};

/// The token for "1 or 2" and its like, which offer moves and report none.
pub const CHOICES: &str = "1|2";

/// What is replaced in a line before it is split, and by what.
const REPLACEMENTS: [(&str, &str); 6] =
    [("n't", " not"), ("(s)", ""), ("...", " "), ("'s", ""), ("->", " "), ("y/n", " yn ")];

/// Whether the word is in a list of words with spaces between them.
pub fn is_in(word: &str, list: &str) -> bool {
    // The judge spends much of its time here, and bytes are split more quickly than text.
    list.as_bytes().split(|&byte| byte == b' ').any(|listed| listed == word.as_bytes())
}

/// Whether any of the words is in a list of words with spaces between them.
pub fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(word, list))
}

/// Reads a token as a number, if it is one of a size that a game can have.
pub fn number(token: &str) -> Option<i64> {
    token.parse::<i32>().ok().map(i64::from)
}

/// Drops the escape sequences that set colours or clear the screen.
pub fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    // Each further piece begins with the rest of a sequence: its parameters, and then a letter.
    for piece in pieces {
        let rest = piece.trim_start_matches(|c: char| c.is_ascii_digit() || ";?".contains(c));
        plain += rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest);
    }
    plain
}

/// Splits a line into tokens. Words are in lower case and numbers in digits. Of punctuation, only
/// `, . ? :` remain.
///
/// "Player 2 takes one; 5 remain!" gives `player2`, `takes`, `1`, `.`, `5`, `remain` and `.`.
pub fn tokens(line: &str) -> Vec<String> {
    let mut line = line.chars().filter_map(fold).map(straighten).collect::<String>().to_lowercase();
    for (from, to) in REPLACEMENTS {
        line = line.replace(from, to);
    }
    // Each token stands for one piece, or for a phrase of several.
    let pieces = split(&line);
    let mut rest = &pieces[..];
    let mut tokens = Vec::<String>::new();
    while !rest.is_empty() {
        let previous = tokens.last().map_or("", String::as_str);
        let joined;
        let (token, length) = match *rest {
            _ if let Some(length) = length_of_choices(rest, previous) => (CHOICES, length),
            // A program that counts with floats prints "5.0".
            [digits, ".", "0", ..] if number(digits).is_some() => (digits, 3),
            // In "sticks taken by player 2", the number is read as the move.
            ["player" | "p", label, ..] if previous != "by" && is_label(label) => {
                joined = format!("player{label}");
                (&*joined, 2)
            }
            ["computer" | "cpu" | "ai" | "other", "player", ..] => ("computer", 2),
            ["your", "opponent" | "computer" | "rival" | "enemy", ..] => ("computer", 2),
            ["a", "pair" | "couple", ..] => ("2", 2),
            ["a", "single" | "stick", ..] => ("1", 2),
            // These were "the last one" and "no one", before `split` made a digit of "one".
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

/// Returns how many pieces belong to the list or range of moves that they begin with, if they begin
/// with one. Examples are "1 or 2", "1, 2 or 3", "1/2/3", "1-4" and "between 1 and 4". `previous`
/// is the token before the pieces.
fn length_of_choices(pieces: &[&str], previous: &str) -> Option<usize> {
    match *pieces {
        // "1 stick or 2".
        ["1", _, "or", "2", ..] => Some(4),
        ["2", "or", "1" | "3", ..] => Some(3),
        ["1", "to", last, ref next @ ..] if is_above_one(last) && !tells_pile(next) => Some(3),
        ["1", "and", last, ..] if previous == "between" && is_above_one(last) => Some(3),
        ["1", ..] => length_of_list(pieces),
        _ => None,
    }
}

fn is_above_one(piece: &str) -> bool {
    number(piece).is_some_and(|number| number > 1)
}

/// Returns how many pieces belong to a list of moves that counts up from the first piece, which is
/// 1. Returns `None` if they make no such list.
fn length_of_list(pieces: &[&str]) -> Option<usize> {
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

/// Whether the pieces after what looked like a range show that it was a move and a pile, as in
/// "takes 1 - 2 remain" or "1 - 2 = -1".
fn tells_pile(next: &[&str]) -> bool {
    matches!(next, [":", sum, ..] if number(sum).is_some())
        || next.iter().take(3).any(|piece| is_in(piece, "left remain remaining go"))
}

/// Cuts a line into words, numbers and marks. Small numbers that are written out become digits.
///
/// "take 1-3, not -2 or five" gives `take`, `1`, `to`, `3`, `,`, `not`, `-2`, `or` and `5`.
pub fn split(line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let mut at = 0;
    while let Some(c) = line[at..].chars().next() {
        let before = &line[..at];
        let after = &line[at + c.len_utf8()..];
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
///
/// The tokens of "5 matches are left." give `#`, `match`, `be` and `left`. A final "e" goes too, so
/// that "stone" and "stones" both give `ston`.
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
        // "O O O" has the same shape as "O".
        let continues_drawing = is_one_letter_repeated(word) && shape.last() == Some(&word);
        if !continues_drawing {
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
