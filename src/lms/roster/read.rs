//! The way from a file's bytes to its students.

use super::entry::{Choices, Roster};
use super::error::RosterError;
use super::table::header;
use super::{check, list, markup, table};
use crate::error::quoted;
use crate::lms::sheet::{Text, with_rows_unbroken, workbook};

pub fn read(bytes: &[u8], choices: &Choices) -> Result<Roster, RosterError> {
    let mut notes = Vec::new();
    let text = if workbook::is_workbook(bytes) {
        best_sheet(bytes, choices, &mut notes)?
    } else {
        Text::decode(bytes, choices.encoding)?
    };
    let mut roster = table_or_list(&text, choices).map_err(|mut error| {
        // A wrong encoding may be why no heading is known.
        if let (RosterError::Columns(_, shown), Some(guess)) = (&mut error, text.guess([""])) {
            *shown += &format!("\n{guess}");
        }
        error
    })?;
    check::all(&mut roster, text.saved_as.guess(), choices)?;

    let students = roster.entries.iter().map(|entry| &entry.student);
    let cells = students.flat_map(|student| [&student.name, student.login(), &student.section]);
    roster.notes.extend(text.guess(cells).map(|guess| guess.to_string()));
    roster.notes.splice(..0, notes);
    Ok(roster)
}

fn table_or_list(text: &Text, choices: &Choices) -> Result<Roster, RosterError> {
    let content = with_rows_unbroken(&text.content, &text.separators);
    let content = markup::without_markdown(&content);
    let content = markup::with_narrow_marks(&content);
    let content = markup::with_tabs(&content);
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
