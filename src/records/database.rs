//! Opens the file, checks that it is ours and whole, and runs transactions on it.
//!
//! The database keeps SQLite's rollback journal, since home folders are often on NFS, where WAL
//! does not work.
//!
//! Closing a file releases all the locks that the process has on it. So a process uses the database
//! on one thread only, and never opens it again while it is inside a transaction.

use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};

use super::backup::Backup;
use super::{DatabaseError, RemoveOnDrop, StorageFault, format, private_options};
use crate::sync::lock;

/// The shortest vain wait for a lock after which nimlab checks that the file system has locks.
const SUSPICIOUS_WAIT: Duration = Duration::from_secs(1);

/// The length of the header with which every SQLite file begins.
const HEADER_LENGTH: usize = 100;
/// The place in the header of SQLite's count of commits.
const COMMITS_OFFSET: usize = 24;
/// The place in the header of `user_version`, which is our format.
const VERSION_OFFSET: usize = 60;
/// The place in the header of `application_id`.
const APPLICATION_ID_OFFSET: usize = 68;

/// The database's file. It is open only during a call.
#[derive(Clone)]
pub struct Database {
    pub path: PathBuf,
    /// How long to wait for another program's lock.
    pub lock_timeout: Duration,
    /// The result of the last inspection, which all clones share.
    last_inspection: Arc<Mutex<Option<Inspection>>>,
}

/// What tells the states of the file apart. It changes with each write, by any program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stamp {
    modified: SystemTime,
    length: u64,
    /// SQLite's count of commits, which may be too close together for the file's time to differ.
    commits: u32,
}

/// Whether the file was whole in one of its states.
#[derive(Clone, Copy)]
struct Inspection {
    stamp: Stamp,
    is_whole: bool,
}

impl Database {
    /// Returns the database at this path, without opening it.
    pub fn new(path: PathBuf, lock_timeout: Duration) -> Self {
        Self { path, lock_timeout, last_inspection: Arc::default() }
    }

    /// Does the work in a transaction that only reads. A file of an old format stays as it is,
    /// since it may be read-only: the work gets an upgraded copy in memory.
    pub fn read<T, E: From<DatabaseError> + From<rusqlite::Error>>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut connection = self.open()?;
        let reading = connection.transaction()?;
        if format::version(&reading)? == format::LATEST {
            work(&reading)
        } else {
            work(&Backup::copy_of(&reading)?.open_upgraded()?)
        }
    }

    /// Does the work in a transaction, and commits it if the work succeeds. A file of an old format
    /// is upgraded in the same transaction.
    pub fn write<T, E: From<DatabaseError> + From<rusqlite::Error>>(
        &self,
        work: impl FnOnce(&Connection) -> Result<T, E>,
    ) -> Result<T, E> {
        let done = commit_work(self.open()?, work)?;
        // Our own commit leaves a whole file whole, so it needs no new inspection.
        if let Ok(stamp) = self.recognise() {
            *lock(&self.last_inspection) = Some(Inspection { stamp, is_whole: true });
        }
        Ok(done)
    }

    /// Upgrades a file of an old format, if it can be written now.
    pub fn try_upgrade(&self) -> Result<(), DatabaseError> {
        if format::version(&self.open()?)? < format::LATEST {
            // A file that is read-only or on a full disk can still be read. The next change tries
            // the upgrade again, and reports the cause.
            let _ = self.write(|_| Ok::<_, DatabaseError>(()));
        }
        Ok(())
    }

    /// Starts a database that only its owner can read, where there is none.
    pub fn create(&self) -> Result<(), DatabaseError> {
        drop(private_options().create(true).open(&self.path)?);
        #[cfg(unix)]
        fs::set_permissions(&self.path, std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
        commit_work(self.connect()?, |_| Ok(()))
    }

    /// Checks that the database could be written now, or created if there is none.
    pub fn check_writable(&self) -> Result<(), DatabaseError> {
        match self.open() {
            Err(DatabaseError::Missing) => self.check_folder_has_locks(),
            opened => {
                // The transaction is rolled back as it is dropped.
                let mut connection = opened?;
                let trial = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
                Ok(trial.pragma_update(None, "application_id", format::APPLICATION_ID)?)
            }
        }
    }

    /// Opens the file, and keeps every other program out of it until the connection is dropped.
    ///
    /// The connection is in no transaction, since SQLite's backup API needs it so.
    pub fn open_alone(&self) -> Result<Connection, DatabaseError> {
        let connection = self.open()?;
        // In this mode the journal outlives its commit, so it is emptied of the old data.
        connection.execute_batch(
            "BEGIN EXCLUSIVE; PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_size_limit = 0; COMMIT",
        )?;
        Ok(connection)
    }

    /// Opens the file, unless it is not ours or is damaged.
    pub fn open(&self) -> Result<Connection, DatabaseError> {
        let stamp = self.recognise()?;
        let connection = self.connect()?;
        // An inspection reads the whole file, so its result stands until another program writes.
        let known = lock(&self.last_inspection).filter(|inspection| inspection.stamp == stamp);
        let inspection = match known {
            Some(inspection) => inspection,
            None => Inspection { stamp, is_whole: is_whole(&connection)? },
        };
        *lock(&self.last_inspection) = Some(inspection);
        if inspection.is_whole { Ok(connection) } else { Err(DatabaseError::Damaged) }
    }

    /// Checks by its header that the file is ours, and returns its stamp. It does without SQLite,
    /// which might lock, recover or checkpoint a stranger's file.
    pub fn recognise(&self) -> Result<Stamp, DatabaseError> {
        let file = match fs::metadata(&self.path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Err(DatabaseError::Missing);
            }
            Ok(file) if !file.is_file() => return Err(DatabaseError::NotOurs),
            Ok(file) if file.len() == 0 => return Err(DatabaseError::Missing),
            found => found?,
        };

        let mut header = Vec::new();
        File::open(&self.path)?.take(HEADER_LENGTH as u64).read_to_end(&mut header)?;
        if header.len() < HEADER_LENGTH
            || !header.starts_with(b"SQLite format 3\0")
            || header_field(&header, APPLICATION_ID_OFFSET) != format::APPLICATION_ID
        {
            return Err(DatabaseError::NotOurs);
        }
        let version = header_field(&header, VERSION_OFFSET);
        if version > format::LATEST {
            return Err(DatabaseError::Newer(version));
        }
        let commits = header_field(&header, COMMITS_OFFSET);
        Ok(Stamp { modified: file.modified()?, length: file.len(), commits })
    }

    /// Opens the file with our settings, without checking that it is ours or whole.
    fn connect(&self) -> Result<Connection, DatabaseError> {
        let connection = open_file(&self.path, self.lock_timeout)?;
        // EXTRA is full sync, and syncs the folder too: a commit is the deletion of the journal.
        // On macOS, only `fullfsync` makes a sync reach the disk itself.
        let settings =
            "PRAGMA fullfsync = ON; PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON";
        let Err(error) = connection.execute_batch(settings) else { return Ok(connection) };

        let error = DatabaseError::from(error);
        let has_waited_long =
            error.fault() == StorageFault::Locked && self.lock_timeout >= SUSPICIOUS_WAIT;
        if has_waited_long && matches!(self.check_folder_has_locks(), Err(DatabaseError::NoLocks)) {
            return Err(DatabaseError::NoLocks);
        }
        Err(error)
    }

    /// Checks that the file system has locks, by making a new file beside the database and locking
    /// it.
    ///
    /// SQLite says "locked" both when another program has a lock and when the file system has no
    /// locks at all. Nobody else knows this file, so here it can only mean the second.
    fn check_folder_has_locks(&self) -> Result<(), DatabaseError> {
        let trial = self.path.with_added_extension(format!("trial-{:x}", rand::random::<u32>()));
        private_options().create_new(true).open(&trial)?;
        let _remove = RemoveOnDrop(Some(trial.clone()));
        // Any read takes a lock.
        let read = format::version(&open_file(&trial, Duration::ZERO)?);
        match read {
            Ok(_) => Ok(()),
            Err(error) if error.sqlite_error_code() == Some(ErrorCode::DatabaseBusy) => {
                Err(DatabaseError::NoLocks)
            }
            Err(error) => Err(error.into()),
        }
    }
}

/// Opens a file that exists, to read and write it.
fn open_file(path: &Path, lock_timeout: Duration) -> rusqlite::Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(lock_timeout)?;
    Ok(connection)
}

/// Upgrades the database and does the work, in one transaction. It takes the exclusive lock at
/// once, so that all the waiting is over before the work reads the time.
fn commit_work<T, E: From<DatabaseError> + From<rusqlite::Error>>(
    mut connection: Connection,
    work: impl FnOnce(&Connection) -> Result<T, E>,
) -> Result<T, E> {
    let writing = connection.transaction_with_behavior(TransactionBehavior::Exclusive)?;
    format::upgrade(&writing)?;
    let done = work(&writing)?;
    writing.commit()?;
    Ok(done)
}

/// Whether SQLite finds nothing wrong with the file, and every row belongs to a student who exists.
/// A mark without its student would go to the next one who is enrolled.
fn is_whole(connection: &Connection) -> Result<bool, DatabaseError> {
    let query = "SELECT (SELECT * FROM pragma_integrity_check(1)) = 'ok'
        AND NOT EXISTS (SELECT * FROM pragma_foreign_key_check)";
    match connection.query_row(query, [], |row| row.get(0)).map_err(DatabaseError::from) {
        Err(DatabaseError::Damaged) => Ok(false),
        found => found,
    }
}

/// Reads one of the numbers in SQLite's header.
fn header_field(header: &[u8], offset: usize) -> u32 {
    u32::from_be_bytes([header[offset], header[offset + 1], header[offset + 2], header[offset + 3]])
}

#[test]
fn every_connection_syncs_to_the_disk_itself() {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::new(folder.path().join("nimlab.db"), Duration::ZERO);
    database.create().unwrap();
    let connection = database.open().unwrap();
    let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
    assert_eq!([setting("fullfsync").unwrap(), setting("synchronous").unwrap()], [1, 3]);
}
