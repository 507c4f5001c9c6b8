//! Marks and the grading, for their student and for staff. Times are in seconds since 1970.

use std::ops::Not;

use serde::Serialize;

use super::program::ProgramView;
use crate::course::{Grading, HeldMark, Moment, Score, Source, Timing};
use crate::records::ReportCard;

/// A mark that a student has. What is usual is left out, as a class has thousands.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct HeldMarkView<'a> {
    mark: String,
    /// The mark's date, which is left out if it does not decide whether the mark is late.
    #[serde(skip_serializing_if = "Option::is_none")]
    date: Option<Moment>,
    /// The points, and what they are out of.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<(f64, f64)>,
    #[serde(skip_serializing_if = "str::is_empty")]
    note: &'a str,
    /// Whether staff gave or changed the mark, by hand or for a program that was handed in.
    #[serde(skip_serializing_if = "Not::not")]
    is_awarded: bool,
    #[serde(skip_serializing_if = "Not::not")]
    is_late: bool,
    #[serde(skip_serializing_if = "Not::not")]
    is_extended: bool,
}

/// The marks that count with their weights, and the due time.
#[derive(Serialize)]
pub struct GradingView {
    required: Vec<(String, f64)>,
    due: Option<Moment>,
}

/// All that explains a student's grade to them.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardView<'a> {
    marks: Vec<HeldMarkView<'a>>,
    grading: Option<GradingView>,
    percentage: Option<f64>,
    hand_in: Option<ProgramView<'a>>,
}

impl<'a> HeldMarkView<'a> {
    /// Describes a student's marks, given the due time.
    pub fn all(marks: impl IntoIterator<Item = &'a HeldMark>, due: Option<Moment>) -> Vec<Self> {
        marks.into_iter().map(|held| Self::new(held, due)).collect()
    }

    fn new(held: &'a HeldMark, due: Option<Moment>) -> Self {
        Self {
            mark: held.mark.to_string(),
            date: (held.timing == Timing::ByDate).then_some(held.date),
            score: (held.score != Score::WHOLE).then_some((held.score.points, held.score.out_of)),
            note: held.note.as_str(),
            is_awarded: held.source != Source::Student,
            is_late: held.is_late(due),
            is_extended: held.is_extended,
        }
    }
}

impl From<&Grading> for GradingView {
    fn from(grading: &Grading) -> Self {
        let required = grading.required.iter().map(|(mark, &weight)| (mark.to_string(), weight));
        Self { required: required.collect(), due: grading.due }
    }
}

impl<'a> From<&'a ReportCard> for CardView<'a> {
    fn from(card: &'a ReportCard) -> Self {
        Self {
            marks: HeldMarkView::all(&card.marks, card.due()),
            grading: card.grading.as_ref().map(GradingView::from),
            percentage: card.percentage(),
            hand_in: card.hand_in.as_ref().map(|hand_in| ProgramView::from(&hand_in.result)),
        }
    }
}
