//! What somebody has done: their marks, their place in each lesson, and their practice.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::{Bookmark, Mark, Skill};

/// What somebody has done. Adding to it never takes a mark or a step away, so the order of two
/// tabs' answers does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub marks: BTreeMap<Mark, Passes>,
    /// The furthest step of each lesson. The lesson that was last worked on comes last.
    pub bookmarks: Vec<Bookmark>,
    /// The skill in practice, if there has been any. Unlike the rest it can fall, so the latest
    /// counts.
    pub skill: Option<Skill>,
}

/// The first and the last time at which a mark was earned. The first dates the mark. The last does
/// so if staff have revoked the mark in between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes {
    pub first: SystemTime,
    pub last: SystemTime,
}

/// What a session has that is not known to be on disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unsaved {
    /// What was done in the session itself. Nothing else is ever saved.
    pub done_here: Work,
    /// What a guest did in the session's browser, until the student says whether that is theirs.
    pub offered: Work,
}

impl Unsaved {
    /// Adds both parts of later work, as [`Work::add`] does.
    pub fn add(&mut self, later: &Self) {
        self.done_here.add(&later.done_here);
        self.offered.add(&later.offered);
    }
}

impl Work {
    /// Whether there is no mark, no place in a lesson and no practice.
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.bookmarks.is_empty() && self.skill.is_none()
    }

    /// Records that a mark was earned at this time. Of several times, the first and the last are
    /// kept.
    pub fn earn(&mut self, mark: Mark, when: SystemTime) {
        let passes = self.marks.entry(mark).or_insert(Passes { first: when, last: when });
        passes.first = passes.first.min(when);
        passes.last = passes.last.max(when);
    }

    /// Records that a step was reached, and makes its lesson the one that was last worked on. The
    /// lesson's bookmark never moves back.
    pub fn reach(&mut self, at: Bookmark) {
        let before = self.bookmarks.extract_if(.., |other| other.lesson == at.lesson).next();
        let step = before.map_or(at.step, |before| before.step.max(at.step));
        self.bookmarks.push(Bookmark { step, ..at });
    }

    /// Adds the marks and the places of later work, and takes its skill if it has one.
    pub fn add(&mut self, later: &Self) {
        for (&mark, passes) in &later.marks {
            self.earn(mark, passes.first);
            self.earn(mark, passes.last);
        }
        for &at in &later.bookmarks {
            self.reach(at);
        }
        self.skill = later.skill.or(self.skill);
    }

    /// Takes out what `other` has too, and so leaves only what goes beyond it.
    pub fn subtract(&mut self, other: &Self) {
        self.marks.retain(|mark, _| !other.marks.contains_key(mark));
        self.bookmarks.retain(|&at| !other.has_reached(at));
        if self.skill == other.skill {
            self.skill = None;
        }
    }

    /// Returns where to go on in each lesson that is begun and not passed, the latest last.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = Bookmark> {
        let bookmarks = self.bookmarks.iter().copied();
        bookmarks.filter(|at| !self.marks.contains_key(&Mark::Lesson(at.lesson)))
    }

    /// Whether this step of its lesson has been reached, or a later one.
    fn has_reached(&self, at: Bookmark) -> bool {
        self.bookmarks
            .iter()
            .any(|furthest| furthest.lesson == at.lesson && furthest.step >= at.step)
    }
}
