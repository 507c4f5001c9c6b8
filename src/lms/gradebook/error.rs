//! Why an export cannot be filled.

use crate::lms::sheet::{SheetError, quoted};
use crate::records::Ambiguity;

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
    NoIdentity(&'static str),
    #[error("no assignment is called {}. Give --column one of these:{}", quoted(.0), .1)]
    NoMatch(String, String),
    #[error("it has no assignments. Make one in the gradebook, and export the grades again")]
    NoAssignments,
    #[error("several assignments are called {}. Give --column the whole heading of one:{}", quoted(.0), .1)]
    SeveralMatch(String, String),
    #[error(
        "the column {} {}, so points cannot be imported into it. Have the assignment shown and \
         exported in points, or give another --column", quoted(.0), .1
    )]
    NotPoints(String, String),
    #[error("the export does not say how many points {} is worth. Give --points N", quoted(.0))]
    NoPoints(String),
    #[error(
        "{} is worth {} points in the export, not {}. Leave out --points, or change the assignment \
         and export again", quoted(.0), .1, .2
    )]
    OtherPoints(String, f64, f64),
    #[error("line {0}: the cells do not line up with the header. Export the grades again")]
    Misaligned(usize),
    #[error(
        "line {}: the id {} has been changed by a spreadsheet. Give the export as it came", .0, quoted(.1)
    )]
    ChangedId(usize, String),
    #[error("{0}. {remedy}", remedy = match .0 {
        Ambiguity::TwoRows { .. } => "Remove the row that is not",
        Ambiguity::TwoStudents { .. } => "Take one of them out, with nimlab roster --remove",
    })]
    Ambiguous(#[from] Ambiguity),
    #[error(
        "none of its students is in the database. Check that it is this class's export, and that \
         it has the ids that the roster had"
    )]
    Strangers,
}
