//! Goes through the rows of a roster, and makes each a student or lists it as left out.

use std::collections::HashMap;
use std::fmt;

use serde::Serialize;

use super::error::Fault;
use super::status::StatusColumn;
use super::{Choices, Layout, RosterError, cells, show_first_rows};
use crate::lms::sheet::{MAX_ROWS, Row, Separator, SheetError, Table};
use crate::records::{RosterEntry, Student, loose_key, names_agree};
use crate::unicode::quoted;

/// The most rows that one student may have. Each is compared with the others.
const MAX_SECTIONS: usize = 100;

/// What a roster holds. Each of its rows is the header, a part of an entry, or left out.
#[derive(Debug, Default)]
pub struct Roster {
    pub entries: Vec<RosterEntry>,
    pub left_out: Vec<LeftOut>,
    /// What else the instructor should check.
    pub notes: Vec<String>,
    /// Which line and columns were taken, in words.
    pub layout: String,
}

/// A line that gives no student.
#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct LeftOut {
    /// The line of the file, counted from 1.
    pub line: usize,
    /// Why the line gives no student, as a clause such as `which has no login`.
    pub reason: String,
    /// The row as the file has it.
    pub text: String,
    /// Whether a person can have the line read as a student all the same.
    pub can_be_kept: bool,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "left out line {}, {}: {}", self.line, self.reason, quoted(&self.text))
    }
}

/// Reads every row by the layout.
pub fn read(table: &Table, layout: &Layout, choices: &Choices) -> Result<Roster, RosterError> {
    let mut chosen_lines = choices.skip.union(&choices.keep);
    if let Some(&line) = chosen_lines.find(|&&line| !has_line(table, line)) {
        return Err(RosterError::NoSuchLine(line));
    }
    let header = layout.header.map(|index| &table.rows[index]);
    let (above, from_header) = table.rows.split_at(layout.header.unwrap_or(0));
    let body = if header.is_some() { &from_header[1..] } else { from_header };
    if body.len() > MAX_ROWS {
        return Err(SheetError::TooManyRows.into());
    }

    let mut roster = Roster { layout: layout.describe(table), ..Roster::default() };
    check_multiline_rows(from_header, table.separator, choices, &mut roster)?;
    if layout.login.is_empty() {
        return Err(RosterError::Unclear { rows: show_first_rows(table, layout.header) });
    }

    for row in above {
        roster.leave_out(row, "which is above the header", false);
    }
    let mut reader = RowReader {
        table,
        layout,
        choices,
        header,
        statuses: header.map(StatusColumn::find_all).unwrap_or_default(),
        entries_by_id: Default::default(),
        roster,
    };
    for row in body {
        reader.read(row).map_err(|fault| RosterError::Line {
            line: row.line,
            fault,
            rows: show_first_rows(table, layout.header),
        })?;
    }

    let mut roster = reader.roster;
    if roster.entries.is_empty() {
        let first_of_body = roster.left_out.get(above.len());
        return Err(match first_of_body {
            Some(row) => RosterError::AllLeftOut(row.to_string()),
            None => RosterError::Empty,
        });
    }
    for name in &table.other_sheets {
        let name = quoted(name);
        let note = format!("did not read the sheet {name}. To enrol it too, save it as CSV");
        roster.notes.push(note);
    }
    Ok(roster)
}

/// Whether a row of the table begins in this line.
fn has_line(table: &Table, line: usize) -> bool {
    table.rows.binary_search_by_key(&line, |row| row.line).is_ok()
}

/// Refuses a row of several lines that may hide other rows, and notes the harmless ones.
fn check_multiline_rows(
    rows: &[Row],
    separator: Separator,
    choices: &Choices,
    roster: &mut Roster,
) -> Result<(), RosterError> {
    for row in rows.iter().filter(|row| row.text.contains('\n')) {
        let line = row.line;
        if row.has_open_quote() {
            return Err(SheetError::OpenQuote(line).into());
        }
        let is_kept = choices.keep.contains(&line);
        if !is_kept && row.may_hide_rows(separator.as_char(), rows[0].width()) {
            return Err(RosterError::Line { line, fault: Fault::LongCell, rows: String::new() });
        }
        let last = line + row.text.matches('\n').count();
        let note = format!("lines {line} to {last} are one row, as a cell has a line break");
        roster.notes.push(note);
    }
    Ok(())
}

/// Adds the rows below the header to a roster.
struct RowReader<'a> {
    table: &'a Table,
    layout: &'a Layout,
    choices: &'a Choices,
    header: Option<&'a Row>,
    statuses: Vec<StatusColumn>,
    /// A map for each of the three [`ids`], from a value to the index of the entry that has it.
    entries_by_id: [HashMap<String, usize>; 3],
    roster: Roster,
}

impl RowReader<'_> {
    /// Adds a row's student to the roster, or lists the row as left out.
    fn read(&mut self, row: &Row) -> Result<(), Fault> {
        let is_kept = self.choices.keep.contains(&row.line);
        if self.choices.skip.contains(&row.line) {
            self.roster.leave_out(row, "which you have skipped", true);
            return Ok(());
        }
        let repeats_header = self.header.is_some_and(|header| header.filled().eq(row.filled()));
        if repeats_header && !is_kept {
            self.roster.leave_out(row, "which is the header again", true);
            return Ok(());
        }
        if !is_kept && !self.lines_up(row) {
            return Err(Fault::Misaligned);
        }

        let entry = cells::read(row, self.layout);
        if entry.student.login().is_empty() {
            self.roster.leave_out(row, "which has no login", false);
        } else if !is_kept && let Some(reason) = self.objection_to(row, &entry.student) {
            self.roster.leave_out(row, &reason, true);
        } else {
            let is_login_chosen = self.choices.login.is_some();
            cells::check(&entry.student, row, self.layout, is_login_chosen)?;
            self.add(entry)?;
        }
        Ok(())
    }

    /// Whether a row's cells are under their headings, as far as that can be told.
    fn lines_up(&self, row: &Row) -> bool {
        let Some(header) = self.header.filter(|header| header.width() > 1) else { return true };
        match self.table.separator {
            // An empty cell leaves no trace among spaces.
            Separator::Spaces => row.width() == header.width(),
            // No name has a tab, so a further cell is only a column with no heading.
            Separator::Tab => true,
            // A name with a comma and no quotation marks makes two cells, and the second begins
            // with a space. Only a separator at the end of the row is harmless.
            _ if row.width() > header.width() => {
                let has_extra_text = row.cells().skip(header.width()).any(|cell| !cell.is_empty());
                let may_have_split_name =
                    has_space_after_separator(row) && !has_space_after_separator(header);
                !has_extra_text && !may_have_split_name
            }
            _ => true,
        }
    }

    /// Returns why a row that has a login is not a student of the class.
    fn objection_to(&self, row: &Row, student: &Student) -> Option<String> {
        if self.layout.is_canvas && student.is_canvas_test_student() {
            return Some("which is Canvas's test student".into());
        }
        self.statuses.iter().find_map(|status| status.objection_to(row))
    }

    /// Adds a student, or another section to one who has a row already.
    fn add(&mut self, entry: RosterEntry) -> Result<(), Fault> {
        let entries = &mut self.roster.entries;
        let student = &entry.student;
        for (id, entries_by_id) in ids(student).into_iter().zip(&mut self.entries_by_id) {
            if id.is_empty() {
                continue;
            }
            // A new id gets the index that this entry is about to have, where there is nobody yet.
            let index = *entries_by_id.entry(loose_key(id)).or_insert(entries.len());
            let Some(earlier) = entries.get_mut(index) else { continue };
            if !is_further_section(&earlier.student, student) {
                return Err(Fault::Duplicate { id: id.into(), other_line: earlier.line() });
            }
            earlier.lines.push(entry.line());
            earlier.student.sections.extend_from_slice(&student.sections);
            return Ok(());
        }
        entries.push(entry);
        Ok(())
    }
}

fn has_space_after_separator(row: &Row) -> bool {
    (1..row.width()).any(|column| row.raw(column).starts_with(' '))
}

/// Returns the ids that no two students may share.
fn ids(student: &Student) -> [&str; 3] {
    [student.login(), &student.canvas_id, &student.sis_user_id]
}

/// Whether a second row is the same student in another section.
fn is_further_section(earlier: &Student, later: &Student) -> bool {
    let is_same_student = ids(earlier).map(str::to_lowercase) == ids(later).map(str::to_lowercase)
        && names_agree(&earlier.name, &later.name);
    let both_have_sections = !earlier.sections.is_empty() && !later.sections.is_empty();
    is_same_student
        && both_have_sections
        && earlier.sections.len() < MAX_SECTIONS
        && !later.sections.iter().any(|section| earlier.is_in(section))
}

impl Roster {
    /// Lists a row as left out. `can_be_kept` says whether a person may overrule that.
    fn leave_out(&mut self, row: &Row, reason: &str, can_be_kept: bool) {
        let text = row.text.trim().into();
        self.left_out.push(LeftOut { line: row.line, reason: reason.into(), text, can_be_kept });
    }
}
