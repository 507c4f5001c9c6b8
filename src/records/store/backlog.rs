//! Work that could not be saved yet. It belongs to its student, and outlives their session.

use std::collections::HashMap;
use std::sync::Arc;

use crate::course::{Mark, Work};
use crate::records::{Changes, CodeHash, Sender, StoreReply, StudentKey, StudentLogin};

/// The work that waits, by the code that it was done with. Only a code that has logged in gets
/// here, so the roster bounds it.
#[derive(Default)]
pub struct Backlog(HashMap<CodeHash, Waiting>);

struct Waiting {
    login: StudentLogin,
    /// It is empty if a session has only asked what is on record.
    work: Work,
    /// Whether a try has failed, so that the student's sessions are behind.
    has_failed: bool,
}

/// A mark that is not on disk, with its student's login.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct UnsavedMark {
    pub login: Arc<str>,
    pub mark: Mark,
}

impl UnsavedMark {
    /// Returns each mark in this work.
    pub(super) fn all_of(student: &StudentLogin, work: &Work) -> impl Iterator<Item = Self> {
        work.marks.keys().map(|&mark| Self { login: student.login.clone(), mark })
    }
}

impl Backlog {
    /// Keeps the work until a reply says that it is saved.
    pub fn keep(&mut self, login: &StudentLogin, work: &Work) {
        self.entry(login).work.add(work);
    }

    /// Drops what the reply to these changes has saved or refused, and keeps the rest. It returns
    /// the student if that was the last of what had failed, as their sessions should then be told.
    pub fn apply_reply(&mut self, changes: &Changes, reply: &StoreReply) -> Option<StudentKey> {
        let login = match (reply, &changes.sender) {
            // Only the reply to a login says whose its work is.
            (StoreReply::Student(record), _) => &record.login,
            (_, Sender::Student(login)) => login,
            (_, Sender::Code { .. }) => return None,
        };
        let waiting = self.entry(login);
        waiting.work.add(&changes.work);
        let is_done = match reply {
            StoreReply::Student(record) => {
                waiting.work.subtract(&record.work);
                waiting.work.marks.retain(|&mark, _| !record.has_refused(mark));
                waiting.has_failed |= record.fault.is_some() && !waiting.work.is_empty();
                waiting.work.is_empty()
            }
            StoreReply::LoginOver { .. } => {
                // Passes in the student's other sessions stay, as they may have come in time.
                let sent = &changes.work.marks;
                waiting.work.marks.retain(|mark, passes| sent.get(mark) != Some(passes));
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
        let done = self.0.remove(&login.code)?;
        done.has_failed.then_some(login.student)
    }

    /// Returns a copy of all that waits.
    pub fn waiting(&self) -> Vec<(StudentLogin, Work)> {
        self.0.values().map(|waiting| (waiting.login.clone(), waiting.work.clone())).collect()
    }

    /// Returns the marks that wait, in the order of their logins.
    pub fn marks(&self) -> Vec<UnsavedMark> {
        let mut marks = Vec::new();
        for waiting in self.0.values() {
            marks.extend(UnsavedMark::all_of(&waiting.login, &waiting.work));
        }
        marks.sort();
        marks
    }

    fn entry(&mut self, login: &StudentLogin) -> &mut Waiting {
        self.0.entry(login.code).or_insert_with(|| Waiting {
            login: login.clone(),
            work: Work::default(),
            has_failed: false,
        })
    }
}
