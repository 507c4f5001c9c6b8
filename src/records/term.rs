//! Puts a term aside. The copy is whole and on disk before anything is deleted.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::file::sync_folder;
use super::{DatabaseError, EntryKind, Records, RecordsError, RemoveOnDrop, database, private};

impl Records {
    /// Copies the database to a dated file beside it, and returns that. Only the staff stay.
    pub fn new_term(&self) -> Result<PathBuf, RecordsError> {
        // The reader is opened before the lock is taken, since opening the file would release it.
        let reader = database::open_upgraded(&self.path, self.lock_timeout)?;
        let pending = self.begin()?;
        let copy = copy_beside(&reader, &self.path)?;
        // Without `secure_delete`, last term's names would stay readable in the file.
        pending.connection.execute_batch(
            "PRAGMA secure_delete = ON;
             DELETE FROM history; DELETE FROM practice; DELETE FROM bookmark; DELETE FROM mark;
             DELETE FROM student",
        )?;
        pending.note(None, EntryKind::NewTerm, copy.file_name().unwrap_or_default().display())?;
        pending.commit()?;
        Ok(copy)
    }
}

/// The caller has the write lock, so no other nimlab is at these names.
fn copy_beside(reader: &Connection, path: &Path) -> Result<PathBuf, DatabaseError> {
    // A run that was killed may have left one.
    let partial = path.with_added_extension("partial");
    let _ = fs::remove_file(&partial);
    let file: File = private().create_new(true).open(&partial)?;
    let guard = RemoveOnDrop(Some(partial.clone()));
    let name = partial.to_str().ok_or_else(|| io::Error::other("its path is not Unicode"))?;
    reader.execute("VACUUM INTO ?", [name])?;
    file.sync_all()?;
    drop(file);

    let copy = (1..).map(|count| dated(path, count)).find(|it| it.symlink_metadata().is_err());
    let copy = copy.expect("a folder has only so many files");
    fs::rename(&partial, &copy)?;
    guard.keep();
    sync_folder(&copy);
    Ok(copy)
}

/// `nimlab-2027-01-15.db`, and for the day's second `nimlab-2027-01-15-2.db`.
fn dated(path: &Path, count: u32) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{}", jiff::ZonedDateTime::now().date()));
    name.push(if count > 1 { format!("-{count}") } else { String::new() });
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
