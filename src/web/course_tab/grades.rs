//! The saved grading, and the files of `results --fill` and `results --csv`.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::call::{Answered, Call, Failure, Success, parse_encoding, parse_mark};
use crate::course::{Moment, POINTS, Weights};
use crate::lms::gradebook::{self, FillError, FillOptions, Filled, GradeRow, Outcome, Remark};
use crate::lms::report;
use crate::records::{Ambiguity, ClassReport, Records, Store};
use crate::web::view::HeldMarkView;

const BAD_NUMBER: &str = "points and weights are numbers from 0.01 to 1000000";

/// Which students a report is about.
#[derive(Deserialize)]
struct Scope {
    /// One section, in place of the whole class.
    section: Option<String>,
    /// The file of an earlier term, in place of the present one.
    term: Option<String>,
}

/// The parts of the grading that an instructor has changed. A part that is left out stays as it is,
/// since a colleague may have saved it meanwhile.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GradingChanges {
    /// The name and the weight of each mark that counts.
    required: Option<Vec<(String, f64)>>,
    /// Whether `due` is to be saved. A `due` of `None` then removes the due time.
    #[serde(default)]
    has_new_due: bool,
    due: Option<Moment>,
}

/// What the instructor has chosen for filling in an export. The fields become `FillOptions`.
#[derive(Deserialize)]
struct FillChoices {
    /// The assignment's title, which is empty until one is chosen.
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
    /// The student's marks that the grading requires.
    marks: Vec<HeldMarkView<'a>>,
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
    Ok(Success::json(()))
}

/// Checks the names and the weights of the marks that count. There must be at least one.
fn read_weights(required: Vec<(String, f64)>) -> Result<Weights, Failure> {
    let mut weights = Weights::new();
    for (name, weight) in required {
        if !POINTS.contains(&weight) {
            return Err(Failure::refused(BAD_NUMBER));
        }
        weights.insert(parse_mark(&name)?, weight);
    }
    if weights.is_empty() {
        return Err(Failure::refused("choose at least one mark that counts"));
    }
    Ok(weights)
}

/// Fills in an export by the saved grading. If the title does not name exactly one assignment, the
/// answer lists the titles to choose from.
pub fn fill(call: &Call, store: &Store) -> Answered {
    let FillChoices { title, points, zeros, lower, encoding } = call.arguments()?;
    if points.is_some_and(|points| !POINTS.contains(&points)) {
        return Err(Failure::refused(BAD_NUMBER));
    }
    let encoding = parse_encoding(encoding.as_deref())?;
    let options = FillOptions { title, points, zeros, lower, encoding };

    let report = read_report(call, store)?;
    match gradebook::fill(call.file(), &options, &report) {
        Ok(Filled { bytes, rows, remarks }) => {
            let rows = rows.iter().map(|row| describe_row(row, &report)).collect();
            let remarks = remarks.iter().map(describe_remark).collect();
            Ok(Success::json(Preview { rows, remarks }).with_file(&bytes))
        }
        Err(
            FillError::NoSuchTitle { titles, .. } | FillError::SharedTitle { headings: titles, .. },
        ) => Ok(Success::json(json!({ "titles": titles }))),
        Err(error) => Err(Failure::refused(format!("{error}{}", remedy(&error)))),
    }
}

/// Returns everybody's marks as a CSV, and names those whose late marks it leaves out.
pub fn report(call: &Call, store: &Store) -> Answered {
    let report = read_report(call, store)?;
    let file = report::with_byte_order_mark(&report::csv(&report));
    let late_students = report::late_students(&report, |_| true);
    Ok(Success::json(late_students).with_file(&file))
}

/// Returns the names of the earlier terms' files, with the latest first.
pub fn terms(_: &Call, records: &Records) -> Answered {
    Ok(Success::json(records.earlier_terms()?))
}

/// Reads the marks of the term and the section that the request names.
fn read_report(call: &Call, store: &Store) -> Result<ClassReport, Failure> {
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
    let enrolled = &report.everybody[row.student];
    let grading = &report.grading;
    let required = enrolled.marks.iter().filter(|held| grading.required.contains_key(&held.mark));
    PreviewRow {
        name: &enrolled.student.name,
        login: enrolled.student.login(),
        marks: HeldMarkView::all(required, grading.due),
        score: row.score,
        old_grade: &row.old_grade,
        outcome: row.outcome,
    }
}

fn describe_remark(remark: &Remark) -> Value {
    json!({ "text": remark.to_string(), "isWarning": remark.is_warning() })
}

/// Returns the words that follow an error and say how to mend it on the page. They may be empty.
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
