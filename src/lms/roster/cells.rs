//! Makes a student of a row's cells, and refuses those that cannot be right.

use super::Layout;
use super::error::Fault;
use crate::lms::sheet::{Row, is_rounded};
use crate::records::{RosterEntry, Student, is_formula, is_number};

/// The most characters in a name, an id or a section.
const MAX_LENGTH: usize = 300;
/// What people write, in lower case, where a student has no id.
const MISSING_IDS: [&str; 6] = ["", "-", "–", "?", "n/a", "tbd"];

/// Reads a row by the layout. The student may turn out to have no login.
pub fn read(row: &Row, layout: &Layout) -> RosterEntry {
    let login = match layout.login[..] {
        // Canvas's own ID is the login only of those who have no other.
        [column] if Some(column) == layout.canvas_id => String::new(),
        [column] => read_id(row, column),
        _ => read_name(row, &layout.login),
    };
    let section = layout.section.map(|column| row.cell(column)).unwrap_or_default();
    let student = Student {
        name: read_name(row, &layout.names),
        canvas_id: layout.canvas_id.map(|column| read_id(row, column)).unwrap_or_default(),
        sis_user_id: layout.sis_user_id.map(|column| read_id(row, column)).unwrap_or_default(),
        sis_login_id: login,
        sections: match &*section {
            "" => Vec::new(),
            cell if layout.is_canvas => split_canvas_sections(cell),
            cell => vec![cell.into()],
        },
    };
    let aliases = layout.other_ids.iter().map(|&column| read_id(row, column)).collect();
    RosterEntry { lines: vec![row.line], student, aliases }
}

/// Refuses a row whose cells cannot be right. A login may have spaces only if a person has chosen
/// its column.
pub fn check(
    student: &Student,
    row: &Row,
    layout: &Layout,
    is_login_chosen: bool,
) -> Result<(), Fault> {
    check_text(row, layout)?;
    let login = student.login();
    if login.contains(' ') && !is_login_chosen {
        return Err(Fault::Spaced(login.into()));
    }
    check_ids(student)
}

/// Refuses a row if a cell that the student is made of is formatted, too long or garbled.
fn check_text(row: &Row, layout: &Layout) -> Result<(), Fault> {
    let columns = layout.login.iter().chain(&layout.names).chain(&layout.section);
    for &column in columns.chain(&layout.canvas_id).chain(&layout.sis_user_id) {
        let cell = row.cell(column);
        let is_list_of_sections = layout.is_canvas && Some(column) == layout.section;
        if row.is_formatted(column) {
            return Err(Fault::Formatted(cell.into()));
        } else if cell.chars().count() > MAX_LENGTH && !is_list_of_sections {
            return Err(Fault::TooLong);
        } else if cell.contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER) {
            return Err(Fault::Garbled(cell.into()));
        }
    }
    Ok(())
}

/// Refuses a student if one of their ids is a formula, or cannot be an id.
fn check_ids(student: &Student) -> Result<(), Fault> {
    for id in [&student.canvas_id, &student.sis_user_id, &student.sis_login_id] {
        if is_formula(id) {
            return Err(Fault::Formula(id.clone()));
        } else if cannot_be_id(id) {
            return Err(Fault::NoId(id.clone()));
        }
    }
    if !student.canvas_id.is_empty() && !is_number(&student.canvas_id) {
        return Err(Fault::NoId(student.canvas_id.clone()));
    }
    Ok(())
}

/// Whether a cell is a label, a piece of markup, or what a spreadsheet has made of an id.
fn cannot_be_id(id: &str) -> bool {
    // A name that serves as the login may have a comma, with a space after it.
    let has_separator = id.replace(", ", "").contains([',', ';', '|', '，', '、']);
    has_separator
        || is_rounded(id)
        || id.starts_with(['#', '*', '[', '\''])
        || id.ends_with([':', '：'])
        || id.contains(['"', '`', '<', '>'])
}

/// Returns an id, which is empty if the cell says that there is none.
///
/// It takes off what keeps a spreadsheet from reading the id as a number: the `#` that Brightspace
/// adds, and `'0042` or `="0042"`. An error such as `#REF!` stays, and is refused.
fn read_id(row: &Row, column: usize) -> String {
    let cell = row.cell(column);
    let in_formula = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let number = in_formula.or(cell.strip_prefix('\'')).filter(|id| is_number(id));
    let after_hash = cell.strip_prefix('#').filter(|id| !id.contains(['!', '?', '/', ' ', '#']));
    let id = number.or(after_hash).unwrap_or(&cell);
    let is_missing = MISSING_IDS.contains(&id.to_lowercase().as_str());
    if is_missing { String::new() } else { id.into() }
}

/// Joins the parts of a name with commas, and leaves out the empty ones.
fn read_name(row: &Row, columns: &[usize]) -> String {
    let cells = columns.iter().map(|&column| row.cell(column));
    cells.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// Splits a student's sections, which Canvas writes as `A and B`, or as `A, B, and C`.
fn split_canvas_sections(cell: &str) -> Vec<String> {
    match cell.rsplit_once(", and ") {
        Some((others, last)) => others.split(", ").chain([last]).map(String::from).collect(),
        None => cell.split(" and ").map(String::from).collect(),
    }
}
