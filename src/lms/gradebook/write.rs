//! Writes the file to import.

use std::borrow::Cow;
use std::iter;

use super::export::{END_OF_LINE, Export, Graded, System, download_time_column};
use super::grade::Grade;
use crate::lms::formula;
use crate::lms::sheet::Row;

/// How many students' rows are searched for a grade with a decimal comma.
const ROWS_SAMPLED: usize = 100;

/// Returns the text of the file to import: the export's `id_columns`, and then its column
/// `assignment` with these scores. Every other cell is copied as it stands, quotation marks and
/// all, unless it looks like a formula.
pub fn write(
    export: &Export,
    id_columns: &[usize],
    assignment: usize,
    scores: &[Graded],
) -> String {
    let time_column = match export.system {
        System::Moodle => download_time_column(export.header, export.students.first().copied()),
        _ => None,
    };
    let format = Format { export, id_columns, time_column, decimal_mark: decimal_mark(export) };

    let mut text = String::new();
    for row in iter::once(export.header).chain(export.points_row) {
        let cell = match export.system {
            // Brightspace finds an assignment by the title alone, so that must not change.
            System::Brightspace => as_exported(row, assignment, export.separator),
            _ => as_text(row, assignment, export.separator),
        };
        text += &format.line(row, cell);
    }
    for &Graded { row, score } in scores {
        text += &format.line(row, format.score_cell(score).into());
    }
    text
}

/// How the lines of one file are written.
struct Format<'a> {
    export: &'a Export<'a>,
    /// The export's columns that are copied before the assignment's.
    id_columns: &'a [usize],
    /// Moodle's column with the time of the download, which is copied after the assignment's.
    time_column: Option<usize>,
    decimal_mark: &'static str,
}

impl Format<'_> {
    /// Returns the line for a row of the export, with this cell in the assignment's column.
    fn line(&self, row: &Row, assignment_cell: Cow<str>) -> String {
        let Export { system, separator, header, .. } = *self.export;
        let mut cells: Vec<Cow<str>> =
            self.id_columns.iter().map(|&column| as_text(row, column, separator)).collect();
        cells.push(assignment_cell);
        if let Some(column) = self.time_column {
            cells.push(as_text(row, column, separator));
        }
        if system == System::Brightspace {
            let end_of_line = if row.line == header.line { END_OF_LINE } else { "#" };
            cells.push(end_of_line.into());
        }
        cells.join(&separator.to_string()) + "\n"
    }

    /// Returns a score as a cell. It has quotation marks if it needs them, or if the export is
    /// one of Blackboard's that has them around every cell.
    fn score_cell(&self, score: f64) -> String {
        let Export { system, separator, header, .. } = *self.export;
        let cell = score.to_string().replace('.', self.decimal_mark);
        let quotes_all = system == System::Blackboard && header.text.starts_with('"');
        if quotes_all || cell.contains(separator) { in_quotes(&cell) } else { cell }
    }
}

/// Returns a cell as the export has it. If a spreadsheet could find a formula in the cell, it is
/// escaped and put in quotation marks instead.
fn as_text(row: &Row, column: usize, separator: char) -> Cow<'_, str> {
    let raw = row.raw(column);
    let cell = row.cell(column);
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

/// Returns the decimal mark for the scores. Canvas and Moodle take a point in any language.
/// Blackboard and Brightspace get a comma if the export's own grades have one.
fn decimal_mark(export: &Export) -> &'static str {
    if matches!(export.system, System::Canvas | System::Moodle) {
        return ".";
    }
    let mut cells = export.students.iter().take(ROWS_SAMPLED).flat_map(|row| row.cells());
    if cells.any(|cell| has_decimal_comma(&cell)) { "," } else { "." }
}

fn has_decimal_comma(cell: &str) -> bool {
    matches!(Grade::read(cell), Grade::Points(_)) && cell.contains(',') && !cell.contains('.')
}
