//! Work that could not be saved yet. It outlives the session that did it.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Changes, CodeHash, Reply};
use crate::course::{Mark, Work};

/// It has only codes that have logged in, so the roster bounds it.
#[derive(Default)]
pub struct Backlog(HashMap<CodeHash, (Arc<str>, Work)>);

impl Backlog {
    /// This comes before the try, as the server may have to exit before the reply.
    pub fn keep(&mut self, changes: &Changes, login: &Arc<str>) {
        if !changes.work.is_empty() {
            let empty = || (login.clone(), Work::default());
            self.0.entry(changes.code).or_insert_with(empty).1.add(&changes.work);
        }
    }

    pub fn settle(&mut self, changes: &Changes, reply: &Reply) {
        match reply {
            Reply::Student(record) => {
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
            Reply::NoSuchCode => drop(self.0.remove(&changes.code)),
            _ => {}
        }
    }

    pub fn changes(&self) -> Vec<Changes> {
        let changes = |(&code, (login, work)): (&CodeHash, &(Arc<str>, Work))| Changes {
            code,
            login: Some(login.clone()),
            work: work.clone(),
        };
        self.0.iter().map(changes).collect()
    }

    /// Each with its student's login, in order.
    pub fn marks(&self) -> Vec<(Arc<str>, Mark)> {
        let each = self
            .0
            .values()
            .map(|(login, work)| work.marks.keys().map(|&mark| (login.clone(), mark)));
        let mut marks: Vec<_> = each.flatten().collect();
        marks.sort();
        marks
    }
}
