//! Reads the numbers and the grades in an export's cells.

use crate::course::POINTS;
use crate::lms::sheet::words::plain;
use crate::records::is_number;

/// How a gradebook says that a student is to have no grade.
const EXCUSED: [&str; 6] = ["ex", "excused", "exempt", "exempted", "excluded", "na"];
/// How Blackboard begins a cell that says that work awaits a grade.
const UNGRADED: [&str; 4] = ["needsgrading", "inprogress", "needsmarking", "readytopost"];

/// What a cell of an assignment's column says.
#[derive(PartialEq)]
pub enum Grade {
    /// The student has no grade yet.
    None,
    Points(f64),
    /// The student is to have no grade.
    Excused,
    /// Any other text, such as a letter or a percentage.
    Other,
}

impl Grade {
    /// Reads a cell. One with no letter or digit, such as Moodle's `-`, is no grade.
    pub fn read(cell: &str) -> Self {
        if let Some(points) = read_number(cell) {
            return Self::Points(points);
        }
        let word = plain(cell);
        if word.is_empty() || UNGRADED.iter().any(|start| word.starts_with(start)) {
            Self::None
        } else if EXCUSED.contains(&word.as_str()) {
            Self::Excused
        } else {
            Self::Other
        }
    }
}

/// Reads how many points an assignment is worth. Returns `None` for a number that is out of range,
/// and for one such as `1,000`, which may be a thousand or one, so that the teacher is asked.
pub fn read_possible_points(cell: &str) -> Option<f64> {
    let has_three_digits_after_comma = cell.rsplit_once(',').is_some_and(|(_, end)| end.len() == 3);
    if has_three_digits_after_comma && !cell.contains('.') {
        return None;
    }
    read_number(cell).filter(|points| POINTS.contains(points))
}

/// Reads a number such as `1,000.50` or `1.000,50`. The last point or comma is the decimal one, as
/// Canvas reads it.
fn read_number(cell: &str) -> Option<f64> {
    let (whole, decimals) = cell.rsplit_once(['.', ',']).unwrap_or((cell, "0"));
    let whole = whole.replace(['.', ',', ' ', '\''], "");
    let is_whole_valid = whole.is_empty() || is_number(whole.trim_start_matches('-'));
    if !is_whole_valid || !is_number(decimals) {
        return None;
    }
    format!("{whole}.{decimals}").parse().ok()
}
