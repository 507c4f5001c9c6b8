//! The saved grading, and the files of `results --fill` and `results --csv`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::call::{Answered, Call, Failure, Success, encoding, mark};
use crate::course::{Moment, POINTS, Weights};
use crate::lms::gradebook::{self, FillError, FillOptions, Filled, GradeRow, Outcome, Remark};
use crate::lms::report;
use crate::records::{Ambiguity, ClassReport, Records, Store};
use crate::web::view::HeldView;

const BAD_NUMBER: &str = "points and weights are numbers from 0.01 to 1000000";

#[derive(Deserialize)]
struct Scope {
    section: Option<String>,
    /// The file of an earlier term, in place of the present one.
    term: Option<String>,
}

/// What is left out stays as a colleague may have saved it meanwhile.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GradingChanges {
    required: Option<Vec<(String, f64)>>,
    #[serde(default)]
    has_new_due: bool,
    due: Option<Moment>,
}

#[derive(Deserialize)]
struct FillChoices {
    /// Empty until one is chosen.
    title: String,
    points: Option<f64>,
    zeros: bool,
    lower: bool,
    encoding: Option<String>,
}

/// What the teacher sees before the download.
#[derive(Serialize)]
struct Preview<'a> {
    rows: Vec<PreviewRow<'a>>,
    remarks: Vec<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PreviewRow<'a> {
    name: &'a str,
    login: &'a str,
    /// Only those that the grading requires.
    marks: Vec<HeldView<'a>>,
    score: f64,
    old_grade: &'a str,
    outcome: Outcome,
}

/// Saves the parts of the grading that the instructor has changed.
pub fn save_grading(call: &Call, records: &Records) -> Answered {
    let GradingChanges { required, has_new_due, due } = call.arguments()?;
    let weights = required.map(read_weights).transpose()?;
    records.change_grading(|grading| {
        if let Some(weights) = weights {
            grading.required = weights;
        }
        if has_new_due {
            grading.due = due;
        }
    })?;
    Ok(Success::of(()))
}

fn read_weights(required: Vec<(String, f64)>) -> Result<Weights, Failure> {
    let mut weights = Weights::new();
    for (name, weight) in required {
        if !POINTS.contains(&weight) {
            return Err(Failure::refused(BAD_NUMBER));
        }
        weights.insert(mark(&name)?, weight);
    }
    if weights.is_empty() {
        return Err(Failure::refused("choose at least one mark that counts"));
    }
    Ok(weights)
}

/// Fills in an export by the saved grading. Where no one assignment is meant, the answer has those
/// to choose from.
pub fn fill(call: &Call, store: &Store) -> Answered {
    let FillChoices { title, points, zeros, lower, encoding: name } = call.arguments()?;
    if points.is_some_and(|points| !POINTS.contains(&points)) {
        return Err(Failure::refused(BAD_NUMBER));
    }
    let encoding = encoding(name.as_deref())?;
    let options = FillOptions { title, points, zeros, lower, encoding };
    let report = read(call, store)?;
    match gradebook::fill(call.file(), &options, &report) {
        Ok(Filled { bytes, rows, remarks }) => {
            let rows = rows.iter().map(|row| describe_row(row, &report)).collect();
            let remarks = remarks.iter().map(describe_remark).collect();
            Ok(Success::of(Preview { rows, remarks }).with_file(&bytes))
        }
        Err(
            FillError::NoSuchTitle { titles, .. } | FillError::SharedTitle { headings: titles, .. },
        ) => Ok(Success::of(json!({ "titles": titles }))),
        Err(error) => Err(Failure::refused(format!("{error}{}", remedy(&error)))),
    }
}

/// Returns everybody's marks as a CSV, and names those whose late marks it leaves out.
pub fn report(call: &Call, store: &Store) -> Answered {
    let report = read(call, store)?;
    let file = report::with_byte_order_mark(&report::csv(&report));
    Ok(Success::of(report::late_students(&report, |_| true)).with_file(&file))
}

/// Returns the names of the earlier terms' files, with the latest first.
pub fn terms(_: &Call, records: &Records) -> Answered {
    Ok(Success::of(records.earlier_terms()?))
}

fn read(call: &Call, store: &Store) -> Result<ClassReport, Failure> {
    let Scope { section, term } = call.arguments()?;
    let mut report = call.use_records(store, move |records| match term {
        Some(name) => records.report_of_term(&name),
        None => records.report(),
    })?;
    if let Some(section) = section {
        report.limit_to(&section)?;
    }
    Ok(report)
}

fn describe_row<'a>(row: &'a GradeRow, report: &'a ClassReport) -> PreviewRow<'a> {
    let known = &report.everybody[row.student];
    let grading = &report.grading;
    let required = known.marks.iter().filter(|held| grading.required.contains_key(&held.mark));
    PreviewRow {
        name: &known.student.name,
        login: known.student.login(),
        marks: HeldView::all(required, grading.due),
        score: row.score,
        old_grade: &row.old_grade,
        outcome: row.outcome,
    }
}

fn describe_remark(remark: &Remark) -> Value {
    json!({ "text": remark.to_string(), "isWarning": remark.is_warning() })
}

fn remedy(error: &FillError) -> &'static str {
    match error {
        FillError::NotPoints { .. } => ". Have it shown and exported in points, or choose another",
        FillError::NoPoints(_) => ". Enter them under Points",
        FillError::OtherPoints { .. } => ". Leave Points empty",
        FillError::Ambiguous(Ambiguity::TwoRows { .. }) => ". Remove the row that is not",
        FillError::Ambiguous(Ambiguity::TwoStudents { .. }) => {
            ". Open one under Marks, and remove them"
        }
        _ => "",
    }
}
