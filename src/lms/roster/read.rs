//! The way from a file's bytes to its students.

use super::entry::{Choices, Roster};
use super::error::RosterError;
use super::{check, header, list, markup, students};
use crate::lms::sheet::{Text, quoted, with_rows_unbroken, workbook};

pub fn read(bytes: &[u8], choices: &Choices) -> Result<Roster, RosterError> {
    let mut roster = Roster::default();
    let text = if workbook::is_workbook(bytes) {
        best_sheet(bytes, choices, &mut roster.notes)?
    } else {
        Text::decode(bytes, choices.encoding)?
    };
    read_text(&text, choices, &mut roster).map_err(|error| {
        match (error, text.guess([""])) {
            // A wrong encoding may be why no heading is known.
            (RosterError::Columns(problem, columns), Some(note)) => {
                RosterError::Columns(problem, format!("{columns}\n{note}"))
            }
            (error, _) => error,
        }
    })?;
    let students = roster.entries.iter().map(|entry| &entry.student);
    let cells = students.flat_map(|student| [&student.name, student.login(), &student.section]);
    roster.notes.extend(text.guess(cells).map(|guess| guess.to_string()));
    Ok(roster)
}

fn read_text(text: &Text, choices: &Choices, roster: &mut Roster) -> Result<(), RosterError> {
    let content = with_rows_unbroken(&text.content, &text.separators);
    let content = markup::without_markdown(&content);
    let content = markup::with_narrow_marks(&content);
    let content = markup::with_tabs(&content);
    if let Some(table) = header::headed_table(&content, &text.separators, choices)? {
        students::read(&table, choices, roster)?;
    } else if !list::read(&content, choices, roster)? {
        let table = header::unknown_table(&content, &text.separators, choices)?;
        students::read(&table, choices, roster)?;
    }
    check::all(roster, text.saved_as.guess(), choices)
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
