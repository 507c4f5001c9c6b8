//! The class and its marks, read once for all the teachers who look at them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rusqlite::{Connection, OptionalExtension};

use crate::course::Grading;
use crate::records::database::Stamp;
use crate::records::{ClassReport, DatabaseError, Records, RecordsError, StudentMarks, grading};
use crate::sync::lock;

/// The pause after each reading of the class in the background, as a large class takes a while.
const PAUSE: Duration = Duration::from_millis(500);
/// How long the copy is kept up to date after a teacher has looked at it.
const LOOK_TIME: Duration = Duration::from_secs(2);

/// The latest copy of the class.
#[derive(Default)]
pub struct ClassCache {
    copy: Mutex<Option<ClassCopy>>,
    last_look: Mutex<Option<Instant>>,
    last_refresh: Mutex<Option<Instant>>,
}

/// The class and its marks, as of one state of the file.
#[derive(Clone, Default)]
pub struct ClassCopy {
    pub students: Arc<[StudentMarks]>,
    /// The saved grading, if there is one.
    pub grading: Option<Grading>,
    /// A hash that changes with the class, the staff or the history, and not with the rest of the
    /// file.
    pub version: u64,
    /// The state of the file that was read, or `None` if there was no file.
    stamp: Option<Stamp>,
}

impl ClassCache {
    /// Returns a recent copy of the class, and has that kept up to date for a while. It never
    /// waits, so it returns `None` until the class has been read once.
    pub fn recent_copy(&self) -> Option<Arc<[StudentMarks]>> {
        *lock(&self.last_look) = Some(Instant::now());
        lock(&self.copy).as_ref().map(|copy| copy.students.clone())
    }

    /// Returns the class as it is now, if the author may see it. It is read only if the file has
    /// changed.
    pub fn read(&self, records: &Records) -> Result<ClassCopy, RecordsError> {
        let copy = self.refresh(records)?;
        records.check()?;
        Ok(copy)
    }

    /// Keeps the copy up to date while a teacher looks at it.
    pub(super) fn refresh_if_watched(&self, records: &Records) {
        let is_watched = lock(&self.last_look).is_some_and(|at| at.elapsed() < LOOK_TIME);
        let is_due = lock(&self.last_refresh).is_none_or(|at| at.elapsed() >= PAUSE);
        if is_watched && is_due {
            // If it fails, the last copy stands.
            let _ = self.refresh(records);
            *lock(&self.last_refresh) = Some(Instant::now());
        }
    }

    /// Returns the copy, after reading the class again if the file has changed.
    fn refresh(&self, records: &Records) -> Result<ClassCopy, RecordsError> {
        let stamp = match records.database.recognise() {
            Err(DatabaseError::Missing) => None,
            found => Some(found?),
        };
        if let Some(copy) = lock(&self.copy).clone().filter(|copy| copy.stamp == stamp) {
            return Ok(copy);
        }
        let copy = match stamp {
            Some(stamp) => records.read(|connection| Ok(read_copy(connection, stamp)?))?,
            None => ClassCopy::default(),
        };
        *lock(&self.copy) = Some(copy.clone());
        Ok(copy)
    }
}

fn read_copy(connection: &Connection, stamp: Stamp) -> rusqlite::Result<ClassCopy> {
    let students = ClassReport::read(connection)?.everybody;
    let query = "SELECT id, time FROM history ORDER BY id DESC LIMIT 1";
    let newest_entry: Option<(i64, i64)> =
        connection.query_row(query, [], |row| row.try_into()).optional()?;
    let mut hasher = DefaultHasher::new();
    (&students, newest_entry).hash(&mut hasher);
    Ok(ClassCopy {
        students: students.into(),
        grading: grading::read(connection)?,
        version: hasher.finish(),
        stamp: Some(stamp),
    })
}
