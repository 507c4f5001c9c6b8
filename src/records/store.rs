//! The server's way to the records: threads that call them, so that no task ever blocks.
//!
//! One thread takes all waiting saves at once and commits them together, so a class that logs in at
//! the same moment waits for one sync and not for hundreds.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use futures::future::join_all;
use tokio::sync::oneshot;

use super::backlog::Backlog;
use super::{Changes, DatabaseError, Records, RecordsError, Reply, StorageFault, Transcript};
use crate::course::Mark;

/// How long a save waits for another program's lock.
const SAVE_TIMEOUT: Duration = Duration::from_millis(1500);
/// Saves wait while the class is read, so a read gives up early. The last copy then stands.
const READ_TIMEOUT: Duration = Duration::from_millis(50);
const READ_INTERVAL: Duration = Duration::from_millis(500);
/// How many reads follow a look, so that the next look finds a recent copy.
const READS: usize = 3;

/// One thread at a time may have the file open, because closing it releases the whole process's
/// locks on it.
type FileLock = Arc<Mutex<()>>;

pub enum StoreRequest {
    HasRoster,
    Save(Box<Changes>),
}

/// Requests, each with the way back for its reply.
type Queue<T> = mpsc::Sender<(T, oneshot::Sender<Reply>)>;

/// A session has at most one request under way, and that bounds the queues.
pub struct Store {
    saves: Queue<Changes>,
    /// These have a thread of their own, so that a guest never waits behind a locked database.
    roster_checks: Queue<()>,
    backlog: Arc<Mutex<Backlog>>,
    pub roster: RosterWatch,
}

impl Store {
    pub fn start(path: PathBuf) -> io::Result<Self> {
        let (records, file_lock) = (Records::new(path.clone(), SAVE_TIMEOUT), FileLock::default());
        let roster = RosterWatch::start(path.clone(), file_lock.clone())?;
        let backlog = Arc::<Mutex<Backlog>>::default();
        let kept = backlog.clone();
        let saves = spawn(move |requests| {
            let _only_user = file_lock.lock();
            let (replies, mut kept) = (records.save(requests), lock(&kept));
            requests.iter().zip(&replies).for_each(|(changes, reply)| kept.settle(changes, reply));
            replies
        })?;
        Ok(Self {
            saves,
            roster_checks: spawn(move |requests| check_roster(&path, requests))?,
            backlog,
            roster,
        })
    }

    /// The reply comes only after any write has committed.
    pub fn ask(&self, request: StoreRequest) -> impl Future<Output = Reply> + use<> {
        let (sender, reply) = oneshot::channel();
        match request {
            StoreRequest::HasRoster => drop(self.roster_checks.send(((), sender))),
            StoreRequest::Save(changes) => {
                changes.login.iter().for_each(|login| lock(&self.backlog).keep(&changes, login));
                let _ = self.saves.send((*changes, sender));
            }
        }
        async { reply.await.unwrap_or(Reply::Failed(StorageFault::Unreadable)) }
    }

    /// Tries again to save what could not be, under the code that it was done with.
    pub async fn retry(&self, now: Instant) {
        let changes = lock(&self.backlog).changes(now);
        join_all(changes.into_iter().map(|it| self.ask(StoreRequest::Save(it.into())))).await;
    }

    /// Each with its student's login.
    pub fn unsaved_marks(&self) -> Vec<(Arc<str>, Mark)> {
        lock(&self.backlog).marks()
    }
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn spawn<T: Send + 'static>(
    answer: impl Fn(&[T]) -> Vec<Reply> + Send + 'static,
) -> io::Result<Queue<T>> {
    let (queue, jobs): (Queue<T>, _) = mpsc::channel();
    thread::Builder::new().name("records".into()).spawn(move || {
        while let Ok(first) = jobs.recv() {
            let (requests, senders): (Vec<_>, Vec<_>) =
                [first].into_iter().chain(jobs.try_iter()).unzip();
            for (sender, reply) in senders.into_iter().zip(answer(&requests)) {
                let _ = sender.send(reply);
            }
        }
    })?;
    Ok(queue)
}

/// It does not open the file: closing it again would release the other thread's locks.
fn check_roster(path: &Path, requests: &[()]) -> Vec<Reply> {
    let exists = fs::metadata(path).is_ok_and(|file| file.len() > 0);
    vec![if exists { Reply::HasRoster } else { Reply::NoRoster }; requests.len()]
}

/// Keeps a recent copy of the class and its marks, for as long as a teacher is looking.
pub struct RosterWatch {
    latest: Arc<Mutex<Arc<[Transcript]>>>,
    looks: mpsc::SyncSender<()>,
}

impl RosterWatch {
    fn start(path: PathBuf, file_lock: FileLock) -> io::Result<Self> {
        let (looks, looked) = mpsc::sync_channel(1);
        let watch = Self { latest: Arc::default(), looks };
        let (latest, records) = (watch.latest.clone(), Records::new(path, READ_TIMEOUT));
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
                    *lock(&latest) = transcripts.into();
                }
                thread::sleep(READ_INTERVAL);
            }
        })?;
        Ok(watch)
    }

    /// It never waits, so the first look finds nobody.
    pub fn look(&self) -> Arc<[Transcript]> {
        let _ = self.looks.try_send(());
        lock(&self.latest).clone()
    }
}
