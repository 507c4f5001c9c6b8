//! The one thread that reads and writes the database for the server.
//!
//! It takes all waiting requests at once and commits them together, so a class that logs in at the
//! same moment waits for one sync and not for hundreds. It opens the file anew each time, so a new
//! or restored database needs no restart.

use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use std::{io, thread};

use rusqlite::{Connection, OptionalExtension};
use tokio::sync::oneshot;
use tracing::warn;

use super::{CodeHash, Database, DatabaseError, StorageFault, database, login_key};
use crate::course::Mark;

/// A request may wait this long twice, for the batch before it too. That must fit into a shutdown.
const LOCK_TIMEOUT: Duration = Duration::from_millis(1500);

pub enum Request {
    HasRoster,
    /// Finds a student, and stores these marks, each earned so long ago.
    Save(Box<Who>, Vec<(Mark, Duration)>),
}

/// Once they are logged in, either of these finds a student: a reset changes only the code, and an
/// import only the login.
#[derive(Clone)]
pub struct Who {
    pub code: CodeHash,
    pub login: Option<String>,
}

#[derive(Clone)]
pub enum Reply {
    NoRoster,
    HasRoster,
    NoSuchStudent,
    Failed(StorageFault),
    /// `stored` is what is on disk. It lacks the new marks if there was fault in writing them.
    Student {
        login: String,
        stored: Vec<Mark>,
        fault: Option<StorageFault>,
    },
}

type Job = (Request, oneshot::Sender<Reply>);

/// A connection has at most one request under way, and that bounds the queue.
pub struct Store(mpsc::Sender<Job>);

impl Store {
    pub fn start(path: PathBuf) -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel();
        thread::Builder::new().name("records".into()).spawn(move || {
            while let Ok(first) = jobs.recv() {
                let (requests, senders): (Vec<_>, Vec<_>) = [first]
                    .into_iter()
                    .chain(jobs.try_iter())
                    .unzip::<_, oneshot::Sender<_>, _, _>();
                for (sender, reply) in senders.into_iter().zip(answer(&path, &requests)) {
                    let _ = sender.send(reply);
                }
            }
        })?;
        Ok(Self(sender))
    }

    /// The reply comes only after any write has committed.
    pub fn ask(&self, request: Request) -> impl Future<Output = Reply> + use<> {
        let (sender, reply) = oneshot::channel();
        let _ = self.0.send((request, sender));
        async { reply.await.unwrap_or(Reply::Failed(StorageFault::Unreadable)) }
    }
}

fn answer(path: &Path, requests: &[Request]) -> Vec<Reply> {
    let replies = if requests.iter().all(|request| matches!(request, Request::HasRoster)) {
        Database::recognise(path).map(|()| vec![Reply::HasRoster; requests.len()])
    } else {
        Database::open(path, LOCK_TIMEOUT)
            .and_then(|mut database| Ok(serve(&mut database, requests)?))
    };
    replies.unwrap_or_else(|error| {
        let reply = if let DatabaseError::Missing = error {
            Reply::NoRoster
        } else {
            Reply::Failed(report(&error))
        };
        vec![reply; requests.len()]
    })
}

fn report(cause: &DatabaseError) -> StorageFault {
    warn!(target: "nimlab::records::clerk", %cause, "database_failed");
    cause.fault()
}

/// A student can still log in and list their marks while the file cannot be written.
fn serve(database: &mut Database, requests: &[Request]) -> rusqlite::Result<Vec<Reply>> {
    let reading = database.0.transaction()?;
    let found: Vec<_> =
        requests.iter().map(|request| find(&reading, request)).collect::<Result<_, _>>()?;
    drop(reading);
    let fault = save(database, &found).err().map(|error| report(&error.into()));
    let reply = |(request, found): (&Request, Option<Found>)| match (request, found) {
        (Request::HasRoster, _) => Reply::HasRoster,
        (_, None) => Reply::NoSuchStudent,
        (_, Some(Found { login, mut stored, new, .. })) => {
            stored.extend(new.iter().map(|&(mark, _)| mark).filter(|_| fault.is_none()));
            Reply::Student { login, stored, fault }
        }
    };
    Ok(requests.iter().zip(found).map(reply).collect())
}

struct Found<'a> {
    id: i64,
    login: String,
    stored: Vec<Mark>,
    new: &'a [(Mark, Duration)],
    /// False for a request that only reads.
    is_seen: bool,
}

fn find<'a>(connection: &Connection, request: &'a Request) -> rusqlite::Result<Option<Found<'a>>> {
    let Request::Save(who, new) = request else { return Ok(None) };
    let read = |row: &rusqlite::Row| {
        let id = row.get("id")?;
        Ok(Found {
            id,
            login: database::student(row)?.login().into(),
            stored: database::marks(connection, id)?
                .iter()
                .filter_map(|name| Mark::named(name))
                .collect(),
            new,
            is_seen: who.login.is_none() || !new.is_empty(),
        })
    };
    let mut query = connection.prepare_cached(
        "SELECT * FROM student WHERE code_hash = ?1 OR login_key = ?2 ORDER BY code_hash = ?1 DESC",
    )?;
    query.query_row((who.code.0, who.login.as_deref().map(login_key)), read).optional()
}

fn save(database: &mut Database, found: &[Option<Found>]) -> rusqlite::Result<()> {
    let seen: Vec<&Found> = found.iter().flatten().filter(|found| found.is_seen).collect();
    if seen.is_empty() {
        return Ok(());
    }
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let seconds = |ago: Duration| now.saturating_sub(ago).as_secs() as i64;
    let writing = database.write()?;
    for Found { id, new, .. } in seen {
        writing
            .prepare_cached("UPDATE student SET last_seen = ? WHERE id = ?")?
            .execute((seconds(Duration::ZERO), id))?;
        for &(mark, ago) in *new {
            let mut insert = writing.prepare_cached(
                "INSERT OR IGNORE INTO mark (student, name, earned) VALUES (?, ?, ?)",
            )?;
            insert.execute((id, mark.to_string(), seconds(ago)))?;
        }
    }
    writing.commit()
}
