//! What reading a roster takes and gives.

use encoding_rs::Encoding;

use super::cell::labels_outsiders;
use crate::error::quoted;
pub use crate::records::Entry;

/// What the instructor says about a file. A column is a heading, or a number from 1.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub login: Option<String>,
    pub names: Vec<String>,
    pub encoding: Option<&'static Encoding>,
}

#[derive(Debug, Default)]
pub struct Roster {
    pub entries: Vec<Entry>,
    /// What was assumed or left out, for the instructor to check.
    pub notes: Vec<String>,
    /// The lines of the labels, and whether each stands above people who are not in the class.
    pub(super) labels: Vec<(usize, bool)>,
}

/// The reason for leaving out a label.
pub(super) const LABEL: &str = "a label";

impl Roster {
    pub(super) fn leave_out(&mut self, line: usize, text: &str, reason: &str) {
        if reason == LABEL {
            self.labels.push((line, labels_outsiders(text)));
        }
        self.notes.push(format!("left out line {line}, {reason}: {}", quoted(text.trim())));
    }
}

/// A spare code harms nobody and a missing one does, so a doubtful student is enrolled with a note.
pub(super) fn doubt_note(entry: &Entry, doubt: &str) -> String {
    format!("took line {}, though {doubt}: {}", entry.line, quoted(&entry.student.to_string()))
}
