//! Keeps a recent copy of the class and its marks, for as long as a teacher is looking.

use std::path::PathBuf;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::{DatabaseError, Records, RecordsError, Transcript};

const READ_INTERVAL: Duration = Duration::from_millis(500);
/// How many reads follow a look, so that the next look finds a recent copy.
const READS: usize = 3;
/// Saves wait while this reads, so it gives up early. The last copy then stands.
const LOCK_TIMEOUT: Duration = Duration::from_millis(50);

/// One thread at a time may have the file open, because closing it releases the whole process's
/// locks on it.
pub type FileLock = Arc<Mutex<()>>;

pub struct RosterWatch {
    latest: Arc<Mutex<Arc<[Transcript]>>>,
    looks: SyncSender<()>,
}

impl RosterWatch {
    pub fn start(path: PathBuf, file_lock: FileLock) -> io::Result<Self> {
        let (looks, looked) = mpsc::sync_channel(1);
        let watch = Self { latest: Arc::default(), looks };
        let (latest, records) = (watch.latest.clone(), Records::new(path, LOCK_TIMEOUT));
        let read = move || {
            let _only_user = file_lock.lock();
            match records.report(None) {
                Ok(report) => Some(report.everybody),
                Err(RecordsError::Database(DatabaseError::Missing)) => Some(Vec::new()),
                Err(_) => None,
            }
        };
        thread::Builder::new().name("roster".into()).spawn(move || {
            for () in looked.iter().flat_map(|()| [(); READS]) {
                if let Some(transcripts) = read() {
                    *latest.lock().unwrap_or_else(PoisonError::into_inner) = transcripts.into();
                }
                thread::sleep(READ_INTERVAL);
            }
        })?;
        Ok(watch)
    }

    /// It never waits, so the first look finds nobody.
    pub fn look(&self) -> Arc<[Transcript]> {
        let _ = self.looks.try_send(());
        self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
