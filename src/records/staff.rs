//! The people who may change marks. They log in with a code, and are in no report.

use rusqlite::{Connection, OptionalExtension};

use super::{CodeHash, EntryKind, Pending, Records, RecordsError, code};
use crate::lobby::login_key;
use crate::unicode::is_invisible;

const MAX_NAME: usize = 60;

/// An instructor may do all that a TA may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Ta,
    Instructor,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StaffMember {
    pub name: String,
    pub role: Role,
    pub code: CodeHash,
}

impl Role {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ta => "ta",
            Self::Instructor => "instructor",
        }
    }
}

impl Records {
    /// In the order in which they were added.
    pub fn staff(&self) -> Result<Vec<StaffMember>, RecordsError> {
        Ok(all(&self.open()?)?)
    }

    pub fn staff_member(&self, code: CodeHash) -> Result<Option<StaffMember>, RecordsError> {
        Ok(with_code(&self.open()?, code)?)
    }

    pub fn staff_named(&self, name: &str) -> Result<StaffMember, RecordsError> {
        named(&self.open()?, name)?.ok_or_else(|| RecordsError::NoSuchStaff(name.into()))
    }

    /// Returns them with their code. It creates the database if there is none.
    pub fn add_staff(
        &self,
        name: &str,
        role: Role,
    ) -> Result<(StaffMember, String, Pending), RecordsError> {
        let name = tidy(name);
        if !(1..=MAX_NAME).contains(&name.chars().count())
            || name.contains(|c: char| c.is_control() || is_invisible(c))
        {
            return Err(RecordsError::BadStaffName);
        }
        let (pending, code) = (self.begin_or_create()?, code::generate()?);
        if let Some(known) = named(&pending.connection, &name)? {
            return Err(RecordsError::StaffNameTaken(known.name));
        }
        let member = StaffMember { name, role, code: CodeHash::of(&code) };
        pending.connection.execute(
            "INSERT INTO staff (name, is_instructor, code_hash) VALUES (?, ?, ?)",
            (&member.name, role == Role::Instructor, member.code.0),
        )?;
        let kind =
            if role == Role::Instructor { EntryKind::NewInstructor } else { EntryKind::NewTa };
        pending.note(None, kind, &member.name)?;
        Ok((member, code, pending))
    }

    /// Their changes stay in the history, under their name.
    pub fn remove_staff(&self, member: &StaffMember) -> Result<(), RecordsError> {
        let pending = self.begin()?;
        if pending.connection.execute("DELETE FROM staff WHERE code_hash = ?", [member.code.0])? > 0
        {
            pending.note(None, EntryKind::StaffRemoval, &member.name)?;
        }
        pending.commit().map(drop)
    }
}

fn tidy(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ")
}

fn named(connection: &Connection, name: &str) -> rusqlite::Result<Option<StaffMember>> {
    Ok(all(connection)?.into_iter().find(|known| login_key(&known.name) == login_key(&tidy(name))))
}

pub fn all(connection: &Connection) -> rusqlite::Result<Vec<StaffMember>> {
    connection.prepare("SELECT * FROM staff ORDER BY id")?.query_map([], member)?.collect()
}

pub fn with_code(connection: &Connection, code: CodeHash) -> rusqlite::Result<Option<StaffMember>> {
    let mut query = connection.prepare_cached("SELECT * FROM staff WHERE code_hash = ?")?;
    query.query_row([code.0], member).optional()
}

fn member(row: &rusqlite::Row) -> rusqlite::Result<StaffMember> {
    Ok(StaffMember {
        name: row.get("name")?,
        role: if row.get("is_instructor")? { Role::Instructor } else { Role::Ta },
        code: CodeHash(row.get("code_hash")?),
    })
}
