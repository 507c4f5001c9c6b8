//! Students' tries, on their way to the history. Nobody waits for them to be written.

use std::collections::HashMap;
use std::mem;
use std::sync::Mutex;

use crate::records::history::KEPT;
use crate::records::{CodeHash, HistoryEntry, Records, StudentLogin};
use crate::sync::lock;

/// The tries that wait, by the code that they were made with. Only a code that has logged in gets
/// here, so the roster bounds it.
#[derive(Default)]
pub struct Tries(Mutex<HashMap<CodeHash, (StudentLogin, Vec<HistoryEntry>)>>);

impl Tries {
    /// Keeps a try until it is written. No more wait than the history would keep.
    pub fn add(&self, login: &StudentLogin, entry: HistoryEntry) {
        let mut tries = lock(&self.0);
        let (_, waiting) = tries.entry(login.code).or_insert((login.clone(), Vec::new()));
        let is_alike =
            |other: &HistoryEntry| other.kind == entry.kind && other.subject == entry.subject;
        if waiting.iter().filter(|other| is_alike(other)).count() >= KEPT.into()
            && let Some(oldest) = waiting.iter().position(is_alike)
        {
            waiting.remove(oldest);
        }
        waiting.push(entry);
    }

    /// Writes the tries that wait. If that fails, they stay for the next time.
    pub fn write(&self, records: &Records) {
        let tries = mem::take(&mut *lock(&self.0));
        let each_try = tries
            .values()
            .flat_map(|(login, entries)| entries.iter().map(move |entry| (login, entry)));
        if tries.is_empty() || records.add_tries(each_try).is_ok() {
            return;
        }
        let newer = mem::replace(&mut *lock(&self.0), tries);
        for (login, entries) in newer.into_values() {
            for entry in entries {
                self.add(&login, entry);
            }
        }
    }
}
