//! The one thread that reads and writes the database for the server.
//!
//! It takes all waiting requests at once and commits them together, so a class that logs in at the
//! same moment waits for one sync and not for hundreds. It opens the file anew each time, so a new
//! or restored database needs no restart.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{fs, io, thread};

use rusqlite::{Connection, OptionalExtension};
use tokio::sync::oneshot;
use tracing::warn;

use super::watch::{FileLock, RosterWatch};
use super::{
    Changes, CodeHash, Database, DatabaseError, Record, Reply, StorageFault, StoreRequest, database,
};
use crate::course::{Bookmark, Mark};

/// How long to wait for another program's lock.
const LOCK_TIMEOUT: Duration = Duration::from_millis(1500);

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
        let (file_lock, [saved, checked]) = (FileLock::default(), [path.clone(), path.clone()]);
        let roster = RosterWatch::start(path, file_lock.clone())?;
        let saves = spawn(move |requests| {
            let _only_user = file_lock.lock();
            save_all(&saved, requests)
        })?;
        Ok(Self {
            saves,
            roster_checks: spawn(move |requests| check_roster(&checked, requests))?,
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

fn save_all(path: &Path, requests: &[Changes]) -> Vec<Reply> {
    let database = Database::open(path, LOCK_TIMEOUT);
    let replies = database.and_then(|mut database| Ok(serve(&mut database, requests)?));
    replies.unwrap_or_else(|error| {
        let reply = match error {
            DatabaseError::Missing => Reply::NoRoster,
            _ => Reply::Failed(report(&error)),
        };
        vec![reply; requests.len()]
    })
}

fn report(cause: &DatabaseError) -> StorageFault {
    // Filters in `RUST_LOG` name this target.
    warn!(target: "nimlab::records::clerk", %cause, "database_failed");
    cause.fault()
}

/// A student can still log in and list their marks while the file cannot be written.
fn serve(database: &mut Database, requests: &[Changes]) -> rusqlite::Result<Vec<Reply>> {
    let reading = database.0.transaction()?;
    let before = requests.iter().map(|changes| read(&reading, changes.code));
    let before: Vec<Reply> = before.collect::<Result<_, _>>()?;
    drop(reading);
    let is_known = |reply: &Reply| matches!(reply, Reply::Student(_));
    if !requests.iter().zip(&before).any(|(changes, reply)| is_known(reply) && must_write(changes))
    {
        return Ok(before);
    }
    write_all(database, requests).or_else(|error| {
        let (fault, mut replies) = (report(&error.into()), before);
        for reply in &mut replies {
            if let Reply::Student(record) = reply {
                record.fault = Some(fault);
            }
        }
        Ok(replies)
    })
}

fn must_write(changes: &Changes) -> bool {
    changes.is_login || !changes.marks.is_empty() || changes.bookmark.is_some()
}

/// Each student is found again under the write lock, in case their code has just been voided.
fn write_all(database: &mut Database, requests: &[Changes]) -> rusqlite::Result<Vec<Reply>> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let seconds = |ago: Duration| now.saturating_sub(ago).as_secs() as i64;
    let writing = database.write()?;
    for changes in requests.iter().filter(|changes| must_write(changes)) {
        let code = changes.code.0;
        if changes.is_login || !changes.marks.is_empty() {
            writing
                .prepare_cached("UPDATE student SET last_seen = ? WHERE code_hash = ?")?
                .execute((seconds(Duration::ZERO), code))?;
        }
        if let Some(bookmark) = changes.bookmark {
            let (lesson, step) = bookmark.map(|at| (at.lesson as i64, at.step as i64)).unzip();
            writing
                .prepare_cached(
                    "UPDATE student SET lesson = ?, lesson_step = ? WHERE code_hash = ?",
                )?
                .execute((lesson, step, code))?;
        }
        for &(mark, ago) in &changes.marks {
            writing
                .prepare_cached(
                    "INSERT OR IGNORE INTO mark (student, name, earned)
                     SELECT id, ?, ? FROM student WHERE code_hash = ?",
                )?
                .execute((mark.to_string(), seconds(ago), code))?;
        }
    }
    let replies = requests.iter().map(|changes| read(&writing, changes.code));
    let replies = replies.collect::<Result<_, _>>()?;
    writing.commit()?;
    Ok(replies)
}

fn read(connection: &Connection, code: CodeHash) -> rusqlite::Result<Reply> {
    let record = |row: &rusqlite::Row| {
        let marks = database::marks(connection, row.get("id")?)?;
        let number = |column| row.get::<_, Option<u32>>(column).map(|n| n.map(|n| n as usize));
        let place = number("lesson")?.zip(number("lesson_step")?);
        Ok(Reply::Student(Box::new(Record {
            student: database::student(row)?,
            marks: marks.iter().filter_map(|name| Mark::named(name)).collect(),
            bookmark: place.map(|(lesson, step)| Bookmark { lesson, step }),
            fault: None,
        })))
    };
    let mut query =
        connection.prepare_cached("SELECT * FROM student WHERE code_hash = ? AND NOT removed")?;
    Ok(query.query_row([code.0], record).optional()?.unwrap_or(Reply::NoSuchStudent))
}
