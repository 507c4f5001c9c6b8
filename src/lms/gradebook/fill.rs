//! Works out which rows of an export get which score.

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::assignment::Assignment;
use super::export::{Export, Graded, System};
use super::id_columns::IdColumns;
use super::write::write;
use super::{FillError, GradeRow, Outcome, Remark, canvas};
use crate::course::rounded;
use crate::lms::sheet::{Row, Table, is_workbook};
use crate::records::{ClassReport, Evidence, match_rows, names_agree};

/// What the teacher chooses for one file.
#[derive(Default)]
pub struct FillOptions {
    /// The assignment's plain name, or its whole heading.
    pub title: String,
    /// For an export that does not say what the assignment is worth.
    pub points: Option<f64>,
    /// Whether a student with none of the required marks gets 0, instead of no grade.
    pub zeros: bool,
    /// Whether a score may replace a higher grade.
    pub lower: bool,
    pub encoding: Option<&'static Encoding>,
}

/// The file to import, and what the teacher should see first.
pub struct Filled {
    pub bytes: Vec<u8>,
    /// One for each student who is in both the export and the report.
    pub rows: Vec<GradeRow>,
    pub remarks: Vec<Remark>,
}

/// Fills in one assignment of an export by the report's grading. A student who gets no grade is
/// left out, since a blank cell would erase the one that they have.
pub fn fill(
    bytes: &[u8],
    options: &FillOptions,
    report: &ClassReport,
) -> Result<Filled, FillError> {
    if is_workbook(bytes) {
        return Err(FillError::Workbook);
    }
    let table = Table::read(bytes, options.encoding)?;
    let export = Export::read(&table)?;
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

    let mut remarks = vec![Remark::Assignment { system, heading, points }];
    if let Some(guess) = table.saved_as.guess() {
        remarks.push(Remark::Encoding(guess));
    }
    remarks.extend(assignment.unknown_display.map(Remark::UnknownDisplay));
    let mut rows = Vec::new();
    for (row, student) in match_students(&export, &ids, report, &mut remarks)? {
        let known = &report.everybody[student];
        let old_grade = row.cell(assignment.column).into_owned();
        let score = report.grading.grade(&known.marks, points);
        let outcome = Outcome::of(&old_grade, score, options);
        if outcome.is_written() {
            ids.check(row, &known.student)?;
        }
        rows.push((row, GradeRow { student, old_grade, score: score.unwrap_or(0.0), outcome }));
    }
    let key = ids.fullest_key(&scores_to_write(&rows));
    for (row, grade) in &mut rows {
        if grade.outcome.is_written() && !ids.can_place(system, row, key) {
            grade.outcome = Outcome::NoUsableId;
        }
    }
    remarks.extend(remarks_on_outcomes(&rows, report));

    let scores = scores_to_write(&rows);
    remarks.push(Remark::Total { grades: scores.len(), students: export.students.len() });
    let partial =
        scores.iter().filter(|(_, score)| 0.0 < *score && *score < rounded(points)).count();
    if system == System::Canvas && partial > 0 {
        remarks.push(Remark::PartialScores(partial));
    }
    if system == System::Moodle {
        remarks.push(Remark::MoodleKey(export.header.cell(key).into()));
    }
    remarks.push(Remark::HowToImport(system));
    let written = write(&export, &ids.to_keep(system, &scores), assignment.column, &scores);
    let rows = rows.into_iter().map(|(_, grade)| grade).collect();
    Ok(Filled { bytes: table.saved_as.encode(&written), rows, remarks })
}

/// Pairs each row with its student's index in the report, if the report covers them. Whoever is on
/// only one side gets a remark.
fn match_students<'a>(
    export: &'a Export,
    ids: &IdColumns,
    report: &ClassReport,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<(&'a Row, usize)>, FillError> {
    let clues: Vec<_> = export.students.iter().map(|row| ids.clues(row)).collect();
    let students: Vec<_> = report.everybody.iter().map(|marks| &marks.student).collect();
    // A weak match is named in a remark, which the teacher reads before anything is imported.
    let matches = match_rows(&clues, &students, &[], Evidence::Unconfirmed)?;
    let matched: HashSet<usize> = matches.iter().flatten().map(|found| found.student).collect();
    if matched.is_empty() {
        return Err(FillError::Strangers);
    }

    let mut pairs = Vec::new();
    for ((&row, clues), found) in export.students.iter().zip(clues).zip(matches) {
        let (line, who) = (row.line, clues.student);
        let Some(found) = found else {
            if !who.is_canvas_test_student() {
                remarks.push(Remark::OnlyInExport { line, who });
            }
            continue;
        };
        let student = students[found.student];
        if !report.covers(student) {
            continue;
        }
        let is_loose = found.evidence > Evidence::Login && student.sis_user_id.is_empty();
        if is_loose || !names_agree(&student.name, &who.name) {
            remarks.push(Remark::LooseMatch { line, who, student: student.clone() });
        }
        pairs.push((row, found.student));
    }
    for (at, &student) in students.iter().enumerate() {
        if report.covers(student) && !matched.contains(&at) {
            remarks.push(Remark::OnlyInDatabase(student.clone()));
        }
    }
    Ok(pairs)
}

fn scores_to_write<'a>(rows: &[(&'a Row, GradeRow)]) -> Vec<Graded<'a>> {
    let written = rows.iter().filter(|(_, grade)| grade.outcome.is_written());
    written.map(|(row, grade)| (*row, grade.score)).collect()
}

/// Names each student who is left out or goes down. Those with no marks are only counted.
fn remarks_on_outcomes(rows: &[(&Row, GradeRow)], report: &ClassReport) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut ungraded = 0;
    for (row, grade) in rows {
        let student = report.everybody[grade.student].student.clone();
        let (cell, score) = (grade.old_grade.clone(), grade.score);
        match grade.outcome {
            Outcome::Written => {}
            Outcome::Lowered => remarks.push(Remark::Lowered { cell, score, student }),
            Outcome::WouldGoDown => remarks.push(Remark::WouldGoDown { cell, score, student }),
            Outcome::Excused => remarks.push(Remark::Excused { cell, student }),
            Outcome::NoMarks => ungraded += 1,
            Outcome::NoUsableId => remarks.push(Remark::NoUsableId { line: row.line, student }),
        }
    }
    if ungraded > 0 {
        remarks.push(Remark::Ungraded(ungraded));
    }
    remarks
}
