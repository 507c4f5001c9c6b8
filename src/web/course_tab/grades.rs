//! The files of `results --fill` and `results --csv`.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Answered, Call, Failure, Success, encoding, mark};
use crate::lms::gradebook::{self, FillError, FillOptions, Filled};
use crate::lms::{Interface, report};
use crate::records::{Ambiguity, ClassReport, POINTS, Store};

#[derive(Deserialize)]
struct Scope {
    /// In seconds since 1970.
    due: Option<i64>,
    section: Option<String>,
}

#[derive(Deserialize)]
struct Grades {
    /// Empty until one is chosen.
    title: String,
    required: BTreeMap<String, f64>,
    points: Option<f64>,
    zeros: bool,
    encoding: Option<String>,
}

/// Where no one assignment is meant, the answer has those to choose from.
pub fn fill(call: &Call, store: &Store) -> Answered {
    let Grades { title, required, points, zeros, encoding: name } = call.arguments()?;
    if required.is_empty() {
        return Err(Failure::refused("choose at least one mark that counts"));
    } else if !required.values().chain(&points).all(|number| POINTS.contains(number)) {
        return Err(Failure::refused("points and weights are numbers from 0.01 to 1000000"));
    }
    let required = required.iter().map(|(name, &weight)| mark(name).map(|mark| (mark, weight)));
    let (required, encoding) = (required.collect::<Result<_, _>>()?, encoding(name.as_deref())?);
    let options =
        FillOptions { title, required, points, zeros, encoding, interface: Interface::Page };
    match gradebook::fill(call.file(), &options, &read(call, store)?) {
        Ok(Filled { bytes, remarks }) => {
            let remarks = remarks
                .iter()
                .map(|it| json!({ "text": it.to_string(), "isWarning": it.is_warning() }));
            Ok(Success::of(json!({ "remarks": Value::from_iter(remarks) })).with_file(&bytes))
        }
        Err(
            FillError::NoSuchTitle { titles, .. } | FillError::SharedTitle { headings: titles, .. },
        ) => Ok(Success::of(json!({ "titles": titles }))),
        Err(error) => Err(Failure::refused(format!("{error}{}", remedy(&error)))),
    }
}

pub fn report(call: &Call, store: &Store) -> Answered {
    let file = report::with_byte_order_mark(&report::csv(&read(call, store)?));
    Ok(Success::of(()).with_file(&file))
}

fn read(call: &Call, store: &Store) -> Result<ClassReport, Failure> {
    let Scope { due, section } = call.arguments()?;
    let mut report = call.use_records(store, move |records| records.report(due))?;
    section.iter().try_for_each(|section| report.limit_to(section))?;
    Ok(report)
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
