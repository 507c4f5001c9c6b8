//! What the instructor gets out: the codes, and the marks as a table or a CSV.

use std::time::{Duration, UNIX_EPOCH};

use csv::{QuoteStyle, WriterBuilder};
use unicode_width::UnicodeWidthStr;

use super::formula;
use crate::course::{HeldMark, Mark, Moment, Score, Source};
use crate::records::{ClassReport, IssuedCode, StudentMarks};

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

pub fn codes(codes: &[IssuedCode]) -> Vec<u8> {
    let row = |IssuedCode { student, code }: &IssuedCode| {
        [student.name.clone(), student.login().into(), code.clone()]
    };
    to_csv(["name", "login", "code"], codes.iter().map(row))
}

pub fn csv(report: &ClassReport) -> Vec<u8> {
    let rows = report.students().map(|row| cells(row, report.grading.due));
    to_csv(["name", "login", "marks", "last_seen"], rows)
}

pub fn table(report: &ClassReport) -> Vec<u8> {
    let row = |[name, login, marks, seen]: [String; 4]| {
        [name, login, marks, if seen.is_empty() { "never".into() } else { seen }]
    };
    let header = ["Name", "Login", "Marks", "Last seen (UTC)"];
    in_columns(header, report.students().map(|student| row(cells(student, report.grading.due))))
}

pub fn in_columns<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<u8> {
    let rows = Vec::from_iter([header.map(String::from)].into_iter().chain(rows));
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let (widths, mut text) = (Vec::from_iter((0..N - 1).map(width)), String::new());
    for row in &rows {
        for (cell, width) in row.iter().zip(&widths) {
            let cell = if cell.is_empty() { "-" } else { cell };
            text += &format!("{cell}{}", " ".repeat(width + 2 - cell.width()));
        }
        text.extend([&row[N - 1], "\n"]);
    }
    text.into()
}

/// For a file that is saved and not piped. Without the mark, Excel garbles the names in it.
pub fn with_byte_order_mark(text: &[u8]) -> Vec<u8> {
    ["\u{feff}".as_bytes(), text].concat()
}

/// Writes a CSV in which a spreadsheet finds no formula.
pub fn to_csv<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<u8> {
    let mut file = Vec::new();
    for row in [header.map(String::from)].into_iter().chain(rows) {
        // A spreadsheet may split at these as well as at commas.
        let may_be_split = row.iter().any(|cell| cell.contains([';', '\t']));
        let style = if may_be_split { QuoteStyle::Always } else { QuoteStyle::Necessary };
        let mut writer = WriterBuilder::new().quote_style(style).from_writer(&mut file);
        let cells = row.map(|cell| formula::as_text(&cell, ','));
        writer.write_record(cells).expect("memory can be written to");
    }
    file
}
