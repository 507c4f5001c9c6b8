//! The records as the threads of one server share them.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};
use std::{fs, mem};

use super::history::KEPT;
use super::{CodeHash, DatabaseError, HistoryEntry, Records, RecordsError, StudentMarks};
use crate::sync::lock;

/// How long a save or a change by staff waits for another program's lock.
pub const LOCK_TIMEOUT: Duration = Duration::from_millis(1500);
/// The same for work that can be done later. Saves wait meanwhile, so it gives up early.
pub const SHORT_TIMEOUT: Duration = Duration::from_millis(50);
/// A file's time advances in steps, of less than this.
const FILE_TIME_STEP: Duration = Duration::from_millis(20);

/// A file's time and size, which change whenever it does. None if there is no file.
pub type Stamp = Option<(SystemTime, u64)>;

pub struct SharedRecords {
    path: PathBuf,
    /// One thread at a time may have the file open, because closing it releases the whole
    /// process's locks on it.
    file: Mutex<()>,
    class: Mutex<Option<ClassCopy>>,
    /// It has only codes that have logged in, so the roster bounds it.
    tries: Mutex<HashMap<CodeHash, Vec<HistoryEntry>>>,
}

/// The class and its marks, as of one state of the file.
#[derive(Clone)]
pub struct ClassCopy {
    pub stamp: Stamp,
    pub students: Arc<[StudentMarks]>,
}

impl SharedRecords {
    pub fn new(path: PathBuf) -> Self {
        let (file, class, tries) = Default::default();
        Self { path, file, class, tries }
    }

    /// It blocks. Whatever `work` opens must be closed by its end.
    pub fn with<T>(&self, lock_timeout: Duration, work: impl FnOnce(Records) -> T) -> T {
        let _only_user = lock(&self.file);
        work(Records::new(self.path.clone(), lock_timeout))
    }

    /// It does not open the file.
    pub fn stamp(&self) -> Stamp {
        let file = fs::metadata(&self.path).ok().filter(|file| file.len() > 0)?;
        // Another write could still get the same time, so a new one must equal no later stamp.
        let is_settled = |time: &SystemTime| !time.elapsed().is_ok_and(|age| age < FILE_TIME_STEP);
        Some((file.modified().ok().filter(is_settled).unwrap_or_else(SystemTime::now), file.len()))
    }

    /// The class as it is now. All who ask share one copy, until the file changes.
    pub fn read_class(&self, lock_timeout: Duration) -> Result<ClassCopy, RecordsError> {
        self.with(lock_timeout, |records| {
            let stamp = self.stamp();
            if let Some(copy) = self.last_class().filter(|copy| copy.stamp == stamp) {
                return Ok(copy);
            }
            let students = match records.report(None) {
                Err(RecordsError::Database(DatabaseError::Missing)) => Vec::new(),
                report => report?.everybody,
            };
            Ok(lock(&self.class).insert(ClassCopy { stamp, students: students.into() }).clone())
        })
    }

    /// The copy that was last read. It never waits.
    pub fn last_class(&self) -> Option<ClassCopy> {
        lock(&self.class).clone()
    }

    /// Keeps it for [`Self::write_tries`]. It never waits.
    pub fn add_try(&self, code: CodeHash, entry: HistoryEntry) {
        let mut tries = lock(&self.tries);
        let waiting = tries.entry(code).or_default();
        // No more wait than the history would keep.
        let is_alike =
            |other: &HistoryEntry| other.kind == entry.kind && other.subject == entry.subject;
        if waiting.iter().filter(|other| is_alike(other)).count() >= KEPT.into() {
            waiting.extract_if(.., |other| is_alike(other)).next();
        }
        waiting.push(entry);
    }

    /// Those that cannot be written now stay for the next time.
    pub fn write_tries(&self) {
        self.with(SHORT_TIMEOUT, |records| {
            let tries = mem::take(&mut *lock(&self.tries));
            if !tries.is_empty() && records.add_tries(&tries).is_err() {
                let newer = mem::replace(&mut *lock(&self.tries), tries);
                for (code, newer) in newer {
                    newer.into_iter().for_each(|entry| self.add_try(code, entry));
                }
            }
        });
    }
}
