//! A session's way to the records: threads that call them, so that no task ever blocks.
//!
//! One thread takes all waiting saves at once and commits them together, so a class that logs in at
//! the same moment waits for one sync and not for hundreds.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use futures::future::join_all;
use rand::rngs::SysError;
use tokio::sync::oneshot;

use super::file_watcher::FileWatcher;
use super::shared::{LOCK_TIMEOUT, SharedRecords};
use super::{Changes, CodeHash, StaffMember, StorageFault, StoreReply, code};
use crate::course::{Mark, Work};
use crate::lobby::Lobby;
use crate::sync::lock;

pub enum StoreRequest {
    HasRoster,
    Save(Box<Changes>),
}

/// Requests, each with the way back for its reply.
type Requests<T> = mpsc::Sender<(T, oneshot::Sender<StoreReply>)>;

/// A session has at most one request under way, and that bounds the queues.
pub struct Store {
    pub records: Arc<SharedRecords>,
    pub watcher: Arc<FileWatcher>,
    saves: Requests<Changes>,
    /// These have a thread of their own, so that a guest never waits behind a locked database.
    roster_checks: Requests<()>,
    backlog: Arc<Mutex<Backlog>>,
    /// Each code that works once, with the one that it stands for until then.
    single_use: Mutex<HashMap<CodeHash, Option<CodeHash>>>,
}

impl Store {
    pub fn start(path: PathBuf, lobby: Lobby) -> io::Result<Self> {
        let records = Arc::new(SharedRecords::new(path));
        let watcher = FileWatcher::start(records.clone(), lobby)?;
        let backlog = Arc::<Mutex<Backlog>>::default();
        let (shared, kept, watching) = (records.clone(), backlog.clone(), watcher.clone());
        let saves = spawn(move |saves: &[Changes]| {
            let replies = shared.with(LOCK_TIMEOUT, |records| records.save(saves));
            let mut kept = lock(&kept);
            saves.iter().zip(&replies).for_each(|(changes, reply)| kept.settle(changes, reply));
            replies
        })?;
        let roster_checks = spawn(move |checks| vec![watching.check_roster(); checks.len()])?;
        Ok(Self { records, watcher, saves, roster_checks, backlog, single_use: Mutex::default() })
    }

    /// The reply comes only after any write has committed.
    pub fn ask(&self, request: StoreRequest) -> impl Future<Output = StoreReply> + use<> {
        let (sender, reply) = oneshot::channel();
        match request {
            StoreRequest::HasRoster => drop(self.roster_checks.send(((), sender))),
            StoreRequest::Save(changes) => match self.redeem(changes.code) {
                Some(code) => {
                    changes.login.iter().for_each(|it| lock(&self.backlog).keep(&changes, it));
                    let _ = self.saves.send((Changes { code, ..*changes }, sender));
                }
                None => drop(sender.send(StoreReply::UsedLink)),
            },
        }
        async { reply.await.unwrap_or(StoreReply::Failed(StorageFault::Unreadable)) }
    }

    /// A code for a link, which logs this person in once. It is held only in memory.
    pub fn single_use_code(&self, member: &StaffMember) -> Result<String, SysError> {
        let code = code::generate()?;
        lock(&self.single_use).insert(CodeHash::of(&code), Some(member.code));
        Ok(code)
    }

    /// The code to look up in the records. None for a link's, after its one use.
    fn redeem(&self, code: CodeHash) -> Option<CodeHash> {
        lock(&self.single_use).get_mut(&code).map_or(Some(code), Option::take)
    }

    /// Tries again to save what could not be, under the code that it was done with.
    pub async fn retry(&self) {
        let changes = lock(&self.backlog).changes();
        join_all(changes.into_iter().map(|it| self.ask(StoreRequest::Save(it.into())))).await;
    }

    /// Each with its student's login.
    pub fn unsaved_marks(&self) -> Vec<(Arc<str>, Mark)> {
        lock(&self.backlog).marks()
    }
}

fn spawn<T: Send + 'static>(
    answer: impl Fn(&[T]) -> Vec<StoreReply> + Send + 'static,
) -> io::Result<Requests<T>> {
    let (queue, jobs): (Requests<T>, _) = mpsc::channel();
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

/// Work that could not be saved yet. It outlives the session that did it. It has only codes that
/// have logged in, so the roster bounds it.
#[derive(Default)]
struct Backlog(HashMap<CodeHash, (Arc<str>, Work)>);

impl Backlog {
    /// This comes before the try, as the server may have to exit before the reply.
    fn keep(&mut self, changes: &Changes, login: &Arc<str>) {
        if !changes.work.is_empty() {
            let empty = || (login.clone(), Work::default());
            self.0.entry(changes.code).or_insert_with(empty).1.add(&changes.work);
        }
    }

    fn settle(&mut self, changes: &Changes, reply: &StoreReply) {
        match reply {
            StoreReply::Student(record) => {
                self.keep(changes, &record.student.login().into());
                if let Some((_, work)) = self.0.get_mut(&changes.code) {
                    work.subtract(&record.work);
                    work.marks.retain(|&mark, _| !record.has_refused(mark));
                    if work.is_empty() {
                        self.0.remove(&changes.code);
                    }
                }
            }
            // A voided code saves nothing.
            StoreReply::NoSuchCode => drop(self.0.remove(&changes.code)),
            _ => {}
        }
    }

    fn changes(&self) -> Vec<Changes> {
        let changes = |(&code, (login, work)): (&CodeHash, &(Arc<str>, Work))| Changes {
            code,
            login: Some(login.clone()),
            work: work.clone(),
        };
        self.0.iter().map(changes).collect()
    }

    /// Each with its student's login, in order.
    fn marks(&self) -> Vec<(Arc<str>, Mark)> {
        let each = self
            .0
            .values()
            .map(|(login, work)| work.marks.keys().map(|&mark| (login.clone(), mark)));
        let mut marks: Vec<_> = each.flatten().collect();
        marks.sort();
        marks
    }
}
