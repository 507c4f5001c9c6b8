//! The columns of an export that say who a row is.

use std::borrow::Cow;

use super::FillError;
use super::export::{Export, Graded, System};
use crate::lms::formula;
use crate::lms::sheet::words::{self, Kind, NAMES, plain};
use crate::lms::sheet::{Row, is_rounded};
use crate::records::{Clues, Student, has_lost_zeros, is_address};

/// They come before the grades.
const COLUMNS_SEARCHED: usize = 30;

#[derive(Default)]
pub struct IdColumns {
    names: Vec<usize>,
    canvas_id: Option<usize>,
    /// Usernames and addresses.
    logins: Vec<usize>,
    /// The school's numbers.
    numbers: Vec<usize>,
    /// Canvas insists on its own, though they name nobody.
    others: Vec<usize>,
    /// Moodle's fields of a user whose headings are not known. One may be the school's number.
    unknown: Vec<usize>,
    /// Those by which the importer can find a student, the surest first. There is at least one.
    keys: Vec<usize>,
}

impl IdColumns {
    pub fn of(export: &Export) -> Result<Self, FillError> {
        let Export { system, header, ref students, .. } = *export;
        if system == System::Canvas {
            return Self::of_canvas(header);
        }
        let [mut names, mut logins, mut addresses, mut numbers, mut unknown]: [Vec<_>; 5] =
            Default::default();
        let first_grade = header.cells().position(|heading| heading.ends_with([')', '）']));
        for (column, heading) in header.cells().enumerate().take(COLUMNS_SEARCHED) {
            let holds_addresses = !heading.ends_with([')', '>'])
                && students.iter().take(5).any(|row| is_address(&row.cell(column)));
            if words::is(&heading, &NAMES) {
                names.push(column);
            } else if words::is(&heading, &[Kind::Username]) {
                logins.push(column);
            } else if words::is(&heading, &[Kind::Number]) || plain(&heading) == "sisuserid" {
                numbers.push(column);
            } else if words::is(&heading, &[Kind::Email]) || addresses.is_empty() && holds_addresses
            {
                addresses.push(column);
            } else if system == System::Moodle && Some(column) < first_grade {
                unknown.push(column);
            }
        }
        // Blackboard's downloads start with the same columns in every language.
        if system == System::Blackboard
            && [&names, &logins, &numbers].iter().all(|columns| columns.is_empty())
            && header.width() > 3
            && !header.cell(2).contains('|')
        {
            (names, logins) = (vec![0, 1], vec![2]);
        }
        let org_id =
            numbers.iter().filter(|&&column| plain(&header.cell(column)) == "orgdefinedid");
        let (keys, needed) = match system {
            System::Moodle => {
                ([&addresses[..], &logins, &numbers].concat(), "Email address or ID number")
            }
            System::Blackboard => (logins.clone(), "Username"),
            _ => (logins.iter().chain(org_id).copied().collect(), "Username or OrgDefinedId"),
        };
        if keys.is_empty() {
            return Err(FillError::NoIdColumn(needed));
        }
        logins.extend(addresses);
        Ok(Self { names, logins, numbers, unknown, keys, ..Self::default() })
    }

    /// Canvas rejects a file with any other column among its own. Those after `Section` are the
    /// teacher's, and may have any other heading, such as `Preferred Name` or `Last name`.
    fn of_canvas(header: &Row) -> Result<Self, FillError> {
        let section = header.cells().position(|heading| plain(&heading) == "section");
        let find = |own: &str| {
            let is_own = |(column, heading): (usize, Cow<str>)| {
                heading == own || Some(column) <= section && plain(&heading) == plain(own)
            };
            header.cells().enumerate().position(is_own)
        };
        let all = |own: &[&str]| own.iter().copied().filter_map(find).collect();
        let id = find("ID").ok_or(FillError::NoIdColumn("ID"))?;
        Ok(Self {
            names: all(&["Student", "LastName", "FirstName"]),
            canvas_id: Some(id),
            logins: all(&["SIS Login ID"]),
            numbers: all(&["SIS User ID"]),
            others: all(&["Integration ID", "Root Account", "Section"]),
            keys: vec![id],
            unknown: Vec::new(),
        })
    }

    /// In the order that Canvas insists on.
    pub fn all(&self) -> Vec<usize> {
        [&self.names[..], self.canvas_id.as_slice(), &self.numbers, &self.logins, &self.others]
            .concat()
    }

    pub fn clues(&self, row: &Row) -> Clues {
        let cells = |columns: &[usize]| {
            let cells =
                columns.iter().map(|&column| row.cell(column).trim_start_matches('#').to_owned());
            cells.filter(|cell| !cell.is_empty()).collect::<Vec<_>>()
        };
        let numbers = cells(&self.numbers);
        let logins = [cells(&self.logins), numbers.clone()].concat();
        let student = Student {
            name: cells(&self.names).join(", "),
            canvas_id: cells(self.canvas_id.as_slice()).concat(),
            sis_user_id: numbers.first().cloned().unwrap_or_default(),
            sis_login_id: logins.first().cloned().unwrap_or_default(),
            ..Student::default()
        };
        // A cell with no digit may be a first name, and that could be somebody else's login.
        let mut aliases = cells(&self.unknown);
        aliases.retain(|cell| cell.contains(|c: char| c.is_ascii_digit()));
        Clues { line: row.line, student, logins, numbers, aliases }
    }

    /// An id that a spreadsheet has rounded, or stripped of zeros, could be somebody else's.
    pub fn check(&self, row: &Row, student: &Student) -> Result<(), FillError> {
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

    /// The key that the most of these rows have.
    pub fn fullest_key(&self, rows: &[Graded]) -> usize {
        let blanks = |&key: &usize| rows.iter().filter(|(row, _)| !has_id(row, key)).count();
        self.keys.iter().copied().min_by_key(blanks).unwrap_or_default()
    }

    /// Whether the importer could find the row's student. Moodle goes by one key for all rows.
    pub fn can_place(&self, system: System, row: &Row, moodle_key: usize) -> bool {
        match system {
            System::Canvas => true,
            System::Moodle => has_id(row, moodle_key),
            System::Blackboard | System::Brightspace => {
                self.keys.iter().any(|&key| has_id(row, key))
            }
        }
    }

    /// The columns that the file has before the scores.
    pub fn to_keep(&self, system: System, rows: &[Graded]) -> Vec<usize> {
        let mut columns = self.all();
        columns.retain(|column| match system {
            System::Canvas | System::Blackboard => true,
            // Where the chosen id is blank, Moodle grades the student of the row above.
            System::Moodle => {
                !self.keys.contains(column) || rows.iter().all(|(row, _)| has_id(row, *column))
            }
            System::Brightspace => self.keys.contains(column),
        });
        if system != System::Canvas {
            columns.sort_unstable();
        }
        columns
    }
}

/// Brightspace puts a `#` before every id, even a blank one.
fn has_id(row: &Row, column: usize) -> bool {
    !row.cell(column).trim_start_matches('#').is_empty()
}
