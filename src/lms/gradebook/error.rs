//! Why an export cannot be filled. A caller adds any remedy that depends on how it is used.

use crate::lms::sheet::SheetError;
use crate::records::Ambiguity;
use crate::unicode::quoted;

/// Why an export cannot be filled.
#[derive(Debug, thiserror::Error)]
pub enum FillError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error(
        "it is a workbook, which a gradebook does not import. Export the grades as CSV or text"
    )]
    Workbook,
    #[error(
        "it is not a grade export of Canvas, Moodle, Blackboard or Brightspace. Export the grades \
         again, with the assignment, and give the file as it came"
    )]
    Unknown,
    #[error("it has no column {0}, which the import needs. Export the grades again with it")]
    NoIdColumn(&'static str),
    #[error("it has no assignments. Make one in the gradebook, and export the grades again")]
    NoAssignments,
    /// The title names no assignment. `titles` are the plain names of those in the export.
    #[error("no assignment is called {}", quoted(.title))]
    NoSuchTitle { title: String, titles: Vec<String> },
    /// Several assignments have the title, and their `headings` tell them apart.
    #[error("several assignments are called {}", quoted(.title))]
    SharedTitle { title: String, headings: Vec<String> },
    #[error("the column {} {obstacle}, so points cannot be imported into it", quoted(.heading))]
    NotPoints { heading: String, obstacle: Obstacle },
    #[error(
        "the column {} cannot be imported. Canvas would take that for one of its own columns. \
         Choose another title in Canvas, and export the grades again", quoted(.0)
    )]
    ReservedTitle(String),
    #[error("the export does not say how many points {} is worth", quoted(.0))]
    NoPoints(String),
    /// The export says that the assignment is worth `own` points, and the teacher has `given`
    /// another number.
    #[error("{} is worth {own} points in the export, not {given}", quoted(.heading))]
    OtherPoints { heading: String, own: f64, given: f64 },
    #[error("line {0}: the cells do not line up with the header. Export the grades again")]
    Misaligned(usize),
    #[error(
        "line {line}: the id {} has been changed by a spreadsheet. Give the export as it came",
        quoted(.id)
    )]
    ChangedId { line: usize, id: String },
    #[error(transparent)]
    Ambiguous(#[from] Ambiguity),
    #[error(
        "none of its students is in the database. Check that it is this class's export, and that \
         it has the ids that the roster had"
    )]
    Strangers,
}

/// Why a column cannot take points.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Obstacle {
    #[error("is shown as {}", quoted(.0))]
    ShownAs(String),
    #[error("holds {}, which is not a number of points", quoted(.0))]
    Holds(String),
    #[error("is read only")]
    ReadOnly,
    #[error("is a total")]
    Total,
    #[error("is calculated")]
    Calculated,
    #[error("has lost the id at the end of its heading")]
    LostId,
}
