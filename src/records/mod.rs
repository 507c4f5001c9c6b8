//! The class and its marks, in one SQLite file.
//!
//! [`Records`] has every operation. Each one finds its author and its students, checks them and
//! acts in a single transaction, so nothing can change in between. They all block, so the server
//! calls them through [`Store`].

mod author;
mod backup;
mod card;
mod class;
pub mod code;
mod columns;
mod database;
mod error;
mod file;
mod format;
mod grading;
mod hand_in;
mod history;
mod marks;
mod matching;
mod plan;
mod program;
mod report;
mod rows;
mod save;
mod staff;
mod store;
mod student;
mod submissions;
mod terms;

use std::path::PathBuf;
use std::time::Duration;

use rusqlite::Connection;

pub use self::author::Author;
use self::author::Change;
pub use self::backup::Backup;
pub use self::card::ReportCard;
pub use self::code::{CodeHash, IssuedCode};
use self::database::Database;
pub use self::error::{DatabaseError, RecordsError, StorageFault};
pub use self::file::{RemoveOnDrop, folder, private_options, sync_folder, write_new};
pub use self::hand_in::{HandIn, HandInOutcome, ScoredHandIn};
pub use self::history::{EntryKind, HistoryEntry};
pub use self::marks::{Award, MarkChange};
pub use self::matching::{Ambiguity, Clues, Evidence, match_rows};
pub use self::plan::{Enrolment, ImportPlan, RosterEntry, SameStudent};
pub use self::program::{CheckRow, NotSaved, ProgramFault, ProgramResult, ProgramSummary};
pub use self::report::{ClassReport, StudentMarks};
pub use self::save::{Changes, Sender, StoreReply, StudentLogin, StudentRecord};
pub use self::staff::{Role, StaffMember};
pub use self::store::{
    ClassCache, LOCK_TIMEOUT, PageLogin, Stale, Store, StoreRequest, TokenHash, UnsavedMark,
};
pub use self::student::{
    Enrolled, Student, StudentKey, has_lost_zeros, is_address, is_formula, is_number, login_key,
    loose_key, names_agree, words,
};
pub use self::submissions::match_submissions;

/// The operations on one database, in the name of one author.
///
/// Each operation opens the file anew, so a new or restored database needs no restart.
#[derive(Clone)]
pub struct Records {
    database: Database,
    author: Author,
}

impl Records {
    /// Returns the records at this path. `lock_timeout` is how long to wait for another program.
    pub fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { database: Database::new(path, lock_timeout), author: Author::Owner(String::new()) }
    }

    /// Returns the same records, with another author for their operations.
    pub fn used_by(&self, author: Author) -> Self {
        Self { author, ..self.clone() }
    }

    /// Checks that the database can be read, and that the author may use it.
    pub fn check(&self) -> Result<(), RecordsError> {
        self.read(|_| Ok(()))
    }

    /// Checks that a change could be written now, and changes nothing. A command calls this before
    /// it prints codes, which would be of no use otherwise.
    pub fn check_writable(&self) -> Result<(), RecordsError> {
        Ok(self.database.check_writable()?)
    }

    /// Returns the same records, with another wait for other programs' locks.
    fn with_lock_timeout(&self, lock_timeout: Duration) -> Self {
        let mut records = self.clone();
        records.database.lock_timeout = lock_timeout;
        records
    }

    /// Checks the author and does the work, in one transaction that only reads.
    fn read<T>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, RecordsError>,
    ) -> Result<T, RecordsError> {
        self.database.read(|connection| {
            self.author.check(connection)?;
            work(connection)
        })
    }

    /// Checks the author and does the work, in one transaction that is all or nothing.
    fn change<T>(
        &self,
        work: impl FnOnce(&Change) -> Result<T, RecordsError>,
    ) -> Result<T, RecordsError> {
        self.database.write(|connection| work(&Change::begin(connection, &self.author)?))
    }

    /// Whether there is no database yet, and the author may start one.
    fn is_yet_to_create(&self) -> bool {
        matches!(self.author, Author::Owner(_))
            && matches!(self.database.recognise(), Err(DatabaseError::Missing))
    }
}
