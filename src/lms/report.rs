//! What the instructor gets out: the codes, and the marks as a table or a CSV.

use std::time::{Duration, UNIX_EPOCH};

use unicode_width::UnicodeWidthStr;

use crate::records::{ClassReport, IssuedCode, StudentMarks, is_formula};

fn cells(row: &StudentMarks) -> [String; 4] {
    let StudentMarks { student, marks, awarded, last_seen, .. } = row;
    let mark =
        |mark: &String| format!("{mark}{}", if awarded.contains(mark) { "(awarded)" } else { "" });
    let time = |seconds| humantime::format_rfc3339(UNIX_EPOCH + Duration::from_secs(seconds));
    [
        student.name.clone(),
        student.login().into(),
        marks.iter().map(mark).collect::<Vec<_>>().join(" "),
        last_seen.map(|seconds| time(seconds).to_string()).unwrap_or_default(),
    ]
}

pub fn codes(codes: &[IssuedCode]) -> Vec<u8> {
    let row = |IssuedCode { student, code }: &IssuedCode| {
        [student.name.clone(), student.login().into(), code.clone()]
    };
    to_csv(["name", "login", "code"], codes.iter().map(row))
}

pub fn csv(report: &ClassReport) -> Vec<u8> {
    to_csv(["name", "login", "marks", "last_seen"], report.students().map(cells))
}

pub fn table(report: &ClassReport) -> Vec<u8> {
    let row = |[name, login, marks, seen]: [String; 4]| {
        [name, login, marks, if seen.is_empty() { "never".into() } else { seen }]
    };
    let header = ["Name", "Login", "Marks", "Last seen (UTC)"];
    in_columns(header, report.students().map(cells).map(row))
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

/// An apostrophe keeps a spreadsheet from running a cell as a formula.
pub fn to_csv<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in [header.map(String::from)].into_iter().chain(rows) {
        let cells = row.map(|cell| if is_formula(&cell) { format!("'{cell}") } else { cell });
        writer.write_record(cells).expect("rows of one length can be written to memory");
    }
    writer.into_inner().expect("memory needs no flushing")
}
