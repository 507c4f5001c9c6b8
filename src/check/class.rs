//! The results of a whole class: a row for each student, as a table or as CSV, and read back.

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
    pub student: String,
    pub canvas_id: String,
    /// One for each of `Check::ALL`.
    pub statuses: [Status; 9],
    /// The file that was checked, if one was found.
    pub file: String,
    /// Why no game was played, if none was.
    pub note: String,
    /// Whether Canvas has said so in the name of a file.
    pub is_late: bool,
}

impl SubmissionRow {
    /// Whose it is, fit for a terminal.
    pub fn label(&self) -> String {
        harmless(format!("{} {}", self.student, self.canvas_id).trim_end())
    }

    /// Whether it has passed every check.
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
                _ => format!("expected: {}", check.demand()),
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

/// Writes the file that `award --from` reads.
pub fn csv(rows: &[SubmissionRow]) -> Vec<u8> {
    let [a, b, c, d, e, f, g, h, i] = Check::ALL.map(Check::id);
    let header = ["student", "canvas_id", a, b, c, d, e, f, g, h, i, "file", "note", "late"];
    to_csv(header, rows.iter().map(csv_cells))
}

fn csv_cells(row: &SubmissionRow) -> [String; 14] {
    let SubmissionRow { student, canvas_id, statuses, file, note, is_late } = row;
    let [a, b, c, d, e, f, g, h, i] = statuses.map(Status::name);
    let late = if *is_late { "yes" } else { "no" };
    [student, canvas_id, a, b, c, d, e, f, g, h, i, file, note, late].map(harmless)
}

/// The file may have been through a spreadsheet, in which a TA settled what was unknown.
pub fn read_csv(bytes: &[u8]) -> Result<Vec<SubmissionRow>, ClassFileError> {
    let table = Table::read(bytes, None)?;
    let index = table.top().iter().position(|row| find_column(row, "student").is_ok());
    let rows = &table.rows[index.ok_or(ClassFileError::NoColumn("student"))?..];
    let header = &rows[0];
    let columns = Columns::find(header)?;
    let mut submissions = Vec::new();
    for row in &rows[1..] {
        if row.may_hide_rows(table.separator.as_char(), header.width()) {
            return Err(SheetError::OpenQuote(row.line).into());
        }
        submissions.push(columns.read(row)?);
    }
    Ok(submissions)
}

/// Where the CSV has what.
struct Columns {
    student: usize,
    canvas_id: usize,
    file: usize,
    /// One for each of `Check::ALL`.
    checks: Vec<usize>,
    note: Option<usize>,
    late: Option<usize>,
}

impl Columns {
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
        Ok(SubmissionRow {
            student: row.cell(self.student).into(),
            canvas_id: row.cell(self.canvas_id).into(),
            statuses,
            file: row.cell(self.file).into(),
            note: self.note.map(|column| row.cell(column).into()).unwrap_or_default(),
            is_late: self.late.map_or(Ok(false), |column| read_lateness(row, column))?,
        })
    }
}

fn find_column(header: &Row, name: &'static str) -> Result<usize, ClassFileError> {
    let column = header.cells().position(|cell| cell.eq_ignore_ascii_case(name));
    column.ok_or(ClassFileError::NoColumn(name))
}

fn read_lateness(row: &Row, column: usize) -> Result<bool, ClassFileError> {
    match row.cell(column).to_lowercase().as_str() {
        "yes" => Ok(true),
        "no" | "" => Ok(false),
        cell => Err(ClassFileError::NoLateness { line: row.line, cell: cell.into() }),
    }
}

pub fn table(rows: &[SubmissionRow]) -> String {
    let names = Vec::from_iter(rows.iter().map(SubmissionRow::label));
    let width = names.iter().map(|name| name.width()).max().unwrap_or(0);
    let line = |(row, name): (&SubmissionRow, &String)| {
        let list = |status: Status| {
            let checks = Check::ALL.into_iter().zip(row.statuses).filter(|check| check.1 == status);
            let ids = Vec::from_iter(checks.map(|check| check.0.id()));
            let ids = if ids.len() == Check::ALL.len() { "all".into() } else { ids.join(", ") };
            (!ids.is_empty()).then(|| format!("{}: {ids}", status.name()))
        };
        let findings =
            Vec::from_iter([Status::Failed, Status::Unknown].into_iter().filter_map(list));
        let result = match () {
            _ if !row.note.is_empty() => &row.note,
            _ if findings.is_empty() => "passed",
            _ => &findings.join("; "),
        };
        format!("{name}{}  {result}\n", " ".repeat(width - name.width()))
    };
    rows.iter().zip(&names).map(line).collect()
}

/// Programs that never ran are left out, or they would blur what to teach again.
pub fn counts(rows: &[SubmissionRow]) -> String {
    let played = Vec::from_iter(rows.iter().filter(|row| row.note.is_empty()));
    let line = |name: &str, [passed, failed, unknown]: [String; 3]| {
        format!("{name:14}{passed:>8}{failed:>8}{unknown:>9}\n")
    };
    let mut text = line("check", Status::ALL.map(|status| status.name().into()));
    for (at, check) in Check::ALL.into_iter().enumerate() {
        let count = |status| played.iter().filter(|row| row.statuses[at] == status).count();
        text += &line(check.id(), Status::ALL.map(|status| count(status).to_string()));
    }
    let passed = rows.iter().filter(|row| row.has_passed()).count();
    text += &format!("\n{passed} of {} passed every check.", rows.len());
    if played.len() < rows.len() {
        text += &format!(" The counts leave out {} that did not run.", rows.len() - played.len());
    }
    text + "\n"
}
