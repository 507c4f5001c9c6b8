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
        fs::create_dir(workspace.work_folder())?;
        fs::create_dir(workspace.build_folder())?;
        Ok(workspace)
    }

    /// Returns the whole folder, which is all that a confined program may write to.
    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Returns the folder in which the program runs.
    pub fn work_folder(&self) -> PathBuf {
        self.path().join("work")
    }

    /// Returns the folder for the launcher and the compiled classes.
    pub fn build_folder(&self) -> PathBuf {
        self.path().join("build")
    }

    /// Copies a project's files to where the program runs.
    ///
    /// An IDE starts a program in the project's folder. A student starts it in the program's own
    /// folder, which is `inner`. So that the program finds its data either way, the files of each
    /// folder from `inner` up to the project are put at the top. If two have the same path there,
    /// the one nearer to the program wins.
    pub fn copy_project(&self, project: &Path, inner: &Path) {
        let mut originals = list_originals(project, inner);
        originals.sort_by_key(|original| original.size);

        let mut copied_bytes = 0;
        for original in originals.into_iter().take(MAX_COPIED_FILES) {
            copied_bytes += original.size;
            if copied_bytes > MAX_COPIED_BYTES {
                break;
            }
            // A file that cannot be copied matters only if the program opens it, and says so.
            let _ = self.copy_file(&original.path, &original.relative);
        }
    }

    /// Copies one file to that path below where the program runs.
    pub fn copy_file(&self, file: &Path, relative: &Path) -> io::Result<()> {
        let copy = self.work_folder().join(relative);
        make_folder_for(&copy)?;
        // An earlier copy may be read-only, as its original is.
        let _ = fs::remove_file(&copy);
        fs::copy(file, copy)?;
        Ok(())
    }

    /// Writes a file into the folder for building.
    pub fn write(&self, name: &Path, text: &str) -> io::Result<()> {
        let path = self.build_folder().join(name);
        make_folder_for(&path)?;
        fs::write(path, text)
    }
}

#[cfg(unix)]
impl Drop for Workspace {
    /// Gives the owner all rights to each folder, before the whole is removed. A program can make
    /// a folder that not even its owner may list, which could then not be removed.
    fn drop(&mut self) {
        use std::os::unix::fs::PermissionsExt;

        let mut folders = vec![self.path().to_owned()];
        while let Some(folder) = folders.pop() {
            let _ = fs::set_permissions(&folder, fs::Permissions::from_mode(0o700));
            let Ok(listing) = fs::read_dir(folder) else { continue };
            for entry in listing.flatten() {
                if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                    folders.push(entry.path());
                }
            }
        }
    }
}

/// A student's file that is to be copied.
struct Original {
    path: PathBuf,
    /// The path of the copy, from the folder in which the program runs.
    relative: PathBuf,
    size: u64,
}

/// Lists the files in and below each folder from `inner` up to the project, in the order of their
/// copies' paths. If two would have the same copy, only the one from the nearer folder is listed.
fn list_originals(project: &Path, inner: &Path) -> Vec<Original> {
    let mut by_copy = BTreeMap::new();
    for folder in inner.ancestors().take_while(|folder| folder.starts_with(project)) {
        for path in files_below(folder) {
            let Ok(relative) = path.strip_prefix(folder).map(Path::to_owned) else { continue };
            let Ok(metadata) = path.metadata() else { continue };
            let original = Original { path, relative: relative.clone(), size: metadata.len() };
            by_copy.entry(relative).or_insert(original);
        }
    }
    by_copy.into_values().collect()
}

/// Makes the folder that is to hold a file, and any above it.
fn make_folder_for(file: &Path) -> io::Result<()> {
    fs::create_dir_all(crate::records::folder(file))
}
