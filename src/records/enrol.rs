//! The instructor's changes to the database: students, their codes, and awarded marks.

use std::path::Path;

use rand::rngs::SysError;
use rusqlite::{Connection, Transaction, params};

use super::code::{self, CodeHash};
use super::database::{self, Database, DatabaseError};
use super::matching::{Enrolled, Update};
use super::student::{Student, login_key};
use crate::course::Mark;

/// What a student is handed. The code exists nowhere else.
pub struct IssuedCode {
    pub student: Student,
    pub code: String,
}

#[derive(Debug, thiserror::Error)]
pub enum EnrolError {
    #[error("the system gave no random numbers for the codes: {0}")]
    Random(#[from] SysError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

impl EnrolError {
    /// The message for whoever runs nimlab.
    pub fn at(&self, database: &Path) -> crate::Error {
        match self {
            Self::Database(error) => error.at(database),
            Self::Random(_) => crate::Error::failure(format!("{self}.")),
        }
    }
}

impl From<rusqlite::Error> for EnrolError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

impl Database {
    /// In the order of enrolment, with those who were removed.
    pub fn everybody(&self) -> Result<Vec<Enrolled>, DatabaseError> {
        Ok(everybody(&self.0)?)
    }
}

fn everybody(connection: &Connection) -> rusqlite::Result<Vec<Enrolled>> {
    let enrolled = |row: &rusqlite::Row| {
        let student = database::student(row)?;
        Ok(Enrolled { id: row.get("id")?, student, is_removed: row.get("removed")? })
    };
    connection.prepare("SELECT * FROM student ORDER BY id")?.query_map([], enrolled)?.collect()
}

/// Changes that take effect at [`Self::commit`], which is called once the slips are safely out.
pub struct Enrolment<'a> {
    changes: Transaction<'a>,
    pub slips: Vec<IssuedCode>,
}

impl<'a> Enrolment<'a> {
    pub fn begin(database: &'a mut Database) -> Result<Self, EnrolError> {
        Ok(Self { changes: database.write()?, slips: Vec::new() })
    }

    pub fn everybody(&self) -> Result<Vec<Enrolled>, EnrolError> {
        Ok(everybody(&self.changes)?)
    }

    /// A new student gets a code, and so does one who was removed.
    pub fn update(&mut self, Update { before, after }: &Update) -> Result<(), EnrolError> {
        let Student { name, canvas_id, sis_user_id, sis_login_id, section } = after;
        let key = login_key(after.login());
        let Some(known) = before else {
            let hash = self.new_code(after)?.0;
            self.changes
                .prepare_cached(
                    "INSERT INTO student
                     (login_key, name, canvas_id, sis_user_id, sis_login_id, section, code_hash)
                     VALUES (?, ?, ?, ?, ?, ?, ?)",
                )?
                .execute(params![key, name, canvas_id, sis_user_id, sis_login_id, section, hash])?;
            return Ok(());
        };
        self.changes
            .prepare_cached(
                "UPDATE student SET (login_key, name, canvas_id, sis_user_id, sis_login_id, section)
                 = (?, ?, ?, ?, ?, ?) WHERE id = ?",
            )?
            .execute(params![key, name, canvas_id, sis_user_id, sis_login_id, section, known.id])?;
        if known.is_removed {
            let hash = self.new_code(after)?;
            self.set_code(known.id, hash, false)?;
        }
        Ok(())
    }

    pub fn reset(&mut self, known: &Enrolled) -> Result<(), EnrolError> {
        let hash = self.new_code(&known.student)?;
        self.set_code(known.id, hash, false)
    }

    /// The marks stay. The code is replaced by one that nobody is told.
    pub fn remove(&mut self, known: &Enrolled) -> Result<(), EnrolError> {
        self.set_code(known.id, CodeHash::of(&code::generate()?), true)
    }

    /// A mark that was earned keeps its time, and becomes an awarded one.
    pub fn award(&mut self, known: &Enrolled, mark: Mark) -> Result<(), EnrolError> {
        self.changes.execute(
            "INSERT INTO mark (student, name, earned, awarded) VALUES (?, ?, unixepoch(), 1)
             ON CONFLICT DO UPDATE SET awarded = 1",
            (known.id, mark.to_string()),
        )?;
        Ok(())
    }

    /// Whether the text holds a code that logs somebody in.
    pub fn has_working_code(&self, text: &str) -> Result<bool, EnrolError> {
        let mut query = self.changes.prepare("SELECT 1 FROM student WHERE code_hash = ?")?;
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for word in words.filter(|word| code::appears_in(word)) {
            if query.exists([CodeHash::of(word).0])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn commit(self) -> Result<(), EnrolError> {
        Ok(self.changes.commit()?)
    }

    fn new_code(&mut self, student: &Student) -> Result<CodeHash, EnrolError> {
        let code = code::generate()?;
        let hash = CodeHash::of(&code);
        self.slips.push(IssuedCode { student: student.clone(), code });
        Ok(hash)
    }

    fn set_code(&self, id: i64, hash: CodeHash, is_removed: bool) -> Result<(), EnrolError> {
        self.changes
            .prepare_cached("UPDATE student SET code_hash = ?, removed = ? WHERE id = ?")?
            .execute((hash.0, is_removed, id))?;
        Ok(())
    }
}
