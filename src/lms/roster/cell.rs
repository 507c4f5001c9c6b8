//! What a cell looks like, for where no heading says what it is: an id, a name, a label or a total.

use super::words::{Kind, LOGINS, NAMES, WITHDRAWN, Words};
use crate::records::{is_address, is_number};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Address,
    Number,
    /// Such as `b0070011`.
    WithDigits,
    /// Such as `mquill`.
    Lowercase,
    /// Such as `MQuill`.
    MixedCase,
    /// Such as `Quill`, or a word of an alphabet that logins are not written in.
    Word,
    Spaced,
}

impl Shape {
    pub fn of(cell: &str) -> Self {
        let is_latin = cell.contains(|c: char| c.is_ascii_alphabetic());
        let is_capitalised = |part: &str| {
            let mut letters = part.chars();
            letters.next().is_none_or(char::is_uppercase) && !letters.any(char::is_uppercase)
        };
        match cell {
            _ if is_address(cell) => Self::Address,
            _ if is_number(cell) => Self::Number,
            _ if cell.contains(' ') => Self::Spaced,
            _ if cell.contains(|c: char| c.is_ascii_digit()) => Self::WithDigits,
            _ if !is_latin || cell.split(['-', '\'', '’']).all(is_capitalised) => Self::Word,
            _ if cell.contains(char::is_uppercase) => Self::MixedCase,
            _ => Self::Lowercase,
        }
    }

    /// Whether no ordinary word looks like this.
    pub fn is_id(self) -> bool {
        matches!(self, Self::Address | Self::Number | Self::WithDigits)
    }
}

/// Whether a cell could be all or part of a person's name.
pub fn is_name(cell: &str) -> bool {
    cell.chars().any(|c| c.is_alphabetic() && !c.is_lowercase())
        && !cell.contains(|c: char| c.is_ascii_digit() || "@:/_".contains(c))
        && !is_group(cell)
}

/// `Monday`, `Lab B` or `Tuesday morning`, but not `Sunday Okafor`.
fn is_group(cell: &str) -> bool {
    let last = cell.rsplit(' ').next().unwrap_or_default();
    let is_tag = last.len() == 1 || last.contains(|c: char| c.is_ascii_digit());
    Words::of(cell).starts_with(&[Kind::Group]) && (is_tag || Words::of(last).is(&[Kind::Group]))
}

/// Whether a word may be somebody's login though it is a heading somewhere, as `sid` and `ad` are.
pub fn is_short_login(cell: &str) -> bool {
    cell.len() <= 4
        && Shape::of(cell) == Shape::Lowercase
        && !Words::of(cell).is(&[Kind::User, Kind::Id, Kind::Name])
}

/// What stands at the top of a column of logins, under no heading that we know.
#[derive(PartialEq, Eq)]
pub enum Top {
    Heading,
    PerhapsHeading,
    Login,
}

impl Top {
    pub fn of<S: AsRef<str>>(first: &str, rest: impl Iterator<Item = S>) -> Self {
        let rest: Vec<Shape> = rest.take(100).map(|cell| Shape::of(cell.as_ref())).collect();
        let (words, shape) = (Words::of(first), Shape::of(first));
        let is_worded = !shape.is_id() && (first.contains(' ') || shape != Shape::Lowercase);
        if words.is_heading() || words.is(&[Kind::Title]) {
            return if is_short_login(first) { Self::PerhapsHeading } else { Self::Heading };
        }
        // A heading this short is an abbreviation in capitals, or one of the known words.
        let is_nickname = first.len() <= 3 && first.contains(|c: char| c.is_ascii_lowercase());
        if rest.is_empty() || rest.contains(&shape) || shape.is_id() || is_nickname {
            return Self::Login;
        }
        let all_are = |shape| rest.iter().all(|&other| other == shape);
        let is_title = words.has(LOGINS) || words.has(NAMES) || words.has(&[Kind::Title]);
        match shape {
            _ if is_worded && is_title => Self::Heading,
            Shape::Spaced if first.contains(|c: char| c.is_ascii_digit()) => Self::Heading,
            Shape::Lowercase if all_are(Shape::Number) => Self::PerhapsHeading,
            Shape::Lowercase => Self::Login,
            _ if all_are(Shape::Number) || all_are(Shape::Address) => Self::Heading,
            Shape::MixedCase if first.contains(char::is_lowercase) => Self::Login,
            _ => Self::PerhapsHeading,
        }
    }
}

/// Whether a cell that stands alone in its row labels the rows below it, or remarks on the file.
pub fn is_label(cell: &str) -> bool {
    let is = |text, kinds| Words::of(text).is(kinds);
    cell.ends_with([':', '：'])
        || cell.starts_with("//")
        || cell.starts_with('#') && cell.contains(' ')
        || ["--", "==", "["].iter().any(|mark| cell.starts_with(mark)) && !cell.contains(['@', ','])
        || match Shape::of(cell) {
            Shape::Word => is(cell, &[Kind::Group, Kind::Title]) || is(cell, WITHDRAWN),
            Shape::WithDigits => {
                cell.starts_with(char::is_uppercase)
                    && is(cell.trim_end_matches(char::is_numeric), &[Kind::Group])
            }
            Shape::Spaced => {
                is(cell, &[Kind::Title])
                    || labels_outsiders(cell)
                    || is_group(cell) && !cell.contains([',', '@'])
            }
            _ => false,
        }
}

/// Whether a label stands above people who are not in the class: `Dropped students`, or `TAs:`.
pub fn labels_outsiders(label: &str) -> bool {
    let words = label.split(' ').filter(|word| {
        !is_number(word.trim_matches(['(', ')', ':'])) && !Words::of(word).is(NAMES)
    });
    Words::of(&String::from_iter(words)).is(&[Kind::Withdrawn, Kind::PerhapsWithdrawn, Kind::Staff])
}

/// `bfenn (dropped)`, or `Bo Fenn - withdrawn`.
pub fn has_left(text: &str) -> bool {
    without_leaving(text) != text
}

/// The text before a remark that says so.
pub fn without_leaving(text: &str) -> &str {
    let parts = text.rsplit_once(['(', '[']).or(text.rsplit_once(" - "));
    parts
        .filter(|(_, remark)| Words::of(remark).is(WITHDRAWN))
        .map_or(text, |(rest, _)| rest.trim())
}

/// Whether a cell sums up the class: `Total`, `Average score`, `Total: 24`, `24 students`.
pub fn is_total(cell: &str) -> bool {
    if cell.contains('@') {
        return false;
    }
    let words = Words::of(cell);
    let has_number = cell.split([' ', ':', '(', ')', '：']).any(is_number);
    words.is(&[Kind::Total])
        || cell.contains([' ', ':', '：'])
            && (words.starts_with(&[Kind::Total])
                || words.has(&[Kind::Total]) && (has_number || is_phrase(cell))
                || has_number && (words.has(NAMES) || cell.ends_with("rows)")))
}

/// Whether a word such as `avg` or `COUNT` is written as a login would be, among these others.
pub fn could_be_login<S: AsRef<str>>(cell: &str, column: impl IntoIterator<Item = S>) -> bool {
    let is_alike =
        |other: &S| other.as_ref() != cell && Shape::of(other.as_ref()) == Shape::MixedCase;
    match Shape::of(cell) {
        Shape::Lowercase => !cell.contains([':', '：']),
        Shape::MixedCase => column.into_iter().take(100).any(|other| is_alike(&other)),
        _ => false,
    }
}

/// Whether a cell may sum up the class or be a name, such as `Max` or `Media generale`, but not `Max Fenn`.
pub fn is_perhaps_total(cell: &str) -> bool {
    let words = Words::of(cell);
    words.is(&[Kind::PerhapsTotal]) || words.starts_with(&[Kind::PerhapsTotal]) && is_phrase(cell)
}

/// A name has only short words in lower case, such as `van` and `de`.
fn is_phrase(cell: &str) -> bool {
    let is_plain = |word: &str| word.chars().count() > 3 && word.starts_with(char::is_lowercase);
    cell.starts_with(char::is_uppercase) && cell.split(' ').any(is_plain)
}
