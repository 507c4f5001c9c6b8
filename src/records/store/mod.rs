//! The server's one way to the records: a queue of jobs, and the thread that does them.
//!
//! SQLite blocks, so no task ever calls it. A task puts a job in the queue, and awaits the answer.

mod backlog;
mod class_cache;
mod page_logins;
mod thread;
mod tries;
mod watcher;

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use futures::future::join_all;
use rand::rngs::SysError;
use tokio::sync::oneshot;
use tokio::time::timeout;

use self::backlog::Backlog;
pub use self::backlog::UnsavedMark;
pub use self::class_cache::ClassCache;
use self::page_logins::PageLogins;
pub(super) use self::page_logins::copy_page_logins;
pub use self::page_logins::{PageLogin, TokenHash};
use self::thread::Job;
use self::tries::Tries;
pub use self::watcher::Stale;
use super::{
    Changes, CodeHash, HistoryEntry, Records, Sender, StaffMember, StorageFault, StoreReply,
    StudentLogin, code,
};
use crate::sync::lock;

/// How long a save or a change by staff waits for another program's lock.
pub const LOCK_TIMEOUT: Duration = Duration::from_millis(1500);
/// How long the thread has to look at the file for a guest, who otherwise gets its last finding.
const GUEST_PATIENCE: Duration = Duration::from_millis(100);

/// What a session asks of storage.
pub enum StoreRequest {
    /// Asks whether there is any student who could log in.
    HasRoster,
    /// Logs in or saves work, and asks what is on record.
    Save(Box<Changes>),
}

/// The queue of the records' thread, which ends when this is dropped.
///
/// A session or a request of staff has at most one job under way, and that bounds the queue.
pub struct Store {
    jobs: mpsc::Sender<Job>,
    shared: Arc<Shared>,
    /// The codes that work once. Each has the code that it stands for, or `None` once it is used.
    single_use: Mutex<HashMap<CodeHash, Option<CodeHash>>>,
}

/// What tasks use without waiting for the thread. None of its locks is held while the file is used.
struct Shared {
    /// Whether there was a database, and a student in it, when the thread last looked.
    roster: Mutex<StoreReply>,
    /// Whether a guest has asked the thread to look again, and it has not yet done so.
    is_look_wanted: AtomicBool,
    backlog: Mutex<Backlog>,
    tries: Tries,
    page_logins: PageLogins,
    class: Arc<ClassCache>,
    mark_stale: Box<dyn Fn(&Stale) + Send + Sync>,
}

impl Store {
    /// Starts the thread. When records change without a session's knowledge, as when staff award a
    /// mark, the thread calls `mark_stale` to say whose sessions must read theirs again.
    pub fn start(
        records: Records,
        mark_stale: impl Fn(&Stale) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let shared = Arc::new(Shared {
            roster: Mutex::new(StoreReply::NoDatabase),
            is_look_wanted: AtomicBool::new(false),
            backlog: Mutex::default(),
            tries: Tries::default(),
            page_logins: PageLogins::read(&records),
            class: Arc::default(),
            mark_stale: Box::new(mark_stale),
        });
        let jobs = thread::start(records, shared.clone())?;
        Ok(Self { jobs, shared, single_use: Mutex::default() })
    }

    /// Answers a session. The reply comes only after any write has committed.
    pub async fn ask(&self, request: StoreRequest) -> StoreReply {
        match request {
            // A task is as large as the largest thing that it waits for, and this one is rare.
            StoreRequest::HasRoster => Box::pin(self.check_roster()).await,
            StoreRequest::Save(changes) => self.save(changes).await,
        }
    }

    /// Does the work on the thread, in its turn. The answer is an error only if the work panics.
    pub fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Records) -> T + Send + 'static,
    ) -> oneshot::Receiver<T> {
        let (sender, answer) = oneshot::channel();
        self.queue(Job::Run(Box::new(move |records| {
            // Whoever asked may have gone meanwhile.
            let _ = sender.send(work(records));
        })));
        answer
    }

    /// Returns the copy of the class that all teachers share.
    pub fn class(&self) -> &Arc<ClassCache> {
        &self.shared.class
    }

    /// Returns the logins of pages, which outlive a restart.
    pub fn page_logins(&self) -> &PageLogins {
        &self.shared.page_logins
    }

    /// Has a try added to the student's history in the background.
    pub fn add_try(&self, login: &StudentLogin, entry: HistoryEntry) {
        self.shared.tries.add(login, entry);
    }

    /// Has the thread do its background work now: look at the file, and write tries and the logins
    /// of pages. The answer comes when it has tried.
    pub fn catch_up(&self) -> oneshot::Receiver<()> {
        let (sender, done) = oneshot::channel();
        self.queue(Job::CatchUp(sender));
        done
    }

    /// Returns a code for a link, which logs this person in once. It is held only in memory.
    pub fn single_use_code(&self, member: &StaffMember) -> Result<String, SysError> {
        let code = code::generate()?;
        lock(&self.single_use).insert(CodeHash::from_typed(&code), Some(member.code));
        Ok(code)
    }

    /// Tries again to save what could not be.
    pub async fn retry(&self) {
        let waiting = lock(&self.shared.backlog).waiting();
        let saves = waiting.into_iter().map(|(login, work)| {
            self.save(Box::new(Changes { sender: Sender::Student(login), work }))
        });
        join_all(saves).await;
    }

    /// Returns the marks that have waited in vain since the last call, because their code had
    /// stopped working when they were earned, or their term is over.
    pub fn take_given_up_marks(&self) -> Vec<UnsavedMark> {
        lock(&self.shared.backlog).take_given_up()
    }

    /// Returns the marks that are still waiting to be saved.
    pub fn unsaved_marks(&self) -> Vec<UnsavedMark> {
        lock(&self.shared.backlog).marks()
    }

    /// Says whether there is anybody who could log in. Guests ask this, so it does not wait for a
    /// thread that is busy, or behind a lock.
    async fn check_roster(&self) -> StoreReply {
        // A class may have been enrolled since the last look, which was a moment ago.
        let has_roster = matches!(*lock(&self.shared.roster), StoreReply::HasRoster);
        // Only one guest at a time asks for a new look. The others get the last finding.
        if !has_roster && !self.shared.is_look_wanted.swap(true, Ordering::Relaxed) {
            let _ = timeout(GUEST_PATIENCE, self.catch_up()).await;
        }
        lock(&self.shared.roster).clone()
    }

    /// Queues the changes, and waits for the reply. A link's code is first swapped for the real
    /// one.
    async fn save(&self, mut changes: Box<Changes>) -> StoreReply {
        match &mut changes.sender {
            Sender::Code { code, .. } => match self.redeem(*code) {
                Some(redeemed) => *code = redeemed,
                None => return StoreReply::UsedLink,
            },
            // The work is kept before the save, as the server may have to exit before the reply.
            Sender::Student(login) => lock(&self.shared.backlog).keep(login, &changes.work),
        }
        let (sender, reply) = oneshot::channel();
        self.queue(Job::Save(changes, sender));
        reply.await.unwrap_or(StoreReply::Failed(StorageFault::Unreadable))
    }

    /// Returns the code to look up in the records, or None for a link's code after its one use.
    fn redeem(&self, code: CodeHash) -> Option<CodeHash> {
        match lock(&self.single_use).get_mut(&code) {
            Some(stands_for) => stands_for.take(),
            None => Some(code),
        }
    }

    fn queue(&self, job: Job) {
        // The thread lives as long as the queue, so this cannot fail.
        let _ = self.jobs.send(job);
    }
}
