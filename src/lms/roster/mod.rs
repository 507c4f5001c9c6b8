//! Reads the students of a roster.
//!
//! Known headings suggest a [`Layout`], and a person's [`Choices`] overrule it. Every line below
//! the header becomes a student, or is listed as left out.

mod cells;
mod error;
mod header;
mod layout;
mod list;
mod status;
mod students;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashSet};

use encoding_rs::Encoding;

pub use self::error::RosterError;
pub use self::header::Header;
pub use self::layout::Layout;
pub use self::students::{LeftOut, Roster};
use super::list_first;
use super::sheet::Table;
use crate::unicode::quoted;

/// How many rows of the file a message shows.
const ROWS_SHOWN: usize = 5;
/// How many cells of each row a message shows.
const CELLS_SHOWN: usize = 12;
/// How many accented names a message shows.
const NAMES_SHOWN: usize = 100;

/// What a person says about a file. Whatever is `None` is left to nimlab to suggest.
///
/// A column is a heading or a number from 1. Several are separated by commas, and `none` stands for
/// no column.
#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub encoding: Option<&'static Encoding>,
    pub header: Option<Header>,
    /// The column of the logins, or the columns of a name that serves as the login.
    pub login: Option<String>,
    /// The columns of the name.
    pub names: Option<String>,
    /// The column of the sections.
    pub section: Option<String>,
    /// The lines to leave out.
    pub skip: BTreeSet<usize>,
    /// The lines to read as students, though they would be left out or doubted.
    pub keep: BTreeSet<usize>,
}

impl Choices {
    /// Returns each heading or number by which the person has named a column.
    fn columns(&self) -> impl Iterator<Item = &str> {
        let chosen = [&self.login, &self.names, &self.section].into_iter().flatten();
        chosen.flat_map(|choice| choice.split(','))
    }
}

/// A roster's rows, and which of their cells are what.
pub struct RosterFile {
    pub table: Table,
    pub layout: Layout,
}

/// Reads the students. It refuses a file whose names depend on a guess of the encoding.
pub fn read(bytes: &[u8], choices: &Choices) -> Result<Roster, RosterError> {
    let file = RosterFile::open(bytes, choices)?;
    let roster = file.students(choices)?;
    if let Some(guess) = file.table.saved_as.guessed_encoding() {
        let accented = roster.accented_cells();
        if !accented.is_empty() {
            let names = list_first(accented.into_iter().map(quoted), NAMES_SHOWN);
            return Err(RosterError::UnconfirmedEncoding { guess, names });
        }
    }
    Ok(roster)
}

impl RosterFile {
    /// Reads the rows, and works out the layout. The layout may still lack a column of logins.
    pub fn open(bytes: &[u8], choices: &Choices) -> Result<Self, RosterError> {
        let mut table = Table::read(bytes, choices.encoding)?;
        if table.rows.is_empty() {
            return Err(RosterError::Empty);
        }
        let header = header::find(&table, choices)?;
        let is_list = list::is_list(&table, header, choices);
        if is_list {
            table.rows = list::read(&table.rows)?;
        }
        let layout = Layout::new(&table, is_list, choices)?;
        Ok(Self { table, layout })
    }

    /// Returns the students, and the lines that are left out.
    pub fn students(&self, choices: &Choices) -> Result<Roster, RosterError> {
        students::read(&self.table, &self.layout, choices)
    }
}

impl Roster {
    /// Returns the names, logins and sections that are not ASCII, each once. Another encoding would
    /// spell them otherwise.
    pub fn accented_cells(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let mut accented = Vec::new();
        for student in self.entries.iter().map(|entry| &entry.student) {
            for cell in [&student.name, &student.sis_login_id].into_iter().chain(&student.sections)
            {
                if !cell.is_ascii() && seen.insert(cell) {
                    accented.push(cell.as_str());
                }
            }
        }
        accented
    }
}

/// Shows the start of a table with the numbers of its lines and columns, for a person to choose by.
fn show_first_rows(table: &Table, header: Option<usize>) -> String {
    let mut text = String::new();
    for row in table.rows.iter().skip(header.unwrap_or(0)).take(ROWS_SHOWN) {
        let cells = row.cells().zip(1..).take(CELLS_SHOWN);
        let cells: Vec<_> =
            cells.map(|(cell, number)| format!("{number}: {}", quoted(&cell))).collect();
        text += &format!("\n  line {}   {}", row.line, cells.join("  "));
    }
    if let Some(guess) = table.saved_as.guessed_encoding() {
        text += &format!("\nThe file is not Unicode, and is shown here as {guess}.");
    }
    text
}
