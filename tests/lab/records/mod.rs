//! The database under stress: backups, damage, and everybody using it at once.

mod backup;
mod crowd;
mod damage;
mod races;

use std::path::{Path, PathBuf};

/// The dated files that `new-term` and `restore` have left in the folder.
pub fn dated_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths
        .filter(|path| path.file_name().unwrap().to_str().unwrap().starts_with("nimlab-"))
        .collect()
}

/// Runs SQL on the folder's database, as another program would.
pub fn execute(folder: &Path, sql: &str) {
    rusqlite::Connection::open(folder.join("nimlab.db")).unwrap().execute_batch(sql).unwrap();
}
