//! Brings a student's session up to date with their record on disk.

use std::mem;
use std::sync::Arc;

use super::{Account, Owner};
use crate::course::{HeldMark, Mark, Source};
use crate::lobby::Identity;
use crate::message::Aside;
use crate::records::{ReportCard, StudentRecord};
use crate::session::context::Context;

impl Account {
    /// Brings the session up to date with what is on disk, and tells the student what has changed.
    /// If some work is still unsaved after a save that went well, this asks storage again.
    pub(super) fn apply_record(&mut self, record: StudentRecord, cx: &mut Context) {
        let Owner::Student(student) = &mut self.owner else {
            // Their login was over, and a restore has made their code work again.
            self.log_student_in(record, cx);
            return;
        };
        student.login = record.login.clone();
        student.identity = identity_in(&record);
        student.program = record.program.clone();
        student.on_record = record.work.clone();
        let old_card = mem::replace(&mut student.card, record.card.clone());

        mention_new_and_changed_marks(&old_card, &record.card, cx);
        self.drop_revoked_marks(&old_card, &record, cx);
        mention_marks_lost_in_restore(&old_card, &record, cx);

        let on_disk: Vec<Mark> = record.work.marks.keys().copied().collect();
        self.drop_saved_marks(&on_disk, cx);
        if let Some(fault) = record.fault {
            self.say_not_saved(fault, cx);
            return;
        }
        self.unsaved.done_here.bookmarks.clear();
        // A login sends no practice, so a skill that the record lacks is still to be saved.
        if self.unsaved.done_here.skill == record.work.skill {
            self.unsaved.done_here.skill = None;
        }
        self.save(cx);
    }

    /// Gives up on saving the marks that staff have taken back, and tells the student of each such
    /// mark that they had or were waiting for.
    fn drop_revoked_marks(
        &mut self,
        old_card: &ReportCard,
        record: &StudentRecord,
        cx: &mut Context,
    ) {
        for &mark in &record.revoked {
            let was_refused =
                record.has_refused(mark) && self.unsaved.done_here.marks.remove(&mark).is_some();
            if was_refused || old_card.mark(mark).is_some() {
                cx.mention(Aside::Revoked(mark));
            }
        }
    }
}

/// Tells the student of each mark that staff have given or changed, and of a new one that is late.
fn mention_new_and_changed_marks(old_card: &ReportCard, card: &ReportCard, cx: &mut Context) {
    for held in &card.marks {
        match old_card.mark(held.mark) {
            None if held.source != Source::Student => {
                let has_details = held.has_details(card.due());
                cx.mention(Aside::Awarded { mark: held.mark, has_details });
            }
            None if card.requires(held.mark) && held.is_late(card.due()) => {
                cx.mention(Aside::Late(held.mark));
            }
            Some(earlier) if earlier != held => cx.mention(Aside::MarkChanged(held.mark)),
            _ => {}
        }
    }
}

/// Tells the student of each mark that has gone although nobody took it back, as after a restore.
fn mention_marks_lost_in_restore(old_card: &ReportCard, record: &StudentRecord, cx: &mut Context) {
    for &HeldMark { mark, .. } in &old_card.marks {
        if record.card.mark(mark).is_none() && !record.revoked.contains(&mark) {
            cx.mention(Aside::NotInBackup(mark));
        }
    }
}

/// Returns who the student of this record is, in the form in which the lobby shows them.
pub(super) fn identity_in(record: &StudentRecord) -> Arc<Identity> {
    Arc::new(Identity {
        key: record.login.student,
        login: record.login.login.clone(),
        name: record.student.name.clone(),
        sections: record.student.sections.clone(),
    })
}
