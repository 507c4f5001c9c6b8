//! What Canvas's importer asks of a file, and the file that makes a new assignment there.

use crate::lms::report::to_csv;
use crate::records::{ClassReport, Grading, Student, StudentMarks, rounded};

/// What a new assignment is worth, unless the teacher says otherwise.
pub const DEFAULT_POINTS: f64 = 10.0;

pub const RESERVED: &str = "Canvas would take that for one of its own columns";

/// The headings that say who a row is.
const OWN: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// A heading that has one of these anywhere is taken for a total.
const TOTALS: [&str; 9] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
    "Override Status",
];

/// Canvas drops such a column without a word.
pub fn is_reserved(heading: &str) -> bool {
    OWN.contains(&heading) || TOTALS.iter().any(|total| heading.contains(total))
}

/// A blank score would erase a grade, so a student with none is left out instead.
pub fn new_assignment(report: &ClassReport, title: &str, grading: &Grading) -> Vec<u8> {
    let points = rounded(grading.points).to_string();
    let points_row = ["Points Possible", "", "", "", "", &points].map(String::from);
    let row = |row: &StudentMarks| {
        let score = grading.score(row)?.to_string();
        let Student { name, canvas_id, sis_user_id, sis_login_id, section } = row.student.clone();
        Some([name, canvas_id, sis_user_id, sis_login_id, section, score])
    };
    let header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", title];
    to_csv(header, [points_row].into_iter().chain(report.students().filter_map(row)))
}
