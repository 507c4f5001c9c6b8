//! Writes the file to import, and says what it will do.

use std::borrow::Cow;
use std::collections::{BTreeSet, HashSet};

use encoding_rs::Encoding;

use super::assignment::{Assignment, Grade};
use super::error::FillError;
use super::export::Export;
use super::identity::Identity;
use super::system::{END_OF_LINE, System, download_time};
use crate::course::Mark;
use crate::lms::sheet::{Row, Text, quoted, workbook};
use crate::records::{Clues, Evidence, Match, has_lost_zeros, is_formula, match_rows, names_agree};
use crate::records::{Grading, Report};

/// What the instructor asks for.
#[derive(Default)]
pub struct Order {
    pub title: String,
    pub required: BTreeSet<Mark>,
    pub points: Option<f64>,
    pub zeros: bool,
    pub encoding: Option<&'static Encoding>,
}

pub struct Filled {
    pub bytes: Vec<u8>,
    /// For the instructor to read before the import.
    pub notes: Vec<String>,
}

pub fn fill(bytes: &[u8], order: &Order, report: &Report) -> Result<Filled, FillError> {
    if workbook::is_workbook(bytes) {
        return Err(FillError::Workbook);
    }
    let text = Text::decode(bytes, order.encoding)?;
    let mut export = Export::read(&text)?;
    let mut seen = HashSet::new();
    export.students.retain(|row| seen.insert(row.text));
    let identity = Identity::of(&export)?;
    let assignment = Assignment::find(&export, &order.title, &identity.all())?;
    let heading = assignment.heading.clone();
    let points = match (assignment.points, order.points) {
        (Some(own), Some(given)) if own != given => {
            return Err(FillError::OtherPoints(heading, own, given));
        }
        (own, given) => own.or(given).ok_or(FillError::NoPoints(heading))?,
    };
    let grading = Grading { required: order.required.clone(), points, zeros: order.zeros };

    let mut notes = vec![format!(
        "a {:?} export; {} is worth {points} points",
        export.system,
        quoted(&assignment.heading)
    )];
    let mut grades = grades(&export, &identity, &assignment, &grading, report, &mut notes)?;
    let columns = identity_columns(&export, &identity, &mut grades, &mut notes);
    notes.push(format!(
        "grades in the file: {}, for the {} students in the export",
        grades.len(),
        export.students.len()
    ));
    if let (System::Moodle, Some(&key)) =
        (export.system, identity.keys.iter().find(|key| columns.contains(key)))
    {
        notes.push(format!(
            "Moodle will ask how to identify users: choose {}",
            quoted(&export.header.cell(key))
        ));
    }
    notes.push(export.system.how_to_import().into());
    let written = write(&export, &identity, &columns, &assignment, &grades);
    Ok(Filled { bytes: text.encode(&written), notes })
}

type Grades<'a> = Vec<(&'a Row<'a>, f64)>;

/// The rows that get a score. Any other is left out, since a blank cell would erase a grade.
fn grades<'a>(
    export: &'a Export,
    identity: &Identity,
    assignment: &Assignment,
    grading: &Grading,
    report: &Report,
    notes: &mut Vec<String>,
) -> Result<Grades<'a>, FillError> {
    let transcripts = &report.everybody;
    let people: Vec<Clues> = export.students.iter().map(|row| identity.clues(row)).collect();
    let students: Vec<_> = transcripts.iter().map(|transcript| &transcript.student).collect();
    let pairs = match_rows(&people, &students, Evidence::Unconfirmed)?;
    if pairs.iter().all(Option::is_none) {
        return Err(FillError::Strangers);
    }
    let is_wanted = |index: usize| report.covers(students[index]);
    let (mut grades, mut ungraded) = (Vec::new(), 0);
    for ((row, person), pair) in export.students.iter().zip(&people).zip(&pairs) {
        let Some(Match { student: index, evidence }) = *pair else {
            if !person.student.is_canvas_test_student() {
                let who = quoted(&person.student.to_string());
                notes.push(format!("only in the export, so left out: {who}, in line {}", row.line));
            }
            continue;
        };
        let (student, cell) = (students[index], row.cell(assignment.column));
        if !is_wanted(index) {
            continue;
        } else if !names_agree(&student.name, &person.student.name)
            || evidence > Evidence::Login && student.sis_user_id.is_empty()
        {
            notes.push(format!(
                "took line {}, {}, for {student}",
                row.line,
                quoted(&person.student.to_string())
            ));
        }
        match (Grade::of(&cell), grading.score(&transcripts[index])) {
            (Grade::Excused, _) => {
                notes.push(format!("excused or not assigned ({cell}), so left out: {student}"))
            }
            (_, None) => ungraded += 1,
            (before, Some(score)) => {
                if matches!(before, Grade::Points(old) if old > score) {
                    notes.push(format!("would go down, from {cell} to {score}: {student}"));
                }
                check_ids(row, identity, &[&student.sis_user_id, &student.sis_login_id])?;
                grades.push((row, score));
            }
        }
    }
    let paired: HashSet<usize> = pairs.iter().flatten().map(|found| found.student).collect();
    for index in (0..students.len()).filter(|&index| is_wanted(index) && !paired.contains(&index)) {
        notes.push(format!("only in the database, so not graded: {}", students[index]));
    }
    if ungraded > 0 {
        notes.push(format!(
            "left out for having none of the required marks: {ungraded}. --zeros gives them 0"
        ));
    }
    Ok(grades)
}

/// An id that a spreadsheet has rounded, or stripped of zeros, could be somebody else's.
fn check_ids(row: &Row, identity: &Identity, known: &[&String]) -> Result<(), FillError> {
    for cell in identity.keys.iter().map(|&column| row.cell(column)) {
        let id = cell.trim_start_matches('#');
        let is_rounded = (id.contains("E+") || id.ends_with(".0"))
            && id.replace(',', ".").parse::<f64>().is_ok();
        if is_formula(id) || is_rounded || known.iter().any(|known| has_lost_zeros(known, id)) {
            return Err(FillError::ChangedId(row.line, cell.into()));
        }
    }
    Ok(())
}

/// The columns to keep before the grade. Drops the rows that the importer could not place.
fn identity_columns(
    export: &Export,
    identity: &Identity,
    grades: &mut Grades,
    notes: &mut Vec<String>,
) -> Vec<usize> {
    let is_blank = |row: &Row, column: usize| row.cell(column).trim_start_matches('#').is_empty();
    let blanks = |grades: &Grades, column: usize| {
        grades.iter().filter(|(row, _)| is_blank(row, column)).count()
    };
    let fullest = identity.keys.iter().copied().min_by_key(|&column| blanks(grades, column));
    let can_place = |row: &Row| match export.system {
        System::Canvas => true,
        System::Moodle => fullest.is_some_and(|column| !is_blank(row, column)),
        System::Blackboard | System::Brightspace => {
            identity.keys.iter().any(|&column| !is_blank(row, column))
        }
    };
    for (row, _) in grades.extract_if(.., |(row, _)| !can_place(row)) {
        let who = quoted(&identity.clues(row).student.to_string());
        notes.push(format!(
            "has no id that the import could use, so left out: {who}, in line {}",
            row.line
        ));
    }
    let mut columns = identity.all();
    if export.system != System::Canvas {
        columns.sort_unstable();
    }
    match export.system {
        // Where the id that the instructor picks is blank, Moodle grades the student of the row above.
        System::Moodle => columns
            .retain(|&column| !identity.keys.contains(&column) || blanks(grades, column) == 0),
        System::Brightspace => columns.retain(|column| identity.keys.contains(column)),
        System::Canvas | System::Blackboard => {}
    }
    columns
}

/// Every cell but the scores is copied as it stands, quotation marks and all.
fn write(
    export: &Export,
    identity: &Identity,
    columns: &[usize],
    assignment: &Assignment,
    grades: &Grades,
) -> String {
    let header = &export.header;
    let time =
        download_time(header, export.students.first()).filter(|_| export.system == System::Moodle);
    let line =
        |row: &Row, grade: &str| {
            let copy = |&column: &usize| match row.cell(column) {
                name if identity.names.contains(&column) && is_formula(&name) => {
                    format!("\"'{}\"", name.replace('"', "\"\"")).into()
                }
                _ => Cow::from(row.raw(column)),
            };
            let end = (export.system == System::Brightspace)
                .then_some(if row.line == header.line { END_OF_LINE } else { "#" });
            let last = time.map(|column| row.raw(column)).or(end);
            let cells: Vec<_> =
                columns.iter().map(copy).chain([grade.into()]).chain(last.map(Cow::from)).collect();
            cells.join(&export.separator.to_string()) + "\n"
        };
    // Canvas and Moodle take a decimal point in any language. The others are given what they wrote.
    let is_comma_number = |cell: Cow<str>| {
        matches!(Grade::of(&cell), Grade::Points(_)) && cell.contains(',') && !cell.contains('.')
    };
    let has_decimal_commas = matches!(export.system, System::Blackboard | System::Brightspace)
        && export.students.iter().take(100).any(|row| row.cells().any(is_comma_number));
    let score = |score: f64| {
        let score = if has_decimal_commas {
            score.to_string().replace('.', ",")
        } else {
            score.to_string()
        };
        let is_quoted = header.raw(0).starts_with('"') && export.system == System::Blackboard;
        if is_quoted || score.contains(export.separator) { format!("\"{score}\"") } else { score }
    };
    let top = [header]
        .into_iter()
        .chain(&export.points_row)
        .map(|row| line(row, row.raw(assignment.column)));
    top.chain(grades.iter().map(|(row, points)| line(row, &score(*points)))).collect()
}
