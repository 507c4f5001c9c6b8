//! The one thread of a server that opens the database.
//!
//! In each round it looks at the file, commits all the saves that wait, and does one job of staff.
//! So a class that logs in at the same moment waits for one sync and not for hundreds, and no
//! student waits behind a row of uploads. Several times a second it also does its background work.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use tokio::sync::oneshot;

use super::Shared;
use super::watcher::{Stale, Watcher};
use crate::records::{Changes, Records, StoreReply};
use crate::sync::lock;

/// The time from one round of background work to the next.
const INTERVAL: Duration = Duration::from_millis(100);
/// How long background work waits for another program's lock. It can be done later, and saves wait
/// meanwhile, so it gives up early.
const BACKGROUND_LOCK_TIMEOUT: Duration = Duration::from_millis(50);

/// Something for the thread to do, with the way back for its answer.
pub enum Job {
    /// Logs a session in or saves its work, in one commit with all others that wait.
    Save(Box<Changes>, oneshot::Sender<StoreReply>),
    /// Does one operation, between two rounds of saves.
    Run(Operation),
    /// Does the background work now.
    CatchUp(oneshot::Sender<()>),
}

/// What staff have asked for. It sends its own answer.
type Operation = Box<dyn FnOnce(&Records) + Send>;

/// Starts the thread, and returns its queue. It looks at the file once before it returns.
pub fn start(records: Records, shared: Arc<Shared>) -> io::Result<mpsc::Sender<Job>> {
    let background = records.with_lock_timeout(BACKGROUND_LOCK_TIMEOUT);
    let mut watcher = Watcher::default();
    watcher.look(&background, &shared);
    let thread = RecordsThread {
        records,
        background,
        shared,
        watcher,
        saves: Vec::new(),
        operations: VecDeque::new(),
        waiting_to_catch_up: Vec::new(),
        background_due: Instant::now(),
    };
    let (queue, jobs) = mpsc::channel();
    thread::Builder::new().name("records".into()).spawn(move || thread.run(&jobs))?;
    Ok(queue)
}

/// The thread's own state, with the jobs that it has taken from the queue and not yet done.
struct RecordsThread {
    records: Records,
    /// The records for background work, with a short wait for locks.
    background: Records,
    shared: Arc<Shared>,
    watcher: Watcher,
    saves: Vec<(Changes, oneshot::Sender<StoreReply>)>,
    operations: VecDeque<Operation>,
    waiting_to_catch_up: Vec<oneshot::Sender<()>>,
    background_due: Instant,
}

impl RecordsThread {
    /// Does rounds of work until the queue is dropped.
    fn run(mut self, jobs: &mpsc::Receiver<Job>) {
        loop {
            let wait = if self.operations.is_empty() { INTERVAL } else { Duration::ZERO };
            match jobs.recv_timeout(wait) {
                Ok(job) => self.accept(job),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            for job in jobs.try_iter() {
                self.accept(job);
            }
            // A panic is a bug, but it must fail only the job in hand, and not every later save.
            let _ = catch_unwind(AssertUnwindSafe(|| self.do_round()));
        }
    }

    /// Puts a job with the others of its kind, for the next round.
    fn accept(&mut self, job: Job) {
        match job {
            Job::Save(changes, reply) => self.saves.push((*changes, reply)),
            Job::Run(operation) => self.operations.push_back(operation),
            Job::CatchUp(done) => self.waiting_to_catch_up.push(done),
        }
    }

    fn do_round(&mut self) {
        self.watcher.look(&self.background, &self.shared);
        if !self.saves.is_empty() {
            self.commit_saves();
        }
        if let Some(operation) = self.operations.pop_front() {
            operation(&self.records);
        }
        if !self.waiting_to_catch_up.is_empty() || self.background_due <= Instant::now() {
            self.do_background_work();
        }
    }

    /// Saves all that waits in one commit, and answers each session. The students whose failed work
    /// no longer waits then have their sessions read their records again.
    fn commit_saves(&mut self) {
        let (batch, senders): (Vec<_>, Vec<_>) = mem::take(&mut self.saves).into_iter().unzip();
        let replies = self.records.save(&batch);

        let mut recovered = HashSet::new();
        for ((changes, reply), sender) in batch.iter().zip(replies).zip(senders) {
            if let Some(student) = lock(&self.shared.backlog).apply_reply(changes, &reply) {
                recovered.insert(student);
            }
            let _ = sender.send(reply);
        }
        if !recovered.is_empty() {
            (self.shared.mark_stale)(&Stale::Students(recovered));
        }
    }

    /// Writes tries and pages' logins, answers those who wait for that, and refreshes the teachers'
    /// copy of the class.
    fn do_background_work(&mut self) {
        self.shared.tries.write(&self.background);
        self.shared.page_logins.write_if_due(&self.background);
        self.shared.is_look_wanted.store(false, Ordering::Relaxed);
        for done in self.waiting_to_catch_up.drain(..) {
            let _ = done.send(());
        }
        self.shared.class.refresh_if_watched(&self.background);
        self.background_due = Instant::now() + INTERVAL;
    }
}
