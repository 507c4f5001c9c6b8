//! How a login ends: the player logs out, or storage says that their code no longer works.

use std::mem;

use super::{Account, Next, Owner, Purpose};
use crate::course::{Mark, Unsaved};
use crate::message::{AccountEvent, Aside, Refusal};
use crate::records::StoreReply;
use crate::session::context::Context;

impl Account {
    /// Leaves the session to the next person, once a student's work has had one more try.
    ///
    /// A guest can log out too, if they have work, a chosen name or a teacher's rights to give up.
    pub fn log_out(&mut self, cx: &mut Context) -> Result<Next, Refusal> {
        if self.has_work_to_save() {
            self.sync(Purpose::LogOut, cx);
            return Ok(Next::Nothing);
        }
        let is_named = !cx.is_bot && cx.member().is_ok_and(|member| member.name().is_chosen());
        let has_nothing_to_give_up =
            self.is_guest() && self.work().is_empty() && !cx.is_teacher && !is_named;
        if has_nothing_to_give_up {
            return Err(Refusal::NotLoggedIn);
        }
        self.finish_logout()
    }

    /// Forgets whoever had the session. If that would leave unsaved marks behind, the first try is
    /// refused with a warning, and the second goes through.
    pub(super) fn finish_logout(&mut self) -> Result<Next, Refusal> {
        let leaves_marks = self.has_unsaved_marks() || !self.unsaved.offered.marks.is_empty();
        if leaves_marks && !self.was_warned_at_logout {
            self.was_warned_at_logout = true;
            // The server goes on trying to save the marks of a student who is logged in.
            let will_be_retried = self.student().is_some() && self.has_unsaved_marks();
            return Err(Refusal::UnsavedMarks { are_lost: !will_be_retried });
        }
        self.forget_owner();
        Ok(Next::LeaveToNextStudent)
    }

    /// Makes this a guest's session, with none of the work that was done in it.
    pub(super) fn forget_owner(&mut self) {
        self.owner = Owner::default();
        self.unsaved = Unsaved::default();
        self.was_warned_at_logout = false;
    }

    /// Ends the login of a student whose code no longer works. `saved` are the marks that are on
    /// disk all the same. The rest of their unsaved work stays theirs.
    pub(super) fn end_login(&mut self, saved: &[Mark], purpose: &Purpose, cx: &mut Context) {
        self.drop_saved_marks(saved, cx);
        let was_logged_in = self.student().is_some();
        self.owner = match mem::take(&mut self.owner) {
            Owner::Student(student) => Owner::LoginOver(student),
            other => other,
        };

        let has_failed_to_save = matches!(purpose, Purpose::Save) && self.has_work_to_save();
        if was_logged_in || has_failed_to_save {
            self.say_login_is_over(cx);
        }
    }

    /// Takes the rights from staff who have been removed. While the database cannot be read, their
    /// rights last unless the staff is known to have changed.
    pub(super) fn apply_staff_reply(
        &mut self,
        reply: &StoreReply,
        purpose: &Purpose,
        cx: &mut Context,
    ) {
        let keeps_rights = match reply {
            StoreReply::Staff(_) => true,
            // Staff ask for an update only after one of them has been removed or changed.
            StoreReply::Failed(_) => !matches!(purpose, Purpose::Update),
            _ => false,
        };
        if !keeps_rights {
            self.forget_owner();
            cx.is_teacher = false;
            cx.mention(Aside::CodeIsVoid);
        }
    }

    /// Tells the student that their code no longer works, and whether they have unsaved marks.
    pub(super) fn say_login_is_over(&self, cx: &mut Context) {
        cx.say(AccountEvent::LoginOver { has_unsaved: self.has_unsaved_marks() });
    }
}
