//! The one thread that reads and writes the database for the server.
//!
//! It takes all waiting requests at once and commits them together, so a class that logs in at the
//! same moment waits for one sync and not for hundreds.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, io, thread};

use tokio::sync::oneshot;

use super::watch::{FileLock, RosterWatch};
use super::{Changes, Records, Reply, StorageFault};

/// How long to wait for another program's lock.
const LOCK_TIMEOUT: Duration = Duration::from_millis(1500);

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
    pub roster: RosterWatch,
}

impl Store {
    pub fn start(path: PathBuf) -> io::Result<Self> {
        let (records, file_lock) = (Records::new(path.clone(), LOCK_TIMEOUT), FileLock::default());
        let roster = RosterWatch::start(path.clone(), file_lock.clone())?;
        let saves = spawn(move |requests| {
            let _only_user = file_lock.lock();
            records.save(requests)
        })?;
        Ok(Self {
            saves,
            roster_checks: spawn(move |requests| check_roster(&path, requests))?,
            roster,
        })
    }

    /// The reply comes only after any write has committed.
    pub fn ask(&self, request: StoreRequest) -> impl Future<Output = Reply> + use<> {
        let (sender, reply) = oneshot::channel();
        match request {
            StoreRequest::HasRoster => drop(self.roster_checks.send(((), sender))),
            StoreRequest::Save(changes) => drop(self.saves.send((*changes, sender))),
        }
        async { reply.await.unwrap_or(Reply::Failed(StorageFault::Unreadable)) }
    }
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
