//! The columns of an export that say who a row is.

use super::FillError;
use super::export::{Export, Graded, System};
use crate::lms::formula;
use crate::lms::sheet::words::{self, Kind, NAMES, plain};
use crate::lms::sheet::{Row, is_rounded};
use crate::records::{Clues, Student, has_lost_zeros, is_address};

/// How many columns are searched for names and ids, which come before the grades.
const COLUMNS_SEARCHED: usize = 30;
/// How many students' cells are looked at to see whether a column holds addresses.
const ROWS_SAMPLED: usize = 5;
/// The columns of the last and the first name, with which Blackboard starts in every language.
const BLACKBOARD_NAMES: [usize; 2] = [0, 1];
/// The column of the username, which follows Blackboard's names in every language.
const BLACKBOARD_USERNAME: usize = 2;

/// The columns of an export that say who a row is, by what they hold. Columns count from 0.
#[derive(Default)]
pub struct IdColumns {
    names: Vec<usize>,
    canvas_id: Option<usize>,
    /// Usernames and addresses.
    logins: Vec<usize>,
    /// The numbers that the school gave its students.
    numbers: Vec<usize>,
    /// The columns that Canvas insists on, though they name nobody.
    others: Vec<usize>,
    /// Moodle's fields of a user whose headings are not known. One may be the school's number.
    unknown: Vec<usize>,
    /// The columns by which the importer can find a student, the surest first. There is at least
    /// one.
    keys: Vec<usize>,
}

impl IdColumns {
    /// Finds the columns, and refuses an export with none by which its importer finds a student.
    pub fn find(export: &Export) -> Result<Self, FillError> {
        let header = export.header;
        if export.system == System::Canvas {
            return Self::find_in_canvas(header);
        }
        let SortedColumns { names, usernames, addresses, numbers, unknown } =
            SortedColumns::new(export);

        let (keys, needed) = match export.system {
            System::Moodle => {
                ([&addresses[..], &usernames, &numbers].concat(), "Email address or ID number")
            }
            System::Blackboard => (usernames.clone(), "Username"),
            _ => {
                let org_ids =
                    numbers.iter().filter(|&&column| plain(&header.cell(column)) == "orgdefinedid");
                (usernames.iter().chain(org_ids).copied().collect(), "Username or OrgDefinedId")
            }
        };
        if keys.is_empty() {
            return Err(FillError::NoIdColumn(needed));
        }
        let logins = [usernames, addresses].concat();
        Ok(Self { names, logins, numbers, unknown, keys, ..Self::default() })
    }

    /// Finds Canvas's own columns and no others, as Canvas rejects a file with any other column
    /// among its own.
    fn find_in_canvas(header: &Row) -> Result<Self, FillError> {
        let id = canvas_column(header, "ID").ok_or(FillError::NoIdColumn("ID"))?;
        Ok(Self {
            names: canvas_columns(header, &["Student", "LastName", "FirstName"]),
            canvas_id: Some(id),
            logins: canvas_columns(header, &["SIS Login ID"]),
            numbers: canvas_columns(header, &["SIS User ID"]),
            others: canvas_columns(header, &["Integration ID", "Root Account", "Section"]),
            keys: vec![id],
            unknown: Vec::new(),
        })
    }

    /// Returns all the columns but the `unknown` ones, in the order that Canvas insists on.
    pub fn all(&self) -> Vec<usize> {
        [&self.names[..], self.canvas_id.as_slice(), &self.numbers, &self.logins, &self.others]
            .concat()
    }

    /// Returns what a row says about whose it is, to match it with a student of the database.
    pub fn clues(&self, row: &Row) -> Clues {
        let numbers = filled_cells(row, &self.numbers);
        // The roster may have had the school's number as the login.
        let logins = [filled_cells(row, &self.logins), numbers.clone()].concat();
        let student = Student {
            name: filled_cells(row, &self.names).join(", "),
            canvas_id: filled_cells(row, self.canvas_id.as_slice()).concat(),
            sis_user_id: numbers.first().cloned().unwrap_or_default(),
            sis_login_id: logins.first().cloned().unwrap_or_default(),
            ..Student::default()
        };
        // A cell with no digit may be a first name, and that could be somebody else's login.
        let mut aliases = filled_cells(row, &self.unknown);
        aliases.retain(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        Clues { line: row.line, student, logins, numbers, aliases }
    }

    /// Refuses a row if a spreadsheet has changed one of its keys. An id that was rounded, or
    /// stripped of zeros, could be somebody else's. So could one that is escaped as a formula.
    pub fn check_unchanged(&self, row: &Row, student: &Student) -> Result<(), FillError> {
        for cell in self.keys.iter().map(|&column| row.cell(column)) {
            let id = cell.trim_start_matches('#');
            let known = [&student.sis_user_id, &student.sis_login_id];
            if formula::appears_in(id)
                || is_rounded(id)
                || known.iter().any(|known| has_lost_zeros(known, id))
            {
                return Err(FillError::ChangedId { line: row.line, id: cell.into() });
            }
        }
        Ok(())
    }

    /// Returns the key column that the most of these rows have filled in. Of columns that are
    /// equally full, it returns the surest.
    pub fn fullest_key(&self, rows: &[Graded]) -> usize {
        self.keys.iter().copied().min_by_key(|&key| count_blanks(rows, key)).unwrap_or_default()
    }

    /// Whether the importer could find the row's student. Moodle goes by one key for all rows.
    pub fn can_identify(&self, system: System, row: &Row, moodle_key: usize) -> bool {
        match system {
            System::Canvas => true,
            System::Moodle => has_id(row, moodle_key),
            System::Blackboard | System::Brightspace => {
                self.keys.iter().any(|&key| has_id(row, key))
            }
        }
    }

    /// Returns the columns that the file to import has before the scores, in their order.
    pub fn columns_to_write(&self, system: System, rows: &[Graded]) -> Vec<usize> {
        let mut columns = self.all();
        columns.retain(|column| match system {
            System::Canvas | System::Blackboard => true,
            // Where the chosen id is blank, Moodle grades the student of the row above.
            System::Moodle => !self.keys.contains(column) || count_blanks(rows, *column) == 0,
            System::Brightspace => self.keys.contains(column),
        });
        if system != System::Canvas {
            columns.sort_unstable();
        }
        columns
    }
}

/// The columns of an export that is not Canvas's, sorted by what they hold.
#[derive(Default)]
struct SortedColumns {
    names: Vec<usize>,
    usernames: Vec<usize>,
    addresses: Vec<usize>,
    numbers: Vec<usize>,
    unknown: Vec<usize>,
}

impl SortedColumns {
    /// Sorts the first columns by their headings. Where the headings are not known, it finds the
    /// addresses by their cells, and Blackboard's columns by their places.
    fn new(export: &Export) -> Self {
        let header = export.header;
        // Moodle ends the heading of each grade with a bracket, as in `Nim lab (Real)`.
        let first_grade = header.cells().position(|heading| heading.ends_with([')', '）']));
        let mut sorted = Self::default();
        for (column, heading) in header.cells().enumerate().take(COLUMNS_SEARCHED) {
            let is_before_grades = first_grade.is_some_and(|first| column < first);
            if words::is_listed(&heading, &NAMES) {
                sorted.names.push(column);
            } else if words::is_listed(&heading, &[Kind::Username]) {
                sorted.usernames.push(column);
            } else if words::is_listed(&heading, &[Kind::Number]) || plain(&heading) == "sisuserid"
            {
                sorted.numbers.push(column);
            } else if words::is_listed(&heading, &[Kind::Email])
                || (sorted.addresses.is_empty() && holds_addresses(export, column))
            {
                sorted.addresses.push(column);
            } else if export.system == System::Moodle && is_before_grades {
                sorted.unknown.push(column);
            }
        }

        let has_known_headings =
            !sorted.names.is_empty() || !sorted.usernames.is_empty() || !sorted.numbers.is_empty();
        if export.system == System::Blackboard
            && !has_known_headings
            && starts_as_blackboard(header)
        {
            sorted.names = BLACKBOARD_NAMES.to_vec();
            sorted.usernames = vec![BLACKBOARD_USERNAME];
        }
        sorted
    }
}

/// Whether a column has an address among its first cells, and is not headed as a grade.
fn holds_addresses(export: &Export, column: usize) -> bool {
    let is_grade = export.header.cell(column).ends_with([')', '>']);
    !is_grade && export.students.iter().take(ROWS_SAMPLED).any(|row| is_address(&row.cell(column)))
}

/// Whether a header has room for Blackboard's names and username before its first assignment,
/// whose heading has a `|`.
fn starts_as_blackboard(header: &Row) -> bool {
    header.width() > BLACKBOARD_USERNAME + 1 && !header.cell(BLACKBOARD_USERNAME).contains('|')
}

/// Returns the columns that have these headings of Canvas's, in the order of the headings.
fn canvas_columns(header: &Row, headings: &[&str]) -> Vec<usize> {
    headings.iter().filter_map(|heading| canvas_column(header, heading)).collect()
}

/// Returns the column that has one of Canvas's own headings.
///
/// Up to `Section`, a heading may differ in case and punctuation. After it, a heading must be
/// exact: those columns are the teacher's, and may have any other heading, such as `Last name`.
fn canvas_column(header: &Row, wanted: &str) -> Option<usize> {
    let section = header.cells().position(|heading| plain(&heading) == "section");
    header.cells().enumerate().position(|(column, heading)| {
        let is_up_to_section = section.is_some_and(|section| column <= section);
        heading == wanted || (is_up_to_section && plain(&heading) == plain(wanted))
    })
}

/// Returns a row's cells in these columns, without Brightspace's `#` and without the empty ones.
fn filled_cells(row: &Row, columns: &[usize]) -> Vec<String> {
    let cells = columns.iter().map(|&column| row.cell(column).trim_start_matches('#').to_owned());
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// Counts the rows that have no id in this column.
fn count_blanks(rows: &[Graded], column: usize) -> usize {
    rows.iter().filter(|graded| !has_id(graded.row, column)).count()
}

/// Whether a row has an id in this column. Brightspace puts a `#` before every id, even a blank
/// one.
fn has_id(row: &Row, column: usize) -> bool {
    !row.cell(column).trim_start_matches('#').is_empty()
}
