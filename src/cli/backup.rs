//! `nimlab backup` copies the database to a new file, and `nimlab restore` puts such a copy back.

use std::path::{Path, PathBuf};

use super::output;
use super::storage::{LOCK_TIMEOUT, Storage};
use crate::error::{Error, print_note};
use crate::records::{Backup, DatabaseError, Records, RecordsError, sync_folder, write_new};

/// The arguments of `nimlab backup`.
#[derive(clap::Args)]
pub struct BackupArgs {
    /// The new, private file to write
    file: PathBuf,

    #[command(flatten)]
    storage: Storage,
}

/// The arguments of `nimlab restore`.
#[derive(clap::Args)]
pub struct RestoreArgs {
    /// A backup, or a dated file that new-term or restore has left
    file: PathBuf,

    #[command(flatten)]
    storage: Storage,
}

/// Copies the database to a new, private file.
pub fn backup(BackupArgs { file, storage }: &BackupArgs) -> Result<(), Error> {
    let Backup(bytes) = storage.records().backup().map_err(|error| storage.failure(error))?;
    let written =
        write_new(file, &bytes).map_err(|cause| output::unwritable(file, &cause, "the backup"))?;
    written.keep();
    sync_folder(file);
    print_note(format_args!("the backup is {}. Only you can read it", file.display()));
    Ok(())
}

/// Replaces the database with a backup, and says where the replaced one is kept.
pub fn restore(RestoreArgs { file, storage }: &RestoreArgs) -> Result<(), Error> {
    let records = storage.records();
    let backup = read_backup(file)?;
    // The history shows the backup's name, on one line.
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(char::is_control, " ");
    let kept = records.restore(&backup, &name).map_err(|error| restore_failure(error, storage))?;
    print_note(format_args!(
        "restored {}. The marks, the codes and the staff are as they were in it",
        file.display()
    ));
    if let Some(kept) = kept {
        print_note(format_args!("the database that it replaced is now {}", kept.display()));
    }
    Ok(())
}

/// Returns the error for a database that could not be replaced. One whose header is gone looks like
/// a stranger's file, so that case gets a further remedy.
fn restore_failure(error: RecordsError, storage: &Storage) -> Error {
    let is_not_ours = matches!(error, RecordsError::Database(DatabaseError::NotOurs));
    let failure = storage.failure(error);
    if !is_not_ours {
        return failure;
    }
    Error::failure(format!(
        "{failure} If it is what is left of your database, move it away and restore again."
    ))
}

/// Reads a backup into memory, unless it is damaged or is no backup.
fn read_backup(file: &Path) -> Result<Backup, Error> {
    Records::new(file.into(), LOCK_TIMEOUT).backup().map_err(|cause| {
        Error::failure(format!("cannot restore {}: {cause}. Nothing was changed.", file.display()))
    })
}
