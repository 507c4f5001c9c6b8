//! The player's work: their marks, their places in lessons, and their practice.
//!
//! New work goes into [`Account::unsaved`]. A student's is sent to storage at once, and leaves
//! `unsaved` only when a reply says that it is on disk.

use super::{Account, Owner, Purpose};
use crate::course::{Bookmark, Mark, Work};
use crate::message::AccountEvent;
use crate::records::{StorageFault, StoreRequest};
use crate::session::context::Context;

/// The player's marks, split by whether they are saved. No mark is in both lists.
pub struct AccountMarks {
    pub saved: Vec<Mark>,
    pub unsaved: Vec<Mark>,
}

impl Account {
    /// Returns the marks that are saved, and those that are not.
    pub fn marks(&self) -> AccountMarks {
        let unsaved = &self.unsaved.done_here.marks;
        let mut saved = Vec::new();
        if let Some(student) = self.student() {
            let on_record = student.on_record.marks.keys();
            saved.extend(on_record.filter(|mark| !unsaved.contains_key(mark)));
        }
        AccountMarks { saved, unsaved: unsaved.keys().copied().collect() }
    }

    /// Returns all that the player is known to have done, which says where their lessons go on.
    pub fn work(&self) -> Work {
        let mut work = match &self.owner {
            Owner::Guest { remembered, .. } => remembered.as_deref().cloned().unwrap_or_default(),
            Owner::Student(student) => student.on_record.clone(),
            Owner::LoginOver(_) | Owner::Staff(_) => Work::default(),
        };
        work.add(&self.unsaved.done_here);
        work
    }

    /// Adds to what a guest's browser remembers of earlier visits. For anybody else it does
    /// nothing.
    pub fn add_remembered_work(&mut self, work: &Work) {
        if let Owner::Guest { remembered, .. } = &mut self.owner {
            remembered.get_or_insert_default().add(work);
        }
    }

    /// Records a mark that the player has just earned, and saves it if they are a student.
    pub fn earn(&mut self, mark: Mark, cx: &mut Context) {
        cx.out.earned = Some(mark);
        self.was_warned_at_logout = false;
        self.unsaved.done_here.earn(mark, cx.date);
        if self.is_guest() {
            self.warn_unless_saving(cx);
        }
        self.save(cx);
    }

    /// Records the player's place in a lesson.
    pub fn set_bookmark(&mut self, at: Bookmark, cx: &mut Context) {
        self.add_work(&Work { bookmarks: vec![at], ..Work::default() }, cx);
    }

    /// Adds to the player's work, and saves that if they are a student who is logged in.
    pub fn add_work(&mut self, work: &Work, cx: &mut Context) {
        self.unsaved.done_here.add(work);
        if self.student().is_some() {
            self.save(cx);
        }
    }

    /// Sends the unsaved work to storage, if there is any that it might take.
    pub fn save(&mut self, cx: &mut Context) {
        if self.has_work_to_save() {
            self.sync(Purpose::Save, cx);
        }
    }

    /// Lists the player's marks, after one more try at saving a student's.
    pub fn list_marks(&mut self, cx: &mut Context) {
        if self.owner_of_work().is_some() {
            self.sync(Purpose::ListMarks, cx);
        } else {
            self.say_marks(cx);
        }
    }

    /// Tells a player who is not logged in that their work is not being saved. On a server with a
    /// roster, they should know that before they do the work, and again after it.
    pub fn warn_unless_saving(&mut self, cx: &mut Context) {
        if self.is_guest() && cx.member.is_some() {
            self.send_request(StoreRequest::HasRoster, Purpose::WarnGuest, cx);
        } else if self.former_student().is_some() && !cx.is_bot {
            self.say_login_is_over(cx);
        }
    }

    /// Whether the player has marks of their own that are not known to be on disk.
    pub(super) fn has_unsaved_marks(&self) -> bool {
        !self.unsaved.done_here.marks.is_empty()
    }

    /// Whether storage might take anything of what is unsaved. Once a login is over, it takes only
    /// the marks that were earned in time.
    pub(super) fn has_work_to_save(&self) -> bool {
        match self.owner {
            Owner::Student(_) => !self.unsaved.done_here.is_empty(),
            Owner::LoginOver(_) => self.has_unsaved_marks(),
            Owner::Guest { .. } | Owner::Staff(_) => false,
        }
    }

    /// Takes the marks that storage says are on disk out of the unsaved work, and tells the player
    /// of each that was waiting there. Only storage's word counts for that.
    pub(super) fn drop_saved_marks(&mut self, on_disk: &[Mark], cx: &mut Context) {
        for (mark, _) in
            self.unsaved.done_here.marks.extract_if(.., |mark, _| on_disk.contains(mark))
        {
            cx.say(AccountEvent::Saved(mark));
        }
    }

    /// Tells the player why their marks could not be saved, if any are waiting.
    pub(super) fn say_not_saved(&self, fault: StorageFault, cx: &mut Context) {
        if self.has_unsaved_marks() {
            cx.say(AccountEvent::NotSaved(fault));
        }
    }

    /// Tells the player which marks they have, or tells staff that they are staff.
    pub(super) fn say_marks(&self, cx: &mut Context) {
        if let Some(member) = self.staff() {
            cx.say(AccountEvent::IsStaff(member.name.clone()));
            return;
        }
        let AccountMarks { saved, unsaved } = self.marks();
        let login = self.owner_of_work().map(|student| student.login.clone());
        let is_login_over = self.former_student().is_some();
        let card = self.report_card().cloned();
        cx.say(AccountEvent::Marks { saved, unsaved, card, login, is_login_over });
    }
}
