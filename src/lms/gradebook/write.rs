//! Writes the file to import.

use std::borrow::Cow;

use super::assignment::Grade;
use super::export::{END_OF_LINE, Export, Graded, System, download_time};
use crate::lms::formula;
use crate::lms::sheet::Row;

/// The export's `columns`, and then the `assignment` with these scores. Every other cell is copied
/// as it stands, quotation marks and all, unless it looks like a formula.
pub fn write(export: &Export, columns: &[usize], assignment: usize, scores: &[Graded]) -> String {
    let Export { system, separator, header, .. } = export;
    let time = download_time(header, export.students.first().copied())
        .filter(|_| *system == System::Moodle);
    let line = |row: &Row, grade: Cow<str>| {
        let copy = |&column: &usize| as_text(row, column, *separator);
        let mut cells = Vec::from_iter(columns.iter().map(copy));
        cells.push(grade);
        cells.extend(time.iter().map(copy));
        if *system == System::Brightspace {
            cells.push(if row.line == header.line { END_OF_LINE } else { "#" }.into());
        }
        cells.join(&separator.to_string()) + "\n"
    };
    let decimal_mark = decimal_mark(export);
    let quotes_all = *system == System::Blackboard && header.text.starts_with('"');
    let cell = |score: f64| match score.to_string().replace('.', decimal_mark) {
        score if quotes_all || score.contains(*separator) => format!("\"{score}\""),
        score => score,
    };
    let top = [header].into_iter().chain(&export.points_row);
    let top = top.map(|row| match system {
        // It finds an assignment by the title alone, so that must not change.
        System::Brightspace => line(row, as_exported(row, assignment, *separator)),
        _ => line(row, as_text(row, assignment, *separator)),
    });
    top.chain(scores.iter().map(|&(row, score)| line(row, cell(score).into()))).collect()
}

/// Returns a cell as the export has it, unless a spreadsheet could find a formula in it.
fn as_text(row: &Row, column: usize, separator: char) -> Cow<'_, str> {
    let (raw, cell) = (row.raw(column), row.cell(column));
    let text = formula::as_text(&cell, separator);
    // Tidying makes spaces of tabs and line breaks, so the raw cell is looked at too.
    if text == cell && formula::as_text(raw, separator) == raw {
        return as_exported(row, column, separator);
    }
    in_quotes(&text).into()
}

/// Returns a cell, in quotation marks if it needs them or the export has them.
fn as_exported(row: &Row, column: usize, separator: char) -> Cow<'_, str> {
    let raw = row.raw(column);
    let quoted = in_quotes(raw);
    if row.text.contains(&quoted) || raw.contains([separator, '"', '\n']) {
        quoted.into()
    } else {
        raw.into()
    }
}

fn in_quotes(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

/// Canvas and Moodle take a point in any language. The others are given what they wrote.
fn decimal_mark(export: &Export) -> &'static str {
    let has_comma = |cell: Cow<str>| {
        matches!(Grade::of(&cell), Grade::Points(_)) && cell.contains(',') && !cell.contains('.')
    };
    let writes_commas = matches!(export.system, System::Blackboard | System::Brightspace)
        && export.students.iter().take(100).any(|row| row.cells().any(has_comma));
    if writes_commas { "," } else { "." }
}
