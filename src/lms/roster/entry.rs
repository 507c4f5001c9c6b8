//! What reading a roster takes and gives.

use std::collections::BTreeSet;
use std::fmt;

use encoding_rs::Encoding;
use serde::Serialize;

use super::cell::labels_outsiders;
use crate::lms::Interface;
use crate::records::RosterEntry;
use crate::unicode::quoted;

/// What the instructor says about a file. A column is a heading, or a number from 1.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub login: Option<String>,
    pub names: Vec<String>,
    pub encoding: Option<&'static Encoding>,
    /// The lines to read as students, though they would be left out.
    pub keep: BTreeSet<usize>,
    pub interface: Interface,
}

#[derive(Debug, Default)]
pub struct Roster {
    pub entries: Vec<RosterEntry>,
    /// What was assumed, for the instructor to check.
    pub notes: Vec<String>,
    pub left_out: Vec<LeftOut>,
    pub(super) keep: BTreeSet<usize>,
    /// The lines of the labels, and whether each stands above people who are not in the class.
    pub(super) labels: Vec<(usize, bool)>,
}

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    pub line: usize,
    pub reason: String,
    pub text: String,
    /// A header, and what stands above it, cannot be read as a student.
    pub can_be_kept: bool,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "left out line {}, {}: {}", self.line, self.reason, quoted(&self.text))
    }
}

/// Why a line is left out.
#[derive(PartialEq, Eq)]
pub(super) enum Omission {
    AboveHeader,
    Heading,
    /// Of a list, which may be its first student all the same.
    Title,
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
    pub(super) fn new(choices: &Choices) -> Self {
        Self { keep: choices.keep.clone(), ..Self::default() }
    }

    /// False if the instructor has said to keep the line.
    pub(super) fn leave_out(&mut self, line: usize, text: &str, omission: Omission) -> bool {
        let can_be_kept = !matches!(omission, Omission::AboveHeader | Omission::Heading);
        if can_be_kept && self.keep.contains(&line) {
            return false;
        }
        if omission == Omission::Label {
            self.labels.push((line, labels_outsiders(text)));
        }
        let reason = match omission {
            Omission::AboveHeader => "above the header",
            Omission::Heading | Omission::Title => "a heading",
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
        let (reason, text) = (reason.into(), text.trim().into());
        self.left_out.push(LeftOut { line, reason, text, can_be_kept });
        true
    }
}

/// A spare code harms nobody and a missing one does, so a doubtful student is enrolled with a note.
pub(super) fn doubt_note(entry: &RosterEntry, doubt: impl fmt::Display) -> String {
    format!("took line {}, though {doubt}: {}", entry.line, quoted(&entry.student.to_string()))
}
