//! Works out which rows of an export get which score.

use std::collections::HashSet;

use encoding_rs::Encoding;

use super::assignment::Assignment;
use super::export::{Export, Graded, System};
use super::heading::Heading;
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
    /// What the assignment is worth. It is needed if the export does not say, and must agree with
    /// an export that does.
    pub points: Option<f64>,
    /// Whether a student with none of the required marks gets 0, instead of no grade.
    pub zeros: bool,
    /// Whether a score may replace a higher grade.
    pub lower: bool,
    /// The export's encoding, if the teacher has named one.
    pub encoding: Option<&'static Encoding>,
}

/// The file to import, and what the teacher should see first.
pub struct Filled {
    /// The file, in the export's own encoding.
    pub bytes: Vec<u8>,
    /// The outcome for each student who is in both the export and the report.
    pub rows: Vec<GradeRow>,
    pub remarks: Vec<Remark>,
}

/// A row of the export, and the student whose row it is.
struct MatchedRow<'a> {
    row: &'a Row,
    /// The student's index in the report's `everybody`.
    student: usize,
}

/// A row of the export, and what the file does for its student.
struct DecidedRow<'a> {
    row: &'a Row,
    grade: GradeRow,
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
    let system = export.system;
    let ids = IdColumns::find(&export)?;
    let Assignment { column, heading } = Assignment::find(&export, &options.title, &ids.all())?;
    if system == System::Canvas && canvas::is_reserved(&heading.text) {
        return Err(FillError::ReservedTitle(heading.text));
    }
    let points = possible_points(&heading, options.points)?;

    let mut remarks = vec![Remark::Assignment { system, heading: heading.text, points }];
    if let Some(guess) = table.saved_as.guessed_encoding() {
        remarks.push(Remark::Encoding(guess));
    }
    if let Some(word) = heading.unknown_display {
        remarks.push(Remark::UnknownDisplay(word));
    }

    let mut rows = Vec::new();
    for MatchedRow { row, student } in match_students(&export, &ids, report, &mut remarks)? {
        let on_record = &report.everybody[student];
        let old_grade = row.cell(column).into_owned();
        let score = report.grading.grade(&on_record.marks, points);
        let outcome = Outcome::decide(&old_grade, score, options);
        if outcome.is_written() {
            ids.check_unchanged(row, &on_record.student)?;
        }
        let grade = GradeRow { student, old_grade, score: score.unwrap_or(0.0), outcome };
        rows.push(DecidedRow { row, grade });
    }

    // A score is left out after all if the importer could not tell whose it is.
    let moodle_key = ids.fullest_key(&scores_to_write(&rows));
    for DecidedRow { row, grade } in &mut rows {
        if grade.outcome.is_written() && !ids.can_identify(system, row, moodle_key) {
            grade.outcome = Outcome::NoUsableId;
        }
    }

    let scores = scores_to_write(&rows);
    remarks.extend(remarks_on_outcomes(&rows, report));
    remarks.extend(remarks_on_import(&export, &scores, points, moodle_key));
    let text = write(&export, &ids.columns_to_write(system, &scores), column, &scores);
    let rows = rows.into_iter().map(|decided| decided.grade).collect();
    Ok(Filled { bytes: table.saved_as.encode(&text), rows, remarks })
}

/// Returns what the assignment is worth, by the export or by the points that the teacher has
/// `given`. One of the two must say, and they must not disagree.
fn possible_points(heading: &Heading, given: Option<f64>) -> Result<f64, FillError> {
    match (heading.points, given) {
        (Some(own), Some(given)) if own != given => {
            Err(FillError::OtherPoints { heading: heading.text.clone(), own, given })
        }
        (Some(points), _) | (None, Some(points)) => Ok(points),
        (None, None) => Err(FillError::NoPoints(heading.text.clone())),
    }
}

/// Pairs each row with its student's index in the report, if the report covers them. Whoever is on
/// only one side gets a remark.
fn match_students<'a>(
    export: &'a Export,
    ids: &IdColumns,
    report: &ClassReport,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<MatchedRow<'a>>, FillError> {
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
        let line = row.line;
        let who = clues.student;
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
        // A greater `Evidence` is a weaker one.
        let is_loose = found.evidence > Evidence::Login && student.sis_user_id.is_empty();
        if is_loose || !names_agree(&student.name, &who.name) {
            remarks.push(Remark::LooseMatch { line, who, student: student.clone() });
        }
        pairs.push(MatchedRow { row, student: found.student });
    }

    for (index, &student) in students.iter().enumerate() {
        if report.covers(student) && !matched.contains(&index) {
            remarks.push(Remark::OnlyInDatabase(student.clone()));
        }
    }
    Ok(pairs)
}

/// Returns the rows that go into the file, each with its score.
fn scores_to_write<'a>(rows: &[DecidedRow<'a>]) -> Vec<Graded<'a>> {
    let written = rows.iter().filter(|decided| decided.grade.outcome.is_written());
    written.map(|decided| Graded { row: decided.row, score: decided.grade.score }).collect()
}

/// Names each student who is left out or goes down. Those with no marks are only counted.
fn remarks_on_outcomes(rows: &[DecidedRow], report: &ClassReport) -> Vec<Remark> {
    let mut remarks = Vec::new();
    let mut ungraded = 0;
    for DecidedRow { row, grade } in rows {
        let student = report.everybody[grade.student].student.clone();
        let cell = grade.old_grade.clone();
        let score = grade.score;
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

/// Says how many grades the file has, and how to import it. The assignment is worth `points`, and
/// `moodle_key` is the column by which Moodle is to find the students.
fn remarks_on_import(
    export: &Export,
    scores: &[Graded],
    points: f64,
    moodle_key: usize,
) -> Vec<Remark> {
    let mut remarks = vec![Remark::Total { grades: scores.len(), students: export.students.len() }];
    let full_score = rounded(points);
    let partial_count =
        scores.iter().filter(|graded| 0.0 < graded.score && graded.score < full_score).count();
    if export.system == System::Canvas && partial_count > 0 {
        remarks.push(Remark::PartialScores(partial_count));
    }
    if export.system == System::Moodle {
        remarks.push(Remark::MoodleKey(export.header.cell(moodle_key).into()));
    }
    remarks.push(Remark::HowToImport(export.system));
    remarks
}
