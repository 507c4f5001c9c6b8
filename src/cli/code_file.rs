//! A file of codes, which gets its name only once the codes work.
//!
//! It is written under another name, the database commits, and then it is renamed. If nimlab is
//! killed on the way, the next `roster` finds the file, and names it or deletes it. A run locks its
//! file until it has committed, so that another does not take it for the remains of a killed one.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::output;
use super::storage::Storage;
use crate::error::{Error, print_note};
use crate::records::{Records, RemoveOnDrop, folder, private_options, sync_folder};

/// A file of codes that do not work yet. Dropping it deletes the file.
pub struct CodeFile {
    /// The name that the file gets once the codes work.
    name: PathBuf,
    /// The name that the file has until then.
    pending: PathBuf,
    guard: RemoveOnDrop,
    /// The open file, whose lock tells other runs that this one is still under way.
    locked: File,
}

/// Returns the end of a pending file's name. It holds a hash of the database's path, so that codes
/// are never judged void by another database.
fn pending_suffix(database: &Path) -> String {
    // A first import has no database yet, and then only its folder has a real path.
    let real_folder = fs::canonicalize(folder(database)).unwrap_or_default();
    let path = fs::canonicalize(database)
        .unwrap_or_else(|_| real_folder.join(database.file_name().unwrap_or_default()));
    let hash = Sha256::digest(path.as_os_str().as_encoded_bytes());
    format!(".pending-{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2])
}

impl CodeFile {
    /// Writes the codes under the pending name. `option` is the one that gave the name.
    pub fn write(name: &Path, bytes: &[u8], database: &Path, option: &str) -> Result<Self, Error> {
        let mut pending = name.as_os_str().to_owned();
        pending.push(pending_suffix(database));
        Self::write_as(name, pending.into(), bytes)
            .map_err(|cause| output::unwritable(name, &cause, option))
    }

    /// Creates, locks and fills the pending file, and waits until it is on the disk. It fails if a
    /// file has the final name already.
    fn write_as(name: &Path, pending: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        if name.symlink_metadata().is_ok() {
            return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists"));
        }
        let mut locked = private_options().create_new(true).open(&pending)?;
        // Codes can be written to a file system that has no locks, too.
        let _ = locked.lock();
        // This fails if another run has deleted the file in the moment before it was locked.
        pending.symlink_metadata()?;

        let guard = RemoveOnDrop(Some(pending.clone()));
        locked.write_all(bytes)?;
        locked.sync_all()?;
        sync_folder(name);
        Ok(Self { name: name.into(), pending, guard, locked })
    }

    /// Gives the file its name, once the codes work. From here on, it is never deleted.
    pub fn publish(self) -> Result<(), Error> {
        self.guard.keep();
        drop(self.locked);
        rename(&self.pending, &self.name)
    }
}

/// Gives a pending file its final name, and never replaces another file of that name.
fn rename(pending: &Path, name: &Path) -> Result<(), Error> {
    // Unlike a rename, a link never replaces a file. But not every file system has links.
    let renamed = match fs::hard_link(pending, name) {
        Ok(()) => fs::remove_file(pending),
        // The name is free, so a rename replaces nothing.
        Err(_) if name.symlink_metadata().is_err() => fs::rename(pending, name),
        // Another nimlab has finished the job.
        Err(_) if !pending.exists() => Ok(()),
        // A run was killed after it had made the link, and before it removed the pending name.
        Err(_) if fs::read(pending).ok() == fs::read(name).ok() => fs::remove_file(pending),
        Err(cause) => Err(cause),
    };
    sync_folder(name);
    renamed.map_err(|cause| {
        let pending = pending.display();
        let name = name.display();
        Error::failure(format!(
            "the codes in {pending} work, but it cannot be named {name}: {cause}. Rename it yourself."
        ))
    })
}

/// Names or deletes each pending file that a killed run has left, and returns the files that now
/// have their names. It looks in the folders of those files, the current one and the database's.
pub fn recover(
    records: &Records,
    storage: &Storage,
    files: &[&Path],
) -> Result<Vec<PathBuf>, Error> {
    let database = storage.path();
    let suffix = pending_suffix(&database);
    let mut folders: Vec<&Path> = files.iter().map(|file| folder(file)).collect();
    folders.push(Path::new("."));
    folders.push(folder(&database));

    let mut recovered = Vec::new();
    for folder in folders {
        let Ok(listing) = fs::read_dir(folder) else { continue };
        for entry in listing.flatten() {
            let path = entry.path();
            let is_pending = path.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes());
            if is_pending && let Some(name) = recover_file(&path, records, storage)? {
                recovered.push(name);
            }
        }
    }
    Ok(recovered)
}

/// Names an abandoned pending file if its codes work, and deletes it if they do not. Returns the
/// name, if the file got one.
fn recover_file(
    pending: &Path,
    records: &Records,
    storage: &Storage,
) -> Result<Option<PathBuf>, Error> {
    let Some((locked, text)) = read_if_abandoned(pending) else { return Ok(None) };
    if !records.has_working_code(&text).map_err(|error| storage.failure(error))? {
        let _ = fs::remove_file(pending);
        return Ok(None);
    }
    drop(locked);

    // `codes.csv.pending-1a2b3c` becomes `codes.csv`.
    let name = pending.with_extension("");
    rename(pending, &name)?;
    print_note(format_args!(
        "an earlier run was cut short. Its codes work, and are now in {}",
        name.display()
    ));
    Ok(Some(name))
}

/// Locks a pending file and reads it, unless the run that writes it is still under way.
fn read_if_abandoned(pending: &Path) -> Option<(File, String)> {
    let mut file = File::open(pending).ok()?;
    if let Err(TryLockError::WouldBlock) = file.try_lock_shared() {
        return None;
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    Some((file, String::from_utf8_lossy(&bytes).into()))
}
