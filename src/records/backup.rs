//! Whole copies of the database: a backup, a restore, and the start of a new term.
//!
//! A restore and a new term both build the next database in memory, and put the present one aside
//! under a dated name. Only then do they replace it, in one commit and without letting go of the
//! lock. So each saved mark is in one of the two files, whenever nimlab is killed.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use rusqlite::backup::StepResult;
use rusqlite::{Connection, MAIN_DB, ffi};
use tempfile::NamedTempFile;

use super::author::Change;
use super::file::{folder, sync_folder, write_new};
use super::store::copy_page_logins;
use super::{DatabaseError, EntryKind, Records, RecordsError, format};

/// Where SQLite's header has the two bytes that say how the file may be written and read.
const FILE_MODE_BYTES: Range<usize> = 18..20;
/// The value of those bytes for the usual way, with a rollback journal.
const JOURNAL_MODE: u8 = 1;

/// A copy of a database in memory, as the bytes of its file.
pub struct Backup(pub Vec<u8>);

impl Backup {
    /// Copies an open database.
    pub(super) fn copy_of(connection: &Connection) -> Result<Self, DatabaseError> {
        let mut copy = Connection::open_in_memory()?;
        overwrite(&mut copy, connection)?;
        let mut bytes = copy.serialize(MAIN_DB)?.to_vec();
        // Whatever the original's header says, the copy is writable and has a rollback journal.
        bytes[FILE_MODE_BYTES].fill(JOURNAL_MODE);
        Ok(Self(bytes))
    }

    /// Opens the copy in the latest format. What is written to it stays in memory.
    pub(super) fn open_upgraded(&self) -> Result<Connection, DatabaseError> {
        let mut connection = Connection::open_in_memory()?;
        let read_only = false;
        connection.deserialize_read_exact(MAIN_DB, self.0.as_slice(), self.0.len(), read_only)?;
        connection.pragma_update(None, "temp_store", "MEMORY")?;
        format::upgrade(&connection)?;
        Ok(connection)
    }
}

impl Records {
    /// Copies the database as it is at one moment. An old format stays as it is.
    pub fn backup(&self) -> Result<Backup, RecordsError> {
        let backup = Backup::copy_of(&self.database.open()?)?;
        self.author.check(&backup.open_upgraded()?)?;
        Ok(backup)
    }

    /// Replaces the database with a backup, which the history calls `name`. It returns the dated
    /// file that has what was replaced, unless there was no database.
    pub fn restore(&self, backup: &Backup, name: &str) -> Result<Option<PathBuf>, RecordsError> {
        let restored = backup.open_upgraded()?;
        // Whoever has logged out since the backup must not be logged in again.
        restored.execute_batch("DELETE FROM page_login")?;
        Change::begin(&restored, &self.author)?.add_history(None, EntryKind::Restore, name)?;

        let path = &self.database.path;
        match self.database.check_writable() {
            Err(DatabaseError::Damaged) => return Ok(Some(replace_damaged(path, &restored)?)),
            checked => checked?,
        }
        if self.is_yet_to_create() {
            create_from(path, &restored)?;
            return Ok(None);
        }

        let mut file = self.database.open_alone()?;
        let replaced = Backup::copy_of(&file)?;
        // The pages that are logged in now stay so.
        copy_page_logins(&replaced.open_upgraded()?, &restored)?;
        let kept = write_dated_copy(&replaced, path)?;
        overwrite(&mut file, &restored)?;
        Ok(Some(kept))
    }

    /// Starts a new term, and returns the dated file beside the database that has the old one. Only
    /// the staff, their pages' logins and the weights of the marks stay.
    pub fn new_term(&self) -> Result<PathBuf, RecordsError> {
        self.database.check_writable()?;
        let mut file = self.database.open_alone()?;
        let last_term = Backup::copy_of(&file)?;
        let next_term = last_term.open_upgraded()?;
        let change = Change::begin(&next_term, &self.author)?;
        let copy = write_dated_copy(&last_term, &self.database.path)?;

        next_term.execute_batch(
            "DELETE FROM history; DELETE FROM practice; DELETE FROM bookmark; DELETE FROM mark;
             DELETE FROM program_result; DELETE FROM program_fault; DELETE FROM hand_in;
             DELETE FROM void_code; DELETE FROM student; DELETE FROM due;
             DELETE FROM page_login WHERE code_hash NOT IN (SELECT code_hash FROM staff)",
        )?;
        let name_of_copy = copy.file_name().unwrap_or_default();
        change.add_history(None, EntryKind::NewTerm, name_of_copy.display())?;

        // Deleted rows stay readable in their pages, until VACUUM builds every page anew.
        next_term.execute_batch("VACUUM")?;
        overwrite(&mut file, &next_term)?;
        Ok(copy)
    }
}

/// Replaces all of one database with another in one commit, by SQLite's backup API.
fn overwrite(target: &mut Connection, source: &Connection) -> rusqlite::Result<()> {
    const ALL_PAGES: i32 = -1;
    match rusqlite::backup::Backup::new(source, target)?.step(ALL_PAGES)? {
        StepResult::Done => Ok(()),
        _ => Err(rusqlite::Error::SqliteFailure(ffi::Error::new(ffi::SQLITE_BUSY), None)),
    }
}

/// Replaces a file that SQLite cannot be trusted with, and returns the dated copy of its bytes.
fn replace_damaged(database: &Path, restored: &Connection) -> Result<PathBuf, DatabaseError> {
    let kept = write_dated_copy(&Backup(fs::read(database)?), database)?;
    // The path may be a link to a local disk, and then the file there is replaced.
    let database = fs::canonicalize(database)?;
    write_beside(&database, restored)?.persist(&database).map_err(io::Error::from)?;
    sync_folder(&database);
    Ok(kept)
}

/// Makes the database where there is none, or only an empty file.
fn create_from(database: &Path, restored: &Connection) -> Result<(), DatabaseError> {
    let whole = write_beside(database, restored)?;
    if fs::metadata(database).is_ok_and(|file| file.len() == 0) {
        fs::remove_file(database)?;
    }
    whole.persist_noclobber(database).map_err(io::Error::from)?;
    sync_folder(database);
    Ok(())
}

/// Writes a private file that is ready to be renamed to the database. A server then sees the whole
/// of it at once, and never an empty class.
fn write_beside(database: &Path, restored: &Connection) -> Result<NamedTempFile, DatabaseError> {
    let mut file = NamedTempFile::new_in(folder(database))?;
    file.write_all(&Backup::copy_of(restored)?.0)?;
    file.as_file().sync_all()?;
    // SQLite would apply the journal of the file that has gone to the new one.
    let mut journal = database.as_os_str().to_owned();
    journal.push("-journal");
    match fs::remove_file(journal) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
        _ => Ok(file),
    }
}

/// Writes the copy beside the database. It gets its dated name only when it is whole and on disk.
fn write_dated_copy(copy: &Backup, database: &Path) -> Result<PathBuf, DatabaseError> {
    let partial = database.with_added_extension("partial");
    // A run that was killed may have left such a file.
    let _ = fs::remove_file(&partial);
    let guard = write_new(&partial, &copy.0)?;
    let dated = unused_dated_name(database);
    fs::rename(&partial, &dated)?;
    guard.keep();
    sync_folder(&dated);
    Ok(dated)
}

/// Returns a name such as `nimlab-2027-01-15.db`, or for the day's second `nimlab-2027-01-15-2.db`.
fn unused_dated_name(database: &Path) -> PathBuf {
    let today = jiff::ZonedDateTime::now().date();
    let mut count = 1;
    loop {
        let mut name = database.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{today}"));
        if count > 1 {
            name.push(format!("-{count}"));
        }
        let extension = database.extension().unwrap_or_default();
        let dated = database.with_file_name(name).with_added_extension(extension);
        if dated.symlink_metadata().is_err() {
            return dated;
        }
        count += 1;
    }
}
