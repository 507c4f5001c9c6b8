//! Works out which rows of an export get which score.

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::assignment::{Assignment, Grade};
use super::export::{Export, Graded, System};
use super::id_columns::IdColumns;
use super::write::write;
use super::{FillError, Remark, canvas};
use crate::lms::Interface;
use crate::lms::sheet::{Text, workbook};
use crate::records::{ClassReport, Evidence, Grading, Weights, match_rows, names_agree, rounded};

#[derive(Default)]
pub struct FillOptions {
    /// The assignment's plain name, or its whole heading.
    pub title: String,
    pub required: Weights,
    /// For an export that does not say what the assignment is worth.
    pub points: Option<f64>,
    pub zeros: bool,
    pub encoding: Option<&'static Encoding>,
    pub interface: Interface,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    pub remarks: Vec<Remark>,
}

pub fn fill(
    bytes: &[u8],
    options: &FillOptions,
    report: &ClassReport,
) -> Result<Filled, FillError> {
    if workbook::is_workbook(bytes) {
        return Err(FillError::Workbook);
    }
    let text = Text::decode(bytes, options.encoding)?;
    let export = Export::read(&text)?;
    let ids = IdColumns::of(&export)?;
    let assignment = Assignment::find(&export, &options.title, &ids.all())?;
    let (system, heading) = (export.system, assignment.heading.clone());
    if system == System::Canvas && canvas::is_reserved(&heading) {
        return Err(FillError::ReservedTitle(heading));
    }
    let points = match (assignment.points, options.points) {
        (Some(own), Some(given)) if own != given => {
            return Err(FillError::OtherPoints { heading, own, given });
        }
        (own, given) => own.or(given).ok_or_else(|| FillError::NoPoints(heading.clone()))?,
    };
    let grading = Grading { required: options.required.clone(), points, zeros: options.zeros };

    let mut remarks = vec![Remark::Assignment { system, heading, points }];
    let names = export.students.iter().map(|row| ids.clues(row).student.name);
    remarks.extend(text.encoding_note(names, options.interface).map(Remark::Encoding));
    remarks.extend(assignment.unknown_display.map(Remark::UnknownDisplay));
    let mut scores = scores(&export, &ids, assignment.column, &grading, report, &mut remarks)?;
    let key = ids.fullest_key(&scores);
    for (row, _) in scores.extract_if(.., |(row, _)| !ids.can_place(system, row, key)) {
        remarks.push(Remark::NoUsableId { line: row.line, who: ids.clues(row).student });
    }
    let columns = ids.to_keep(system, &scores);
    remarks.push(Remark::Total { grades: scores.len(), students: export.students.len() });
    let is_partial = |(_, score): &&Graded| 0.0 < *score && *score < rounded(points);
    let partial = scores.iter().filter(is_partial).count();
    if system == System::Canvas && partial > 0 {
        remarks.push(Remark::PartialScores(partial));
    }
    if system == System::Moodle {
        remarks.push(Remark::MoodleKey(export.header.cell(key).into()));
    }
    remarks.push(Remark::HowToImport(system));
    let written = write(&export, &columns, assignment.column, &scores);
    Ok(Filled { bytes: text.saved_as.encode(&written), remarks })
}

/// The rows that get a score. Any other is left out, since a blank cell would erase a grade.
fn scores<'a>(
    export: &'a Export,
    ids: &IdColumns,
    assignment: usize,
    grading: &Grading,
    report: &ClassReport,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Graded<'a>>, FillError> {
    let clues = Vec::from_iter(export.students.iter().map(|row| ids.clues(row)));
    let students = Vec::from_iter(report.everybody.iter().map(|marks| &marks.student));
    // A weak match is named in a remark, which the teacher reads before anything is imported.
    let matches = match_rows(&clues, &students, Evidence::Unconfirmed)?;
    let matched: HashSet<usize> = matches.iter().flatten().map(|found| found.student).collect();
    if matched.is_empty() {
        return Err(FillError::Strangers);
    }

    let (mut scores, mut ungraded) = (Vec::new(), 0);
    for ((row, clues), found) in export.students.iter().zip(clues).zip(matches) {
        let (line, who) = (row.line, clues.student);
        let Some(found) = found else {
            if !who.is_canvas_test_student() {
                remarks.push(Remark::OnlyInExport { line, who });
            }
            continue;
        };
        let marks = &report.everybody[found.student];
        let (student, cell) = (marks.student.clone(), row.cell(assignment).into_owned());
        if !report.covers(&student) {
            continue;
        }
        let is_loose = found.evidence > Evidence::Login && student.sis_user_id.is_empty();
        if is_loose || !names_agree(&student.name, &who.name) {
            remarks.push(Remark::LooseMatch { line, who, student: student.clone() });
        }
        match (Grade::of(&cell), grading.score(marks)) {
            (Grade::Excused, _) => remarks.push(Remark::Excused { cell, student }),
            (_, None) => ungraded += 1,
            (before, Some(score)) => {
                ids.check(row, &student)?;
                if matches!(before, Grade::Points(old) if old > score) {
                    remarks.push(Remark::GoesDown { cell, score, student });
                }
                scores.push((row, score));
            }
        }
    }
    for (at, &student) in students.iter().enumerate() {
        if report.covers(student) && !matched.contains(&at) {
            remarks.push(Remark::OnlyInDatabase(student.clone()));
        }
    }
    if ungraded > 0 {
        remarks.push(Remark::Ungraded(ungraded));
    }
    Ok(scores)
}
