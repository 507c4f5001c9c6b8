//! What somebody has done: their marks, their place in each lesson, and their practice.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::{Bookmark, Mark, Skill};

/// Adding to it never takes a mark or a step away, so the order of two tabs' answers does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub marks: BTreeMap<Mark, Passes>,
    /// The furthest step of each lesson. The lesson that was last worked on comes last.
    pub bookmarks: Vec<Bookmark>,
    /// In practice. Unlike the others it can fall, so the latest counts.
    pub skill: Option<Skill>,
}

/// When a mark was earned. The first time counts for a deadline, and the last against a revocation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Passes {
    pub first: SystemTime,
    pub last: SystemTime,
}

/// What a session has that is not known to be on disk.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Unsaved {
    /// What was done in it. Nothing else is ever saved.
    pub own: Work,
    /// What a guest did in its browser, until the student says whether that is theirs.
    pub offered: Work,
}

impl Unsaved {
    pub fn add(&mut self, later: &Self) {
        self.own.add(&later.own);
        self.offered.add(&later.offered);
    }
}

impl Work {
    pub fn is_empty(&self) -> bool {
        self.marks.is_empty() && self.bookmarks.is_empty() && self.skill.is_none()
    }

    pub fn earn(&mut self, mark: Mark, when: SystemTime) {
        let passes = self.marks.entry(mark).or_insert(Passes { first: when, last: when });
        *passes = Passes { first: passes.first.min(when), last: passes.last.max(when) };
    }

    pub fn reach(&mut self, at: Bookmark) {
        let before = self.bookmarks.extract_if(.., |other| other.lesson == at.lesson).next();
        let step = before.map_or(at.step, |before| before.step.max(at.step));
        self.bookmarks.push(Bookmark { step, ..at });
    }

    pub fn add(&mut self, later: &Self) {
        for (&mark, passes) in &later.marks {
            self.earn(mark, passes.first);
            self.earn(mark, passes.last);
        }
        later.bookmarks.iter().for_each(|&at| self.reach(at));
        self.skill = later.skill.or(self.skill);
    }

    /// Leaves only what goes beyond the other.
    pub fn subtract(&mut self, other: &Self) {
        let is_covered = |at: &Bookmark| {
            other.bookmarks.iter().any(|far| far.lesson == at.lesson && far.step >= at.step)
        };
        self.marks.retain(|mark, _| !other.marks.contains_key(mark));
        self.bookmarks.retain(|at| !is_covered(at));
        self.skill = self.skill.filter(|_| self.skill != other.skill);
    }

    /// Where to go on in each lesson that is begun and not passed, the latest last.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = Bookmark> {
        let is_passed = |at: &Bookmark| self.marks.contains_key(&Mark::Lesson(at.lesson));
        self.bookmarks.iter().copied().filter(move |at| !is_passed(at))
    }
}
