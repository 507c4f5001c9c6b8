//! A thread that notices changes to the file, whether the page or another program has made them.
//!
//! It tells the sessions that they concern, keeps the class up to date while a teacher looks, and
//! writes students' tries. Nobody ever waits for it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use rusqlite::Connection;

use super::shared::{SHORT_TIMEOUT, SharedRecords, Stamp};
use super::{DatabaseError, EntryKind, StaffMember, StoreReply, StudentMarks, staff};
use crate::lobby::{Lobby, Stale};
use crate::sync::lock;

const INTERVAL: Duration = Duration::from_millis(100);
/// A large class takes a while to read, so there is this pause after each time.
const CLASS_INTERVAL: Duration = Duration::from_millis(500);
/// For how long after a look the class is kept up to date.
const LOOK_TIME: Duration = Duration::from_secs(2);

pub struct FileWatcher {
    records: Arc<SharedRecords>,
    last_look: Mutex<Option<Instant>>,
    /// The last state of the file that had no students.
    without_students: Mutex<Stamp>,
}

/// The file as the thread last saw it.
#[derive(Default)]
struct Seen {
    stamp: Stamp,
    /// The id of the history's newest entry.
    last_entry: i64,
    staff: Vec<StaffMember>,
    has_students: bool,
}

impl FileWatcher {
    /// The thread ends when this is dropped.
    pub fn start(records: Arc<SharedRecords>, lobby: Lobby) -> io::Result<Arc<Self>> {
        let (last_look, without_students) = Default::default();
        let watcher = Arc::new(Self { records, last_look, without_students });
        let (weak, mut seen) = (Arc::downgrade(&watcher), Seen::default());
        watcher.check_file(&mut seen, &lobby);
        thread::Builder::new().name("watcher".into()).spawn(move || {
            let mut class_due = Instant::now();
            while let Some(watcher) = weak.upgrade() {
                watcher.records.write_tries();
                watcher.check_file(&mut seen, &lobby);
                let is_wanted = lock(&watcher.last_look).is_some_and(|at| at.elapsed() < LOOK_TIME);
                if is_wanted && class_due <= Instant::now() {
                    // If it fails, the last copy stands.
                    let _ = watcher.records.read_class(SHORT_TIMEOUT);
                    class_due = Instant::now() + CLASS_INTERVAL;
                }
                drop(watcher);
                thread::sleep(INTERVAL);
            }
        })?;
        Ok(watcher)
    }

    /// A recent copy of the class. It never waits, so the first look finds None.
    pub fn look(&self) -> Option<Arc<[StudentMarks]>> {
        *lock(&self.last_look) = Some(Instant::now());
        self.records.last_class().map(|copy| copy.students)
    }

    /// Whether there is anybody who could log in. It does not open the file.
    pub fn check_roster(&self) -> StoreReply {
        match self.records.stamp() {
            None => StoreReply::NoDatabase,
            stamp if stamp == *lock(&self.without_students) => StoreReply::OnlyStaff,
            Some(_) => StoreReply::HasRoster,
        }
    }

    fn check_file(&self, seen: &mut Seen, lobby: &Lobby) {
        let stamp = self.records.stamp();
        if stamp == seen.stamp {
            return;
        }
        let read = self.records.with(SHORT_TIMEOUT, |records| match records.open() {
            Err(DatabaseError::Missing) => Ok(Default::default()),
            opened => Ok::<_, DatabaseError>(read(&mut opened?, seen.last_entry)?),
        });
        let Ok((now, mut stale)) = read else { return };
        // A file that was replaced or deleted has no entry that says so.
        stale.extend((now.staff != seen.staff).then_some(Stale::Staff));
        *lock(&self.without_students) = stamp.filter(|_| !now.has_students);
        *seen = Seen { stamp, ..now };
        stale.iter().for_each(|stale| lobby.mark_stale(stale));
    }
}

/// Also says whom the history's later entries concern.
fn read(connection: &mut Connection, after: i64) -> rusqlite::Result<(Seen, Vec<Stale>)> {
    let reading = connection.transaction()?;
    let (last_entry, has_students) = reading.query_row(
        "SELECT coalesce(max(id), 0), EXISTS (SELECT * FROM student WHERE NOT removed) FROM history",
        [],
        |row| row.try_into(),
    )?;
    let mut query = reading.prepare(
        "SELECT DISTINCT kind, login_key FROM history
         LEFT JOIN student ON student.id = history.student
         WHERE history.id > ? AND kind IN (?, ?, ?, ?)",
    )?;
    let sought = (
        after,
        EntryKind::Award,
        EntryKind::Revocation,
        EntryKind::NewTerm,
        EntryKind::StaffRemoval,
    );
    let stale = query.query_map(sought, |row| {
        Ok(match row.try_into()? {
            (_, Some(login)) => Stale::Student(login),
            (EntryKind::NewTerm, None) => Stale::AllStudents,
            (_, None) => Stale::Staff,
        })
    })?;
    let seen = Seen { stamp: None, last_entry, staff: staff::all(&reading)?, has_students };
    Ok((seen, stale.collect::<Result<_, _>>()?))
}
