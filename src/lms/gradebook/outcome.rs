//! Decides whether a student's score goes into the file.

use serde::Serialize;

use super::FillOptions;
use super::grade::Grade;
use crate::course::rounded;

/// What the file does for one student of the export.
pub struct GradeRow {
    /// The student's index in the report's `everybody`.
    pub student: usize,
    /// The student's cell in the export.
    pub old_grade: String,
    /// What the student's marks come to, which is 0 if none of them counts.
    pub score: f64,
    pub outcome: Outcome,
}

/// Whether a score is written, or why it is not.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Outcome {
    Written,
    /// The score is written in place of a higher grade, as the teacher has asked.
    Lowered,
    /// The export has a higher grade, which is left as it is.
    WouldGoDown,
    /// The export says that the student is to have no grade.
    Excused,
    /// The student has no mark that counts, and no grade to lose.
    NoMarks,
    /// The importer could not tell whose row it is.
    NoUsableId,
}

impl Outcome {
    /// Decides by comparing the export's cell with the score, which is `None` if no mark counts.
    pub(super) fn decide(old_grade: &str, score: Option<f64>, options: &FillOptions) -> Self {
        match Grade::read(old_grade) {
            Grade::Excused => Self::Excused,
            Grade::Points(old) if rounded(old) > score.unwrap_or(0.0) => {
                if options.lower {
                    Self::Lowered
                } else {
                    Self::WouldGoDown
                }
            }
            _ if score.is_none() && !options.zeros => Self::NoMarks,
            _ => Self::Written,
        }
    }

    /// Whether the student has a row in the file.
    pub(super) fn is_written(self) -> bool {
        matches!(self, Self::Written | Self::Lowered)
    }
}
