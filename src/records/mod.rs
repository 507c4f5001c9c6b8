//! The class and its marks, in one SQLite file.
//!
//! [`Records`] has every operation. They block, so the server calls them through [`Store`].

mod backlog;
pub mod code;
mod database;
mod error;
mod file;
mod matching;
mod pending;
mod plan;
mod report;
mod save;
mod store;
mod student;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use code::CodeHash;
pub use error::{DatabaseError, RecordsError, StorageFault};
pub use file::{RemoveOnDrop, private};
pub use matching::{Ambiguity, Clues, Evidence, match_rows, match_submissions};
pub use pending::{IssuedCode, Pending};
pub use plan::{Enrolment, Entry, ImportPlan};
pub use report::{Grading, Report, Transcript, rounded};
pub use save::{Changes, Record, Reply};
pub use store::{Store, StoreRequest};
pub use student::{
    Enrolled, Student, StudentId, has_lost_zeros, is_address, is_formula, is_number, loose_key,
    names_agree, sections, words,
};

use crate::course::Mark;
use crate::lobby::login_key;

/// Each operation opens the file anew, so a new or restored database needs no restart.
pub struct Records {
    path: PathBuf,
    /// How long to wait for another program's lock.
    lock_timeout: Duration,
}

impl Records {
    pub fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { path, lock_timeout }
    }

    /// Checks that a file is a database that this nimlab can use.
    pub fn recognise(path: &Path) -> Result<(), DatabaseError> {
        database::recognise(path)
    }

    /// The class, in the order of enrolment.
    pub fn students(&self) -> Result<Vec<Enrolled>, RecordsError> {
        Ok(self.everybody()?.into_iter().filter(|known| !known.is_removed).collect())
    }

    /// The students whom these typed logins mean, each once.
    pub fn find(&self, logins: &[String]) -> Result<Vec<Enrolled>, RecordsError> {
        let (everybody, mut seen, mut found) = (self.everybody()?, HashSet::new(), Vec::new());
        for login in logins {
            let by = |key: fn(&str) -> String| {
                everybody.iter().find(|known| key(known.student.login()) == key(login))
            };
            let known = by(login_key).or_else(|| by(loose_key));
            let known = known.filter(|known| !known.is_removed);
            let known = known.ok_or_else(|| RecordsError::NoSuchLogin(login.clone()))?;
            if seen.insert(known.id) {
                found.push(known.clone());
            }
        }
        Ok(found)
    }

    /// What [`Self::enrol`] would do. It writes nothing.
    pub fn plan(&self, roster: &[Entry]) -> Result<ImportPlan, RecordsError> {
        let everybody = match self.everybody() {
            Err(DatabaseError::Missing) => Vec::new(),
            read => read?,
        };
        ImportPlan::new(roster, &everybody)
    }

    /// Adds and updates the students of a roster. Only this creates the database.
    pub fn enrol(&self, roster: &[Entry]) -> Result<(ImportPlan, Pending), RecordsError> {
        let mut pending = match self.begin() {
            Err(DatabaseError::Missing) => {
                let new_file = RemoveOnDrop((!self.path.exists()).then(|| self.path.clone()));
                Pending::begin(database::create(&self.path, self.lock_timeout)?, new_file)?
            }
            begun => begun?,
        };
        let plan = ImportPlan::new(roster, pending.before())?;
        plan.enrolments.iter().try_for_each(|enrolment| pending.enrol(enrolment))?;
        Ok((plan, pending))
    }

    /// Gives these students new codes, which void their old ones.
    pub fn reset(&self, students: &[StudentId]) -> Result<Pending, RecordsError> {
        let mut pending = self.begin()?;
        students.iter().try_for_each(|&id| pending.reset(id))?;
        Ok(pending)
    }

    /// Takes these students out of every report, and voids their codes. Their marks stay.
    pub fn remove(&self, students: &[StudentId]) -> Result<Pending, RecordsError> {
        let pending = self.begin()?;
        students.iter().try_for_each(|&id| pending.remove(id))?;
        Ok(pending)
    }

    /// A mark that was earned keeps its time, and becomes an awarded one.
    pub fn award(&self, students: &[StudentId], mark: Mark) -> Result<(), RecordsError> {
        let pending = self.begin()?;
        students.iter().try_for_each(|&id| pending.award(id, mark))?;
        pending.commit()
    }

    /// Who has which marks: those awarded, and those earned by `due`, in seconds since 1970.
    pub fn report(&self, due: Option<i64>) -> Result<Report, RecordsError> {
        let mut connection = database::open_upgraded(&self.path, self.lock_timeout)?;
        Ok(Report::read(&mut connection, due)?)
    }

    /// Stores what sessions have earned, in one commit, and gives a reply for each.
    pub fn save(&self, changes: &[Changes]) -> Vec<Reply> {
        let opened = database::open_upgraded(&self.path, self.lock_timeout);
        match opened.and_then(|mut connection| Ok(save::all(&mut connection, changes)?)) {
            Ok(replies) => replies,
            Err(DatabaseError::Missing) => vec![Reply::NoRoster; changes.len()],
            Err(error) => vec![Reply::Failed(save::log_fault(&error)); changes.len()],
        }
    }

    /// With those who were removed.
    fn everybody(&self) -> Result<Vec<Enrolled>, DatabaseError> {
        Ok(database::everybody(&database::open(&self.path, self.lock_timeout)?)?)
    }

    fn begin(&self) -> Result<Pending, DatabaseError> {
        Pending::begin(database::open(&self.path, self.lock_timeout)?, RemoveOnDrop(None))
    }
}

#[test]
fn a_student_who_was_removed_after_they_were_found_gets_no_code_and_no_mark() {
    let folder = tempfile::tempdir().unwrap();
    let records = Records::new(folder.path().join("nimlab.db"), Duration::ZERO);
    let student = Student { sis_login_id: "ada".into(), ..Student::default() };
    records.enrol(&[Entry { student, ..Entry::default() }]).unwrap().1.commit().unwrap();
    let id = records.find(&["ADA".into()]).unwrap()[0].id;
    records.remove(&[id]).unwrap().commit().unwrap();
    assert!(matches!(records.reset(&[id]), Err(RecordsError::NoSuchStudent)));
    assert!(matches!(records.award(&[id], Mark::Lesson(1)), Err(RecordsError::NoSuchStudent)));
}
