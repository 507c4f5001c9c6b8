//! Making the files that hold students' data.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Returns options for writing a file that, if new, only its owner can read.
pub fn private_options() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Makes a new file that only its owner can read, and syncs it to the disk. The file is removed
/// again unless the caller keeps the guard that this returns, with [`RemoveOnDrop::keep`].
pub fn write_new(path: &Path, bytes: &[u8]) -> io::Result<RemoveOnDrop> {
    let mut file = private_options().create_new(true).open(path)?;
    let made = RemoveOnDrop(Some(path.into()));
    file.write_all(bytes)?;
    file.sync_all()?;
    Ok(made)
}

/// Returns the folder that a file is in, which is `.` for a bare name.
pub fn folder(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Syncs the folder that a file is in, as a new name is only then safe from a power cut. A failure
/// is ignored, since not every system can do this.
pub fn sync_folder(file: &Path) {
    let _ = File::open(folder(file)).and_then(|folder| folder.sync_all());
}

/// A guard that removes a new file, unless the work got far enough to keep it.
pub struct RemoveOnDrop(pub Option<PathBuf>);

impl RemoveOnDrop {
    /// Drops the guard, and leaves the file where it is.
    pub fn keep(mut self) {
        self.0 = None;
    }
}

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}
