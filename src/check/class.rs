//! The results of a whole class, with a row for each submission.
//!
//! The rows are printed as a table or as CSV, and `award --from` reads the CSV back.

use std::fmt::Display;
use std::time::SystemTime;

use unicode_width::UnicodeWidthStr;

use super::report::harmless;
use super::summary;
use super::verdict::{Check, Status};
use crate::lms::report::to_csv;
use crate::lms::sheet::{Row, SheetError, Table};
use crate::records::{CheckRow, HandIn, ProgramResult, ProgramSummary};
use crate::unicode::quoted;

/// What was found for one submission.
#[derive(Clone)]
pub struct SubmissionRow {
    /// The student's name or username, as the download spells it.
    pub student: String,
    /// The student's id in Canvas. It is empty if the download gives none.
    pub canvas_id: String,
    /// The status of each of `Check::ALL`.
    pub statuses: [Status; 9],
    /// The name of the file that was checked. It is empty if no program was found.
    pub file: String,
    /// The reason why nothing could be judged. It is empty if something was.
    pub note: String,
    /// Whether Canvas has put `LATE` in the name of a file.
    pub is_late: bool,
}

impl SubmissionRow {
    /// Returns the student's name and Canvas id, in a form that is safe to print on a terminal.
    pub fn label(&self) -> String {
        harmless(format!("{} {}", self.student, self.canvas_id).trim_end())
    }

    /// Whether the program has passed every check.
    pub fn has_passed(&self) -> bool {
        self.statuses == [Status::Passed; 9]
    }

    /// Returns the verdicts as they are kept for the student. A row has no games, so a check that
    /// has not passed only says what it expects.
    pub fn to_hand_in(&self) -> HandIn {
        let checks = Check::ALL.into_iter().zip(self.statuses).map(|(check, status)| CheckRow {
            id: check.id().into(),
            status: status.name().into(),
            headline: match status {
                Status::Passed => String::new(),
                _ => format!("expected: {}", check.expectation()),
            },
        });
        // A TA who has passed a check by hand may have left the note in the file.
        let note = if self.statuses.contains(&Status::Passed) { "" } else { &self.note };
        let mut text = summary::in_words(self.statuses, &harmless(note));
        if self.is_late {
            text += ", handed in late";
        }
        let result = ProgramResult {
            summary: ProgramSummary { time: SystemTime::now(), text },
            checks: checks.collect(),
            explanation: String::new(),
        };
        HandIn { result, is_late: self.is_late }
    }
}

/// Why a file cannot be read as the CSV of a class.
#[derive(Debug, thiserror::Error)]
pub enum ClassFileError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it has no column called {0}. Give a file from nimlab check --each FOLDER --csv")]
    NoColumn(&'static str),
    #[error("line {line}: {} under {check} is not passed, failed or unknown", quoted(.cell))]
    NoStatus { line: usize, check: &'static str, cell: String },
    #[error("line {line}: {} under late is not yes or no", quoted(.cell))]
    NoLateness { line: usize, cell: String },
}

/// Returns the rows as the CSV that `award --from` reads.
pub fn csv(rows: &[SubmissionRow]) -> Vec<u8> {
    let [a, b, c, d, e, f, g, h, i] = Check::ALL.map(Check::id);
    let header = ["student", "canvas_id", a, b, c, d, e, f, g, h, i, "file", "note", "late"];
    to_csv(header, rows.iter().map(csv_cells))
}

/// Returns one row's cells, in the order of the header in [`csv()`].
fn csv_cells(row: &SubmissionRow) -> [String; 14] {
    let SubmissionRow { student, canvas_id, statuses, file, note, is_late } = row;
    let [a, b, c, d, e, f, g, h, i] = statuses.map(Status::name);
    let late = if *is_late { "yes" } else { "no" };
    [student, canvas_id, a, b, c, d, e, f, g, h, i, file, note, late].map(harmless)
}

/// Reads back the rows that [`csv()`] wrote. The file may have been through a spreadsheet, in which
/// a TA decided the checks that were unknown.
pub fn read_csv(bytes: &[u8]) -> Result<Vec<SubmissionRow>, ClassFileError> {
    let table = Table::read(bytes, None)?;
    let header_index = table
        .top()
        .iter()
        .position(|row| find_column(row, "student").is_ok())
        .ok_or(ClassFileError::NoColumn("student"))?;
    let header = &table.rows[header_index];
    let columns = Columns::find(header)?;

    let mut submissions = Vec::new();
    for row in &table.rows[header_index + 1..] {
        if row.may_hide_rows(table.separator.as_char(), header.width()) {
            return Err(SheetError::OpenQuote(row.line).into());
        }
        submissions.push(columns.read(row)?);
    }
    Ok(submissions)
}

/// The index of each column in the CSV.
struct Columns {
    student: usize,
    canvas_id: usize,
    file: usize,
    /// The column of each of `Check::ALL`.
    checks: Vec<usize>,
    note: Option<usize>,
    late: Option<usize>,
}

impl Columns {
    /// Finds the columns by their headings. Only `note` and `late` may be missing.
    fn find(header: &Row) -> Result<Self, ClassFileError> {
        let checks = Check::ALL.into_iter().map(|check| find_column(header, check.id()));
        Ok(Self {
            student: find_column(header, "student")?,
            canvas_id: find_column(header, "canvas_id")?,
            file: find_column(header, "file")?,
            checks: checks.collect::<Result<_, _>>()?,
            note: find_column(header, "note").ok(),
            late: find_column(header, "late").ok(),
        })
    }

    /// Reads one submission from a row below the header.
    fn read(&self, row: &Row) -> Result<SubmissionRow, ClassFileError> {
        let mut statuses = [Status::Unknown; 9];
        for (index, check) in Check::ALL.into_iter().enumerate() {
            let cell = row.cell(self.checks[index]).to_lowercase();
            let named = Status::ALL.into_iter().find(|status| status.name() == cell);
            statuses[index] = named.ok_or(ClassFileError::NoStatus {
                line: row.line,
                check: check.id(),
                cell,
            })?;
        }
        let is_late = match self.late {
            Some(column) => read_lateness(row, column)?,
            None => false,
        };
        Ok(SubmissionRow {
            student: row.cell(self.student).into(),
            canvas_id: row.cell(self.canvas_id).into(),
            statuses,
            file: row.cell(self.file).into(),
            note: self.note.map(|column| row.cell(column).into()).unwrap_or_default(),
            is_late,
        })
    }
}

fn find_column(header: &Row, name: &'static str) -> Result<usize, ClassFileError> {
    let column = header.cells().position(|cell| cell.eq_ignore_ascii_case(name));
    column.ok_or(ClassFileError::NoColumn(name))
}

/// Reads `yes` or `no` from that cell. An empty cell means no.
fn read_lateness(row: &Row, column: usize) -> Result<bool, ClassFileError> {
    match row.cell(column).to_lowercase().as_str() {
        "yes" => Ok(true),
        "no" | "" => Ok(false),
        cell => Err(ClassFileError::NoLateness { line: row.line, cell: cell.into() }),
    }
}

/// Returns a table for a terminal, with each student's label and what was found for them.
pub fn table(rows: &[SubmissionRow]) -> String {
    let labels: Vec<String> = rows.iter().map(SubmissionRow::label).collect();
    let width = labels.iter().map(|label| label.width()).max().unwrap_or(0);

    let mut text = String::new();
    for (row, label) in rows.iter().zip(&labels) {
        let padding = " ".repeat(width - label.width());
        text += &format!("{label}{padding}  {}\n", describe_findings(row));
    }
    text
}

/// Returns a row's result in words, such as "passed" or "failed: winner, ends; unknown: random".
fn describe_findings(row: &SubmissionRow) -> String {
    if !row.note.is_empty() {
        return row.note.clone();
    }
    let mut findings = Vec::new();
    for status in [Status::Failed, Status::Unknown] {
        let ids = summary::ids_with_status(row.statuses, status);
        if ids.len() == Check::ALL.len() {
            findings.push(format!("{}: all", status.name()));
        } else if !ids.is_empty() {
            findings.push(format!("{}: {}", status.name(), ids.join(", ")));
        }
    }
    if findings.is_empty() { "passed".into() } else { findings.join("; ") }
}

/// Returns a table of how many programs have each status in each check.
///
/// Programs that never ran are left out, or they would blur what to teach again.
pub fn counts(rows: &[SubmissionRow]) -> String {
    let played: Vec<_> = rows.iter().filter(|row| row.note.is_empty()).collect();
    let mut text = line_of_counts("check", Status::ALL.map(Status::name));
    for (index, check) in Check::ALL.into_iter().enumerate() {
        let counts = Status::ALL
            .map(|status| played.iter().filter(|row| row.statuses[index] == status).count());
        text += &line_of_counts(check.id(), counts);
    }

    let passed = rows.iter().filter(|row| row.has_passed()).count();
    text += &format!("\n{passed} of {} passed every check.", rows.len());
    if played.len() < rows.len() {
        text += &format!(" The counts leave out {} that did not run.", rows.len() - played.len());
    }
    text + "\n"
}

/// Lays out one line of the table of counts. The cells are in the order of `Status::ALL`.
fn line_of_counts(name: &str, [passed, failed, unknown]: [impl Display; 3]) -> String {
    format!("{name:14}{passed:>8}{failed:>8}{unknown:>9}\n")
}
