//! Students' tries, on their way to the history. Nobody waits for them to be written.

use std::collections::HashMap;
use std::mem;
use std::sync::Mutex;

use crate::records::history::ENTRIES_KEPT;
use crate::records::{CodeHash, HistoryEntry, Records, StudentLogin};
use crate::sync::lock;

/// The tries that wait, by the code that they were made with. Only a code that has logged in gets
/// here, so the roster bounds it.
#[derive(Default)]
pub struct Tries(Mutex<HashMap<CodeHash, StudentTries>>);

/// The tries that were made with one code, the oldest first.
struct StudentTries {
    login: StudentLogin,
    entries: Vec<HistoryEntry>,
}

impl Tries {
    /// Keeps a try until it is written. No more wait than the history would keep.
    pub fn add(&self, login: &StudentLogin, entry: HistoryEntry) {
        let mut tries = lock(&self.0);
        let StudentTries { entries, .. } = tries
            .entry(login.code)
            .or_insert_with(|| StudentTries { login: login.clone(), entries: Vec::new() });

        let alike = entries.iter().filter(|other| are_alike(other, &entry)).count();
        if alike >= ENTRIES_KEPT.into()
            && let Some(oldest) = entries.iter().position(|other| are_alike(other, &entry))
        {
            entries.remove(oldest);
        }
        entries.push(entry);
    }

    /// Writes the tries that wait. If that fails, they stay for the next time.
    pub fn write(&self, records: &Records) {
        let tries = mem::take(&mut *lock(&self.0));
        if tries.is_empty() {
            return;
        }
        let each_try = tries.values().flat_map(|StudentTries { login, entries }| {
            entries.iter().map(move |entry| (login, entry))
        });
        if records.add_tries(each_try).is_ok() {
            return;
        }

        // The tries go back, ahead of any that have come meanwhile.
        let newer = mem::replace(&mut *lock(&self.0), tries);
        for StudentTries { login, entries } in newer.into_values() {
            for entry in entries {
                self.add(&login, entry);
            }
        }
    }
}

/// Whether two entries count against the same limit in the history.
fn are_alike(one: &HistoryEntry, other: &HistoryEntry) -> bool {
    one.kind == other.kind && one.subject == other.subject
}
