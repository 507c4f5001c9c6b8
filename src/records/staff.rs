//! The people who may change marks. They log in with a code, and are in no report.

use rusqlite::{Connection, OptionalExtension};

use super::{
    Author, CodeHash, EntryKind, HistoryEntry, Records, RecordsError, code, history, login_key,
};
use crate::unicode::is_invisible;

/// The most characters in the name of a member of staff.
const MAX_NAME: usize = 60;

/// What a member of staff may do. An instructor may do all that a TA may, and so compares as
/// greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Ta,
    Instructor,
}

/// An instructor or a TA.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaffMember {
    pub name: String,
    pub role: Role,
    pub code: CodeHash,
}

impl Role {
    /// Returns the role's name in lower case: `ta` or `instructor`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ta => "ta",
            Self::Instructor => "instructor",
        }
    }
}

impl Records {
    /// Returns the staff, in the order in which they were added.
    pub fn staff(&self) -> Result<Vec<StaffMember>, RecordsError> {
        self.read(|connection| Ok(all(connection)?))
    }

    /// Returns the history of the staff and the term, with the oldest entry first.
    pub fn staff_history(&self) -> Result<Vec<HistoryEntry>, RecordsError> {
        self.read(|connection| Ok(history::read(connection, None)?))
    }

    /// Checks the name of a new member, and returns them with their code. It writes nothing, so
    /// that the code can be handed out before [`Self::add_staff`] makes it work.
    pub fn plan_staff(
        &self,
        name: &str,
        role: Role,
    ) -> Result<(StaffMember, String), RecordsError> {
        let name = tidy_spaces(name);
        let has_valid_length = (1..=MAX_NAME).contains(&name.chars().count());
        if !has_valid_length || name.contains(|c: char| c.is_control() || is_invisible(c)) {
            return Err(RecordsError::BadStaffName);
        }
        if !self.is_yet_to_create() {
            self.read(|connection| check_name_is_free(connection, &name))?;
        }
        let code = code::generate()?;
        Ok((StaffMember { name, role, code: CodeHash::from_typed(&code) }, code))
    }

    /// Adds a member to the staff. It creates the database if there is none.
    pub fn add_staff(&self, member: &StaffMember) -> Result<(), RecordsError> {
        if self.is_yet_to_create() {
            self.database.create()?;
        }
        self.change(|change| {
            check_name_is_free(change.connection, &member.name)?;
            change.connection.execute(
                "INSERT INTO staff (name, is_instructor, code_hash) VALUES (?, ?, ?)",
                (&member.name, member.role == Role::Instructor, member.code.0),
            )?;
            let kind = match member.role {
                Role::Ta => EntryKind::NewTa,
                Role::Instructor => EntryKind::NewInstructor,
            };
            change.add_history(None, kind, &member.name)
        })
    }

    /// Removes a member of the staff, and returns them. Their changes stay in the history. Nobody
    /// can remove themself, so the page always leaves a course with an instructor.
    pub fn remove_staff(&self, name: &str) -> Result<StaffMember, RecordsError> {
        self.change(|change| {
            let Some(member) = with_name(change.connection, name)? else {
                return Err(RecordsError::NoSuchStaff(name.into()));
            };
            if matches!(self.author, Author::Staff { code, .. } if code == member.code) {
                return Err(RecordsError::RemovingOneself);
            }
            change.connection.execute("DELETE FROM staff WHERE code_hash = ?", [member.code.0])?;
            change.add_history(None, EntryKind::StaffRemoval, &member.name)?;
            Ok(member)
        })
    }
}

fn check_name_is_free(connection: &Connection, name: &str) -> Result<(), RecordsError> {
    match with_name(connection, name)? {
        Some(known) => Err(RecordsError::StaffNameTaken(known.name)),
        None => Ok(()),
    }
}

/// Returns the name with one space between its words, and none around them.
fn tidy_spaces(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ")
}

/// Finds the member who has this name, whatever its case and spacing.
fn with_name(connection: &Connection, name: &str) -> rusqlite::Result<Option<StaffMember>> {
    let key = login_key(&tidy_spaces(name));
    Ok(all(connection)?.into_iter().find(|known| login_key(&known.name) == key))
}

/// Returns the staff, in the order in which they were added.
pub fn all(connection: &Connection) -> rusqlite::Result<Vec<StaffMember>> {
    connection.prepare("SELECT * FROM staff ORDER BY id")?.query_map([], read_member)?.collect()
}

/// Finds the member whom this code logs in.
pub fn with_code(connection: &Connection, code: CodeHash) -> rusqlite::Result<Option<StaffMember>> {
    let mut query = connection.prepare_cached("SELECT * FROM staff WHERE code_hash = ?")?;
    query.query_row([code.0], read_member).optional()
}

/// Reads a row of `staff`.
fn read_member(row: &rusqlite::Row) -> rusqlite::Result<StaffMember> {
    Ok(StaffMember {
        name: row.get("name")?,
        role: if row.get("is_instructor")? { Role::Instructor } else { Role::Ta },
        code: CodeHash(row.get("code_hash")?),
    })
}
