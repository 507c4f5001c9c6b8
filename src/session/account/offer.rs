//! Asks a student who has logged in whether the work of a guest in the same browser is theirs.
//!
//! The guest may have been somebody else, so their work is only *offered*. It is saved if the
//! student answers "Was that you?" with yes.

use std::mem;

use super::{Account, Owner};
use crate::course::{Mark, Work};
use crate::lobby::SessionId;
use crate::message::Aside;
use crate::session::context::Context;

/// The guests in the browser's other tabs who have marks. They keep those marks until the student
/// says yes.
#[derive(Default)]
pub struct OtherTabs {
    sessions: Vec<SessionId>,
    marks: Vec<Mark>,
}

impl Account {
    /// Records that a new tab goes on as this guest, so somebody else may be at the keyboard.
    pub fn set_inherited(&mut self) {
        if let Owner::Guest { is_inherited, .. } = &mut self.owner {
            *is_inherited = true;
        }
    }

    /// Asks the student about the marks of the guests in these sessions, where they have any that
    /// the student lacks.
    pub fn offer_other_tabs(&mut self, sessions: &[SessionId], cx: &Context) {
        let Owner::Student(student) = &mut self.owner else { return };
        let Some(member) = &cx.member else { return };
        for &session in sessions {
            let mut work = member.guests_work(session);
            work.subtract(&student.on_record);
            if !work.marks.is_empty() {
                student.other_tabs.sessions.push(session);
                student.other_tabs.marks.extend(work.marks.keys());
            }
        }
    }

    /// Returns the marks that the student is being asked about.
    pub fn offered_marks(&self) -> Vec<Mark> {
        let Some(student) = self.student() else { return Vec::new() };
        let mut marks = student.other_tabs.marks.clone();
        marks.extend(self.unsaved.offered.marks.keys());
        marks.sort();
        marks.dedup();
        marks
    }

    /// Returns the lessons whose places the student is being asked about.
    pub fn offered_lessons(&self) -> Vec<usize> {
        if self.student().is_none() {
            return Vec::new();
        }
        let offered_marks = self.offered_marks();
        let lessons = self.unsaved.offered.unfinished().map(|at| at.lesson);
        lessons.filter(|&lesson| !offered_marks.contains(&Mark::Lesson(lesson))).collect()
    }

    /// Takes the student's answer, and saves what was offered if it is theirs.
    pub fn answer_offer(&mut self, is_theirs: bool, cx: &mut Context) {
        let Owner::Student(student) = &mut self.owner else { return };
        let Some(member) = &cx.member else { return };
        let other_tabs = mem::take(&mut student.other_tabs);
        let mut offered = mem::take(&mut self.unsaved.offered);
        if !is_theirs {
            return;
        }

        for session in other_tabs.sessions {
            offered.add(&member.take_guests_work(session));
        }
        if other_tabs.marks.iter().any(|mark| !offered.marks.contains_key(mark)) {
            cx.mention(Aside::GuestHasGone);
        }
        // A guest's practice never takes the place of a student's.
        offered.skill = None;
        self.add_work(&offered, cx);
    }

    /// Forgets a guest's work, which a student in another tab has said is theirs.
    pub fn forget_adopted_work(&mut self, cx: &mut Context) {
        if self.is_guest() {
            self.forget_owner();
            cx.mention(Aside::WorkAdopted);
        }
    }

    /// Whether the marks of this session may be those of an earlier person at the browser.
    pub(super) fn must_ask_whose_marks(&self) -> bool {
        matches!(self.owner, Owner::Guest { is_inherited: true, .. }) && self.has_unsaved_marks()
    }

    /// Sets aside what a student who is logging in must be asked about, and is not yet on record.
    pub(super) fn offer_guests_work(&mut self, on_record: &Work) {
        // Anybody can edit what the browser remembers. A false place in a lesson does no harm, so
        // the remembered places are offered, but the remembered marks never are.
        let places = self.work().unfinished().filter(|at| at.step > 0).collect();
        let mut offered = Work { bookmarks: places, ..Work::default() };
        if self.must_ask_whose_marks() {
            // The login was sent without this session's work, so all of that is offered too.
            offered.add(&mem::take(&mut self.unsaved.done_here));
        } else {
            // This session's work counts as the student's, so there is no need to ask about it.
            offered.subtract(&self.unsaved.done_here);
        }
        offered.skill = None;

        self.unsaved.offered.add(&offered);
        self.unsaved.offered.subtract(on_record);
    }
}
