//! The temporary folder in which a program is compiled and run.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::check::files::{files_below, temporary_folder};

/// How much of a project is copied. The largest files are left out first.
const MAX_COPIED_BYTES: u64 = 64 * 1024 * 1024;
const MAX_COPIED_FILES: usize = 4000;

/// A private folder, which is removed when this is dropped.
pub struct Workspace(TempDir);

impl Workspace {
    /// Makes the folder, with nothing to run in it yet.
    pub fn new() -> io::Result<Self> {
        let workspace = Self(temporary_folder()?);
        fs::create_dir(workspace.work())?;
        fs::create_dir(workspace.build())?;
        Ok(workspace)
    }

    /// Returns the whole folder, which is all that a confined program may write to.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Returns the folder in which the program runs.
    pub fn work(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Returns the folder for the launcher and the compiled classes.
    pub fn build(&self) -> PathBuf {
        self.path().join("build")
    }

    /// Copies a project's files to where the program runs.
    ///
    /// An IDE starts a program in the project's folder, and a student in the program's own, which
    /// is `inner`. So that it finds its data either way, the files of each folder from `inner` up
    /// to the project are put at the top, and the nearest wins.
    pub fn copy_project(&self, project: &Path, inner: &Path) {
        let mut originals = BTreeMap::new();
        for folder in inner.ancestors().take_while(|folder| folder.starts_with(project)) {
            for file in files_below(folder) {
                if let (Ok(relative), Ok(found)) = (file.strip_prefix(folder), file.metadata()) {
                    originals.entry(relative.to_owned()).or_insert((found.len(), file.clone()));
                }
            }
        }
        let mut originals: Vec<_> = originals.into_iter().collect();
        originals.sort_by_key(|&(_, (size, _))| size);
        let mut copied = 0;
        for (relative, (size, file)) in originals.into_iter().take(MAX_COPIED_FILES) {
            copied += size;
            if copied > MAX_COPIED_BYTES {
                break;
            }
            // A file that cannot be copied matters only if the program opens it, and says so.
            let _ = self.copy_file(&file, &relative);
        }
    }

    /// Copies one file to that path below where the program runs.
    pub fn copy_file(&self, file: &Path, relative: &Path) -> io::Result<()> {
        let copy = self.work().join(relative);
        make_folder_for(&copy)?;
        // An earlier copy may be read-only, as its original is.
        let _ = fs::remove_file(&copy);
        fs::copy(file, copy).map(drop)
    }

    /// Writes a file into the folder for building.
    pub fn write(&self, name: &Path, text: &str) -> io::Result<()> {
        let path = self.build().join(name);
        make_folder_for(&path)?;
        fs::write(path, text)
    }
}

/// A program can make a folder that not even its owner may list, which could then not be removed.
#[cfg(unix)]
impl Drop for Workspace {
    fn drop(&mut self) {
        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            let _ =
                fs::set_permissions(&folder, std::os::unix::fs::PermissionsExt::from_mode(0o700));
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(entry.path());
                }
            }
        }
    }
}

fn make_folder_for(file: &Path) -> io::Result<()> {
    fs::create_dir_all(crate::records::folder(file))
}
