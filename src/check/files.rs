//! Lists a student's files, within limits and without following links, and makes temporary folders.

use std::collections::VecDeque;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// How many files and folders are looked at below one folder.
const MAX_ENTRIES: usize = 20_000;
/// Folders that tools make, and that hold none of a student's work.
const MADE_BY_TOOLS: [&str; 4] = ["__MACOSX", "__pycache__", "node_modules", "venv"];

/// Returns the last part of a path, as text.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// Whether a file or folder of this name is hidden, or was made by a tool.
pub fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || MADE_BY_TOOLS.contains(&name)
}

/// Lists what is in a folder, in the order of the names and without clutter.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = fs::read_dir(folder)?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| !is_clutter(&name_of(path))).collect();
    paths.sort();
    Ok(paths)
}

/// Lists the plain files in and below a folder, the nearest first.
pub fn files_below(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut waiting = VecDeque::from(entries(folder).unwrap_or_default());
    for _ in 0..MAX_ENTRIES {
        let Some(path) = waiting.pop_front() else { break };
        match path.symlink_metadata() {
            // Skip a virtual environment of Python's, which may have any name.
            Ok(_) if path.join("pyvenv.cfg").exists() => {}
            Ok(metadata) if metadata.is_dir() => waiting.extend(entries(&path).unwrap_or_default()),
            Ok(metadata) if metadata.is_file() => files.push(path),
            _ => {}
        }
    }
    files
}

/// Makes a temporary folder that only its owner can open.
pub fn temporary_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("nimlab-").tempdir()
}
