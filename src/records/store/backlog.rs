//! Work that could not be saved yet. It belongs to its student, and outlives their session.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;

use crate::course::{Mark, Work};
use crate::records::{Changes, CodeHash, Sender, StoreReply, StudentKey, StudentLogin};

/// The work that waits. Only a code that has logged in gets here, so the roster bounds it.
#[derive(Default)]
pub struct Backlog {
    /// The work, by the code that it was done with.
    waiting: HashMap<CodeHash, Waiting>,
    /// Marks that waited, until it turned out that their code no longer works.
    given_up: BTreeSet<UnsavedMark>,
}

/// The unsaved work that was done with one code.
struct Waiting {
    login: StudentLogin,
    /// The work, which is empty if a session has only asked what is on record.
    work: Work,
    /// Whether a save has failed, so that the student's sessions are behind.
    has_failed: bool,
}

/// A mark that is not on disk, with its student's login.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UnsavedMark {
    pub login: Arc<str>,
    pub mark: Mark,
}

impl Backlog {
    /// Keeps the work until a reply says that it is saved.
    pub fn keep(&mut self, login: &StudentLogin, work: &Work) {
        self.waiting.entry(login.code).or_insert_with(|| Waiting::new(login)).work.add(work);
    }

    /// Drops the work that the reply to these changes has saved or refused, and keeps the rest.
    ///
    /// It returns the student if an earlier save had failed and no work with their code is left,
    /// as their sessions should then be told.
    pub fn apply_reply(&mut self, changes: &Changes, reply: &StoreReply) -> Option<StudentKey> {
        let login = match (reply, &changes.sender) {
            // Only the reply to a login says whose its work is.
            (StoreReply::Student(record), _) => &record.login,
            (_, Sender::Student(login)) => login,
            (_, Sender::Code { .. }) => return None,
        };

        let waiting = self.waiting.entry(login.code).or_insert_with(|| Waiting::new(login));
        waiting.work.add(&changes.work);
        let is_done = match reply {
            StoreReply::Student(record) => {
                waiting.work.subtract(&record.work);
                waiting.work.marks.retain(|&mark, _| !record.has_refused(mark));
                if record.fault.is_some() && !waiting.work.is_empty() {
                    waiting.has_failed = true;
                }
                waiting.work.is_empty()
            }
            StoreReply::LoginOver { saved } => {
                // Passes in the student's other sessions stay, as they may have come in time.
                let sent = &changes.work.marks;
                let answered = waiting
                    .work
                    .marks
                    .extract_if(.., |mark, passes| sent.get(mark) == Some(passes));
                for (mark, _) in answered {
                    if waiting.has_failed && !saved.contains(&mark) {
                        self.given_up.insert(UnsavedMark { login: login.login.clone(), mark });
                    }
                }
                waiting.work.marks.is_empty()
            }
            _ => {
                waiting.has_failed = true;
                false
            }
        };
        if !is_done {
            return None;
        }

        let done = self.waiting.remove(&login.code)?;
        done.has_failed.then_some(login.student)
    }

    /// Returns a copy of all that waits.
    pub fn waiting(&self) -> Vec<(StudentLogin, Work)> {
        self.waiting.values().map(|waiting| (waiting.login.clone(), waiting.work.clone())).collect()
    }

    /// Returns the marks that wait, in the order of their logins.
    pub fn marks(&self) -> Vec<UnsavedMark> {
        let mut marks = Vec::new();
        for waiting in self.waiting.values() {
            for &mark in waiting.work.marks.keys() {
                marks.push(UnsavedMark { login: waiting.login.login.clone(), mark });
            }
        }
        marks.sort();
        marks
    }

    /// Returns the marks that have been given up since the last call.
    pub fn take_given_up(&mut self) -> Vec<UnsavedMark> {
        mem::take(&mut self.given_up).into_iter().collect()
    }
}

impl Waiting {
    fn new(login: &StudentLogin) -> Self {
        Self { login: login.clone(), work: Work::default(), has_failed: false }
    }
}
