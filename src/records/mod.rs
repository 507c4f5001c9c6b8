//! The class and its marks, in one SQLite file.
//!
//! [`Records`] has every operation. They block, so the server calls them through [`Store`].

pub mod code;
mod database;
mod error;
mod file;
mod file_watcher;
mod history;
mod matching;
mod pending;
mod plan;
mod report;
mod save;
mod shared;
mod staff;
mod store;
mod student;
mod term;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

pub use code::CodeHash;
pub use error::{DatabaseError, RecordsError, StorageFault};
pub use file::{RemoveOnDrop, folder, private, sync_folder};
pub use history::{EntryKind, HistoryEntry};
pub use matching::{Ambiguity, Clues, Evidence, match_rows, match_submissions};
pub use pending::{IssuedCode, Pending};
pub use plan::{Enrolment, ImportPlan, RosterEntry};
pub use report::{ClassReport, Grading, POINTS, StudentMarks, Weights, rounded};
pub use save::{Changes, StoreReply, StudentRecord};
pub use shared::{LOCK_TIMEOUT, SharedRecords};
pub use staff::{Role, StaffMember};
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
    /// The name that each change carries in the history.
    author: String,
}

impl Records {
    pub fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { path, lock_timeout, author: String::new() }
    }

    pub fn used_by(self, author: String) -> Self {
        Self { author, ..self }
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
        let index = |key: fn(&str) -> String| -> HashMap<String, &Enrolled> {
            everybody.iter().rev().map(|known| (key(known.student.login()), known)).collect()
        };
        let (exact, loose) = (index(login_key), index(loose_key));
        for login in logins {
            let known = exact.get(&login_key(login)).or_else(|| loose.get(&loose_key(login)));
            let known = known.copied().filter(|known| !known.is_removed);
            let known = known.ok_or_else(|| RecordsError::NoSuchLogin(login.clone()))?;
            if seen.insert(known.id) {
                found.push(known.clone());
            }
        }
        Ok(found)
    }

    pub fn find_one(&self, login: &str) -> Result<Enrolled, RecordsError> {
        Ok(self.find(&[login.into()])?.remove(0))
    }

    /// What [`Self::enrol`] would do. It writes nothing.
    pub fn plan(&self, roster: &[RosterEntry]) -> Result<ImportPlan, RecordsError> {
        let everybody = match self.everybody() {
            Err(DatabaseError::Missing) => Vec::new(),
            read => read?,
        };
        ImportPlan::new(roster, &everybody)
    }

    /// Adds and updates the students of a roster. It creates the database if there is none.
    pub fn enrol(&self, roster: &[RosterEntry]) -> Result<(ImportPlan, Pending), RecordsError> {
        let mut pending = self.begin_or_create()?;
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
        pending.commit().map(drop)
    }

    /// Takes a mark back. Only a later pass or award gives it again.
    pub fn revoke(&self, student: StudentId, mark: Mark) -> Result<(), RecordsError> {
        let pending = self.begin()?;
        pending.revoke(student, mark)?;
        pending.commit().map(drop)
    }

    /// A student's history, or with None that of the staff and the term. The oldest entry is first.
    pub fn history(&self, student: Option<StudentId>) -> Result<Vec<HistoryEntry>, RecordsError> {
        Ok(history::read(&self.open()?, student)?)
    }

    /// Who has which marks: those awarded, and those earned by `due`, in seconds since 1970.
    pub fn report(&self, due: Option<i64>) -> Result<ClassReport, RecordsError> {
        let mut connection = database::open_upgraded(&self.path, self.lock_timeout)?;
        Ok(ClassReport::read(&mut connection, due)?)
    }

    /// With those who were removed.
    fn everybody(&self) -> Result<Vec<Enrolled>, DatabaseError> {
        Ok(database::everybody(&self.open()?)?)
    }

    fn open(&self) -> Result<Connection, DatabaseError> {
        database::open(&self.path, self.lock_timeout)
    }

    fn begin(&self) -> Result<Pending, DatabaseError> {
        Pending::begin(self.open()?, RemoveOnDrop(None), &self.author)
    }

    fn begin_or_create(&self) -> Result<Pending, DatabaseError> {
        match self.begin() {
            Err(DatabaseError::Missing) => {
                let new_file = RemoveOnDrop((!self.path.exists()).then(|| self.path.clone()));
                let connection = database::create(&self.path, self.lock_timeout)?;
                Pending::begin(connection, new_file, &self.author)
            }
            begun => begun,
        }
    }
}

#[test]
fn a_student_who_was_removed_after_they_were_found_gets_no_code_and_no_mark() {
    let folder = tempfile::tempdir().unwrap();
    let records = Records::new(folder.path().join("nimlab.db"), Duration::ZERO);
    let student = Student { sis_login_id: "ada".into(), ..Student::default() };
    records
        .enrol(&[RosterEntry { student, ..RosterEntry::default() }])
        .unwrap()
        .1
        .commit()
        .unwrap();
    let id = records.find(&["ADA".into()]).unwrap()[0].id;
    records.remove(&[id]).unwrap().commit().unwrap();
    assert!(matches!(records.reset(&[id]), Err(RecordsError::NoSuchStudent)));
    assert!(matches!(records.award(&[id], Mark::Lesson(1)), Err(RecordsError::NoSuchStudent)));
}
