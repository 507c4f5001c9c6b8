//! What reading a roster takes and gives.

use std::fmt;

use encoding_rs::Encoding;

use super::cell::labels_outsiders;
use crate::error::quoted;
use crate::records::Entry;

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

/// Why a line is left out.
#[derive(PartialEq, Eq)]
pub(super) enum Omission {
    AboveHeader,
    Heading,
    Label,
    Remark,
    Total,
    Summary,
    Count,
    CanvasPoints,
    CanvasTestStudent,
    HasLeft,
    UnderLabel,
    Status(StatusCell),
}

/// A cell that says whether somebody is in the class. Its column is as a message names it.
#[derive(PartialEq, Eq)]
pub(super) struct StatusCell {
    pub column: String,
    pub value: String,
}

impl fmt::Display for StatusCell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the column {} says {}", self.column, quoted(&self.value))
    }
}

impl Roster {
    pub(super) fn leave_out(&mut self, line: usize, text: &str, omission: Omission) {
        if omission == Omission::Label {
            self.labels.push((line, labels_outsiders(text)));
        }
        let reason = match omission {
            Omission::AboveHeader => "above the header",
            Omission::Heading => "a heading",
            Omission::Label => "a label",
            Omission::Remark => "which does not list students",
            Omission::Total => "a total",
            Omission::Summary => "a total or a summary",
            Omission::Count => "a count of the students",
            Omission::CanvasPoints => "Canvas's points or policy row",
            Omission::CanvasTestStudent => "Canvas's test student",
            Omission::HasLeft => "as it says that they have left",
            Omission::UnderLabel => "because of the label above it",
            Omission::Status(cell) => &format!("as {cell}"),
        };
        self.notes.push(format!("left out line {line}, {reason}: {}", quoted(text.trim())));
    }
}

/// A spare code harms nobody and a missing one does, so a doubtful student is enrolled with a note.
pub(super) fn doubt_note(entry: &Entry, doubt: impl fmt::Display) -> String {
    format!("took line {}, though {doubt}: {}", entry.line, quoted(&entry.student.to_string()))
}
