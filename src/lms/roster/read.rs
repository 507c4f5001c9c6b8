//! The way from a file's bytes to its students.

use super::entry::{Choices, Roster};
use super::error::RosterError;
use super::table::header;
use super::{check, list, markup, table};
use crate::lms::sheet::{Text, with_rows_unbroken, workbook};
use crate::unicode::quoted;

const MAX_OFFERED: usize = 100;

pub fn read(bytes: &[u8], choices: &Choices) -> Result<Roster, RosterError> {
    let mut notes = Vec::new();
    let text = text_of(bytes, choices, &mut notes)?;
    let mut roster = table_or_list(&text, choices).map_err(|mut error| {
        // A wrong encoding may be why no heading is known.
        if let RosterError::Columns(_, shown) = &mut error
            && let Some(note) = text.encoding_note([""], choices.interface)
        {
            shown.extend(["\n", &note]);
        }
        error
    })?;
    check::all(&mut roster, text.saved_as.guess(), choices)?;

    let students = roster.entries.iter().map(|entry| &entry.student);
    let cells = students.flat_map(|student| [&student.name, student.login(), &student.section]);
    roster.notes.extend(text.encoding_note(cells, choices.interface));
    roster.notes.splice(..0, notes);
    roster.left_out.sort_by_key(|left_out| left_out.line);
    Ok(roster)
}

/// The first cells of each column that could be chosen, whether or not the roster can be read.
pub fn columns(bytes: &[u8], choices: &Choices) -> Result<Vec<String>, RosterError> {
    let text = text_of(bytes, choices, &mut Vec::new())?;
    let content = without_markup(&text);
    let grid = match header::known(&content, &text.separators, choices)? {
        Some(grid) => grid,
        None => header::unknown(&content, &text.separators, choices)?,
    };
    Ok(grid.columns().take(MAX_OFFERED).map(|column| grid.first_cells(column)).collect())
}

fn text_of(bytes: &[u8], choices: &Choices, notes: &mut Vec<String>) -> Result<Text, RosterError> {
    match workbook::is_workbook(bytes) {
        true => best_sheet(bytes, choices, notes),
        false => Ok(Text::decode(bytes, choices.encoding)?),
    }
}

fn without_markup(text: &Text) -> String {
    let content = with_rows_unbroken(&text.content, &text.separators);
    let content = markup::without_markdown(&content);
    markup::with_tabs(&markup::with_narrow_marks(&content)).into()
}

fn table_or_list(text: &Text, choices: &Choices) -> Result<Roster, RosterError> {
    let content = without_markup(text);
    if let Some(grid) = header::known(&content, &text.separators, choices)? {
        table::read(&grid, choices)
    } else if let Some(roster) = list::read(&content, choices)? {
        Ok(roster)
    } else {
        table::read(&header::unknown(&content, &text.separators, choices)?, choices)
    }
}

/// The first sheet that has a header, or else the first.
fn best_sheet(
    bytes: &[u8],
    choices: &Choices,
    notes: &mut Vec<String>,
) -> Result<Text, RosterError> {
    let mut sheets = workbook::sheets(bytes)?;
    if sheets.is_empty() {
        return Err(RosterError::Empty);
    }
    let has_header = |(_, text): &(_, Text)| header::find(&text.content, '\t', choices).is_some();
    let (name, text) = sheets.remove(sheets.iter().position(has_header).unwrap_or(0));
    for (other, _) in sheets {
        notes.push(format!(
            "read the sheet {} and not {}. To enrol that one too, save it as CSV",
            quoted(&name),
            quoted(&other)
        ));
    }
    Ok(text)
}
