//! A file of codes, which gets its name only once the codes work.
//!
//! It is written under another name, the database commits, and then it is renamed. If nimlab is
//! killed on the way, the next `roster` finds the file, and names it or deletes it.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::output;
use crate::error::{Error, note};
use crate::records::{Pending, RemoveOnDrop, folder, sync_folder};

pub struct CodeFile {
    name: PathBuf,
    pending: PathBuf,
    guard: RemoveOnDrop,
}

/// It names the database, so that codes are never judged void by another one.
fn suffix(database: &Path) -> String {
    let path = fs::canonicalize(database).unwrap_or_else(|_| database.into());
    let hash = Sha256::digest(path.as_os_str().as_encoded_bytes());
    format!(".pending-{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2])
}

impl CodeFile {
    pub fn write(name: &Path, bytes: &[u8], database: &Path, option: &str) -> Result<Self, Error> {
        let mut pending = name.as_os_str().to_owned();
        pending.push(suffix(database));
        let pending = PathBuf::from(pending);
        let written = match name.symlink_metadata() {
            Ok(_) => Err(io::Error::new(ErrorKind::AlreadyExists, "it exists")),
            Err(_) => output::write_new(&pending, bytes),
        };
        let guard = written.map_err(|cause| output::unwritable(name, &cause, option))?;
        sync_folder(name);
        Ok(Self { name: name.into(), pending, guard })
    }

    /// To be called once the codes work. From here on, the file is never deleted.
    pub fn publish(self) -> Result<(), Error> {
        self.guard.keep();
        rename(&self.pending, &self.name)
    }
}

fn rename(pending: &Path, name: &Path) -> Result<(), Error> {
    // Unlike a rename, a link never replaces a file. But not every file system has links.
    let renamed = match fs::hard_link(pending, name) {
        Ok(()) => fs::remove_file(pending),
        Err(_) if name.symlink_metadata().is_err() => fs::rename(pending, name),
        // Another nimlab has finished the job, or one that was killed had nearly done so.
        Err(_) if !pending.exists() => Ok(()),
        Err(_) if fs::read(pending).ok() == fs::read(name).ok() => fs::remove_file(pending),
        Err(cause) => Err(cause),
    };
    sync_folder(name);
    renamed.map_err(|cause| {
        let (pending, name) = (pending.display(), name.display());
        Error::failure(format!(
            "the codes in {pending} work, but it cannot be named {name}: {cause}. Rename it yourself."
        ))
    })
}

/// Deals with what a killed run left in this folder, the database's, or that of one of the files.
/// Returns the files that now have their names. The write lock keeps out any run still under way.
pub fn recover(locked: &Pending, database: &Path, files: &[&Path]) -> Result<Vec<PathBuf>, Error> {
    let (suffix, mut recovered) = (suffix(database), Vec::new());
    for folder in files.iter().copied().chain([Path::new(""), database]).map(folder) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let pending = entry.path();
            let is_pending = pending.as_os_str().as_encoded_bytes().ends_with(suffix.as_bytes());
            let Some(bytes) = is_pending.then(|| fs::read(&pending).ok()).flatten() else {
                continue;
            };
            if locked.has_working_code(&String::from_utf8_lossy(&bytes)) {
                let name = pending.with_extension("");
                rename(&pending, &name)?;
                note(format_args!(
                    "an earlier run was cut short. Its codes work, and are now in {}",
                    name.display()
                ));
                recovered.push(name);
            } else {
                let _ = fs::remove_file(pending);
            }
        }
    }
    Ok(recovered)
}
