//! What the instructor gets out: the codes, and the marks as a table or a CSV.

use std::iter;
use std::time::{Duration, UNIX_EPOCH};

use csv::{QuoteStyle, WriterBuilder};
use unicode_width::UnicodeWidthStr;

use super::formula;
use crate::course::{HeldMark, Mark, Moment, Score, Source};
use crate::records::{ClassReport, IssuedCode, StudentMarks};

/// The spaces between two columns of a table for a terminal.
const COLUMN_GAP: usize = 2;

/// Returns a student's name, login, marks that are not late, and last visit.
fn cells(row: &StudentMarks, due: Option<Moment>) -> [String; 4] {
    let marks: Vec<String> =
        row.marks.iter().filter(|held| !held.is_late(due)).map(label).collect();
    let last_seen = row.last_seen.map(|seconds| UNIX_EPOCH + Duration::from_secs(seconds));
    [
        row.student.name.clone(),
        row.student.login().into(),
        marks.join(" "),
        last_seen.map(|time| humantime::format_rfc3339(time).to_string()).unwrap_or_default(),
    ]
}

/// Writes a mark as one word, such as `lesson1`, `demo(awarded)` or `demo(7/10)(extended)`.
fn label(held: &HeldMark) -> String {
    let mut label = held.mark.to_string();
    if held.score != Score::WHOLE {
        label += &format!("({})", held.score);
    } else if held.source != Source::Student {
        label += "(awarded)";
    }
    if held.is_extended {
        label += "(extended)";
    }
    label
}

/// Returns a line for each student who has late marks among those that `is_wanted` picks.
pub fn late_students(report: &ClassReport, is_wanted: impl Fn(Mark) -> bool) -> Vec<String> {
    let mut lines = Vec::new();
    for row in report.students() {
        let late = row.marks.iter().filter(|held| held.is_late(report.grading.due));
        let names: Vec<String> =
            late.filter(|held| is_wanted(held.mark)).map(|held| held.mark.to_string()).collect();
        if !names.is_empty() {
            lines.push(format!("{}: {}", row.student, names.join(", ")));
        }
    }
    lines
}

/// Returns a CSV of the students' names, logins and new codes.
pub fn codes(codes: &[IssuedCode]) -> Vec<u8> {
    let rows = codes.iter().map(|IssuedCode { student, code }| {
        [student.name.clone(), student.login().into(), code.clone()]
    });
    to_csv(["name", "login", "code"], rows)
}

/// Returns a CSV with a row for each student. Late marks are left out.
pub fn csv(report: &ClassReport) -> Vec<u8> {
    let rows = report.students().map(|row| cells(row, report.grading.due));
    to_csv(["name", "login", "marks", "last_seen"], rows)
}

/// Returns what [`csv()`] does, as a table for a terminal.
pub fn table(report: &ClassReport) -> Vec<u8> {
    let rows = report.students().map(|row| {
        let [name, login, marks, last_seen] = cells(row, report.grading.due);
        let last_seen = if last_seen.is_empty() { "never".into() } else { last_seen };
        [name, login, marks, last_seen]
    });
    in_columns(["Name", "Login", "Marks", "Last seen (UTC)"], rows)
}

/// Lines up the header and the rows in columns, for a terminal. An empty cell is shown as a dash,
/// except in the last column, which is written as it is.
pub fn in_columns<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<u8> {
    let rows: Vec<_> = iter::once(header.map(String::from)).chain(rows).collect();
    let last_column = N - 1;
    let widths: Vec<usize> = (0..last_column)
        .map(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0))
        .collect();

    let mut text = String::new();
    for row in &rows {
        for (cell, width) in row.iter().zip(&widths) {
            let cell = if cell.is_empty() { "-" } else { cell };
            text += cell;
            text += &" ".repeat(width + COLUMN_GAP - cell.width());
        }
        text += &row[last_column];
        text.push('\n');
    }
    text.into()
}

/// Puts a byte order mark before a text that is to be saved and not piped. Without the mark, Excel
/// garbles the names in the file.
pub fn with_byte_order_mark(text: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), text].concat()
}

/// Writes a CSV in which a spreadsheet finds no formula.
pub fn to_csv<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<u8> {
    let mut file = Vec::new();
    for row in iter::once(header.map(String::from)).chain(rows) {
        // A spreadsheet may split at semicolons and tabs as well as at commas.
        let may_be_split = row.iter().any(|cell| cell.contains([';', '\t']));
        let style = if may_be_split { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).from_writer(&mut file);
        let cells = row.map(|cell| formula::as_text(&cell, ','));
        writer.write_record(cells).expect("memory can be written to");
    }
    file
}
