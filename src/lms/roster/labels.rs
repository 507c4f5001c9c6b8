//! The cells that speak of the class, or of part of it, and are no student.

use super::shape::{Shape, is_group};
use super::words::{Kind, NAMES, WITHDRAWN, Words};
use crate::records::is_number;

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
    let remark = text.rsplit_once(['(', '[']).or(text.rsplit_once(" - "));
    remark.is_some_and(|(_, remark)| Words::of(remark).is(WITHDRAWN))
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
