//! The rules that students have written in their own words, and which of them the projector shows.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

use super::people::LAB_LENGTH;
use super::{LobbyError, PersonId};
use crate::course::Bookmark;

/// The most answers that are kept. An answer is one line, so they take a megabyte at most.
const MAX_WRITTEN: usize = 1000;
/// The most answers that the projector has room for.
pub const MAX_SHOWN: usize = 6;

/// A rule in a student's own words, as a teacher sees it.
#[derive(Clone, Debug)]
pub struct Written {
    /// The number by which a teacher chooses the answer. No other answer ever has it.
    pub number: u64,
    pub lesson: usize,
    pub text: Arc<str>,
    /// Whether a teacher has put the answer on the projector.
    pub is_shown: bool,
}

/// The class's written answers. They are kept only here, and nothing that leaves names an author.
#[derive(Default)]
pub struct Writings {
    /// The answers, the oldest first.
    entries: VecDeque<Entry>,
    last_number: u64,
}

/// A written answer, with who wrote it, at which step and when.
struct Entry {
    written: Written,
    author: PersonId,
    at: Bookmark,
    time: Instant,
}

impl Writings {
    /// Adds an answer in place of its author's last at this step, unless that is on the projector.
    /// If there is no room, the oldest answer that is not on the projector goes.
    pub fn add(&mut self, author: PersonId, at: Bookmark, text: Arc<str>, time: Instant) {
        self.entries.retain(|old| {
            let is_same_author_and_step = old.author == author && old.at == at;
            old.written.is_shown || !is_same_author_and_step
        });
        if self.entries.len() >= MAX_WRITTEN
            && let Some(oldest) = self.entries.iter().position(|old| !old.written.is_shown)
        {
            self.entries.remove(oldest);
        }

        self.last_number += 1;
        let written =
            Written { number: self.last_number, lesson: at.lesson, text, is_shown: false };
        self.entries.push_back(Entry { written, author, at, time });
    }

    /// Returns the answers, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Written> {
        self.entries.iter().map(|entry| &entry.written)
    }

    /// Puts the answers with these numbers on the projector, and takes all others off it.
    pub fn show(&mut self, numbers: &[u64]) -> Result<(), LobbyError> {
        if numbers.len() > MAX_SHOWN {
            return Err(LobbyError::TooManyShown);
        }
        if !numbers.iter().all(|&number| self.has_answer(number)) {
            return Err(LobbyError::NoSuchAnswer);
        }

        for Entry { written, .. } in &mut self.entries {
            written.is_shown = numbers.contains(&written.number);
        }
        Ok(())
    }

    /// Forgets the answers that are too old to be from today's lab.
    pub fn forget_old(&mut self, now: Instant) {
        self.entries.retain(|entry| now < entry.time + LAB_LENGTH);
    }

    fn has_answer(&self, number: u64) -> bool {
        self.iter().any(|written| written.number == number)
    }
}
