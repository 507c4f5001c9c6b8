//! Adds students and issues their codes.

use rand::rngs::SysError;
use rusqlite::{OptionalExtension, Transaction, params};

use super::{CodeHash, Database, DatabaseError, Student, code};
use super::{database, login_key};

/// What a student is handed. The code exists nowhere else.
pub struct Slip {
    pub student: Student,
    pub code: String,
}

#[derive(Debug, thiserror::Error)]
pub enum EnrolError {
    #[error(
        "line {0}: the login {1:?} and the Canvas ID belong to different students here. Mend \
         the row, or use a new --db"
    )]
    Clash(usize, String),
    #[error("no student has the login {0:?}. Run nimlab results to see the logins")]
    NoSuchLogin(String),
    #[error(
        "line {0}: the id {1:?} has lost its leading zeros, as happens in a spreadsheet. Use a \
         fresh export"
    )]
    LostZeros(usize, String),
    #[error("the system gave no random numbers for the codes: {0}")]
    Random(#[from] SysError),
    #[error(transparent)]
    Database(#[from] DatabaseError),
}

impl From<rusqlite::Error> for EnrolError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Database(error.into())
    }
}

/// Changes that take effect at [`Self::commit`], which is called once the slips are safely out.
pub struct Enrolment<'a> {
    changes: Transaction<'a>,
    pub slips: Vec<Slip>,
}

impl<'a> Enrolment<'a> {
    pub fn begin(database: &'a mut Database) -> Result<Self, EnrolError> {
        Ok(Self { changes: database.write()?, slips: Vec::new() })
    }

    /// Adds a new student, or updates a known one: the one with that Canvas ID, or else that login.
    pub fn enrol(&mut self, line: usize, student: &Student) -> Result<(), EnrolError> {
        let by_id = self.find(
            "SELECT * FROM student WHERE canvas_id = ? AND canvas_id != ''",
            &student.canvas_id,
        )?;
        let clash = || Err(EnrolError::Clash(line, student.login().into()));
        match (by_id, self.with_login(student.login())?) {
            (Some((one, _)), Some((other, _))) if one != other => clash(),
            (None, Some((_, known)))
                if !student.canvas_id.is_empty() && !known.canvas_id.is_empty() =>
            {
                clash()
            }
            (Some((id, known)), _) | (None, Some((id, known))) => {
                self.update(line, id, known, student)
            }
            (None, None) => self.insert(student),
        }
    }

    pub fn reset(&mut self, login: &str) -> Result<(), EnrolError> {
        let (id, student) =
            self.with_login(login)?.ok_or_else(|| EnrolError::NoSuchLogin(login.into()))?;
        // Naming a student twice must not hand out a code that is already void.
        if self.slips.iter().any(|slip| slip.student == student) {
            Ok(())
        } else {
            self.issue(id, student)
        }
    }

    pub fn reset_all(&mut self) -> Result<(), EnrolError> {
        let everybody: Result<Vec<_>, _> = self
            .changes
            .prepare("SELECT * FROM student ORDER BY id")?
            .query_map([], numbered)?
            .collect();
        everybody?.into_iter().try_for_each(|(id, student)| self.issue(id, student))
    }

    pub fn commit(self) -> Result<(), EnrolError> {
        Ok(self.changes.commit()?)
    }

    fn with_login(&self, login: &str) -> rusqlite::Result<Option<(i64, Student)>> {
        self.find("SELECT * FROM student WHERE login_key = ?", &login_key(login))
    }

    fn find(&self, query: &str, key: &str) -> rusqlite::Result<Option<(i64, Student)>> {
        self.changes.prepare_cached(query)?.query_row([key], numbered).optional()
    }

    fn insert(&mut self, student: &Student) -> Result<(), EnrolError> {
        let (code, Student { name, canvas_id, sis_user_id, sis_login_id, section }) =
            (code::generate()?, student);
        let cells = params![
            login_key(student.login()),
            name,
            canvas_id,
            sis_user_id,
            sis_login_id,
            section,
            CodeHash::of(&code).0
        ];
        self.changes
            .prepare_cached(
                "INSERT INTO student
                 (login_key, name, canvas_id, sis_user_id, sis_login_id, section, code_hash)
                 VALUES (?, ?, ?, ?, ?, ?, ?)",
            )?
            .execute(cells)?;
        self.slips.push(Slip { student: student.clone(), code });
        Ok(())
    }

    /// A cell that this roster leaves empty keeps what an earlier one gave.
    fn update(
        &mut self,
        line: usize,
        id: i64,
        known: Student,
        given: &Student,
    ) -> Result<(), EnrolError> {
        for (old, new) in
            [(&known.sis_user_id, &given.sis_user_id), (&known.sis_login_id, &given.sis_login_id)]
        {
            if !new.is_empty() && old != new && old.trim_start_matches('0') == new {
                return Err(EnrolError::LostZeros(line, old.clone()));
            }
        }
        let newer = |old: String, new: &String| if new.is_empty() { old } else { new.clone() };
        let merged = Student {
            name: newer(known.name, &given.name),
            canvas_id: newer(known.canvas_id, &given.canvas_id),
            sis_user_id: newer(known.sis_user_id, &given.sis_user_id),
            sis_login_id: newer(known.sis_login_id, &given.sis_login_id),
            section: newer(known.section, &given.section),
        };
        let Student { name, canvas_id, sis_user_id, sis_login_id, section } = &merged;
        let mut update = self.changes.prepare_cached(
            "UPDATE student SET (login_key, name, canvas_id, sis_user_id, sis_login_id, section)
             = (?, ?, ?, ?, ?, ?) WHERE id = ?",
        )?;
        update.execute(params![
            login_key(merged.login()),
            name,
            canvas_id,
            sis_user_id,
            sis_login_id,
            section,
            id
        ])?;
        Ok(())
    }

    fn issue(&mut self, id: i64, student: Student) -> Result<(), EnrolError> {
        let code = code::generate()?;
        let mut update =
            self.changes.prepare_cached("UPDATE student SET code_hash = ? WHERE id = ?")?;
        update.execute((CodeHash::of(&code).0, id))?;
        self.slips.push(Slip { student, code });
        Ok(())
    }
}

fn numbered(row: &rusqlite::Row) -> rusqlite::Result<(i64, Student)> {
    Ok((row.get("id")?, database::student(row)?))
}
