//! What an account does with storage's replies.

use std::mem;
use std::sync::Arc;

use super::offer::OtherTabs;
use super::{Account, LoggedIn, Next, Owner, Purpose};
use crate::course::{HeldMark, Mark, Source};
use crate::lobby::Identity;
use crate::message::{AccountEvent, Aside, Refusal};
use crate::records::{CodeHash, ReportCard, StorageFault, StoreReply, StudentRecord};
use crate::session::context::Context;

impl Account {
    /// Takes storage's reply to the last request, and goes on with what that was for.
    pub fn receive(&mut self, reply: StoreReply, cx: &mut Context) -> Result<Next, Refusal> {
        let purpose = mem::take(&mut self.purpose);
        self.has_database = !matches!(reply, StoreReply::NoDatabase);
        self.has_roster = self.has_database && !matches!(reply, StoreReply::OnlyStaff);
        match (&purpose, reply) {
            (Purpose::WarnGuest, _) if self.has_roster => cx.say(AccountEvent::GuestWarning),
            (Purpose::WarnGuest | Purpose::FindRoster, _) => {}
            // Nobody has typed a wrong code: it was voided while the server was down.
            (Purpose::LogInAgain { .. }, StoreReply::NoSuchCode) => cx.mention(Aside::CodeIsVoid),
            // The page has no code to type again, so it waits for the lock.
            (
                Purpose::LogInAgain { code, tries_left },
                StoreReply::Failed(StorageFault::Locked),
            ) if *tries_left > 0 => {
                let again = Purpose::LogInAgain { code: code.clone(), tries_left: tries_left - 1 };
                self.send_login(**code, again, cx);
                return Ok(Next::Nothing);
            }
            (Purpose::LogIn | Purpose::LogInAgain { .. }, reply) => {
                return self.finish_login(reply, cx);
            }
            (_, reply) if self.staff().is_some() => self.apply_staff_reply(&reply, &purpose, cx),
            (Purpose::List, StoreReply::NoDatabase) => return Err(Refusal::OffRoster),
            (_, StoreReply::Student(record)) => self.apply_record(*record, cx),
            (_, StoreReply::LoginOver { saved }) => self.end_login(&saved, &purpose, cx),
            // The player has done nothing, and has been told already of any mark that is not saved.
            (Purpose::Update, _) => {}
            (_, StoreReply::Failed(fault)) => self.report_unsaved(fault, cx),
            _ => self.report_unsaved(StorageFault::Unreadable, cx),
        }
        // There was more to save, so the purpose waits for that reply.
        if cx.out.request.is_some() {
            self.purpose = purpose;
            return Ok(Next::Nothing);
        }
        match purpose {
            Purpose::CheckBeforeLogIn(code) => self.log_in_after_check(*code, cx),
            Purpose::Before(next) => Ok(next),
            Purpose::LogOut => self.finish_logout(),
            Purpose::List => {
                self.say_marks(cx);
                Ok(Next::Nothing)
            }
            _ => Ok(Next::Nothing),
        }
    }

    /// Goes on with a login, now that it is known whether the present one is over.
    fn log_in_after_check(&mut self, code: CodeHash, cx: &mut Context) -> Result<Next, Refusal> {
        match &self.owner {
            Owner::Student(student) if student.login.code == code => Ok(Next::TakeOverAgain),
            Owner::Student(student) => Err(Refusal::LoggedIn(student.identity.login.clone())),
            Owner::Staff(member) => Err(Refusal::LoggedIn(member.name.as_str().into())),
            Owner::Guest { .. } | Owner::LoginOver(_) => {
                self.send_login(code, Purpose::LogIn, cx);
                Ok(Next::Nothing)
            }
        }
    }

    fn finish_login(&mut self, reply: StoreReply, cx: &mut Context) -> Result<Next, Refusal> {
        match reply {
            StoreReply::Student(record) => {
                self.log_student_in(*record, cx);
                Ok(Next::TakeOver)
            }
            StoreReply::Staff(_) if self.is_framed => Err(Refusal::StaffInFrame),
            StoreReply::Staff(member) => {
                cx.say(AccountEvent::LoggedIn(member.name.clone()));
                self.owner = Owner::Staff(member);
                cx.is_teacher = true;
                Ok(Next::Nothing)
            }
            StoreReply::SomebodyElse => {
                let login = self.owner_of_work().map(|student| student.login.clone());
                Err(Refusal::NotTheirCode(login.unwrap_or_default()))
            }
            StoreReply::Failed(fault) => Err(Refusal::CannotLogIn(fault)),
            StoreReply::NoDatabase | StoreReply::OnlyStaff | StoreReply::HasRoster => {
                Err(Refusal::NoRoster)
            }
            StoreReply::NoSuchCode | StoreReply::LoginOver { .. } => {
                Err(Refusal::WrongCode(self.count_wrong_code(cx)))
            }
            StoreReply::UsedLink => Err(Refusal::UsedLink),
        }
    }

    fn log_student_in(&mut self, record: StudentRecord, cx: &mut Context) {
        cx.say(AccountEvent::LoggedIn(record.student.login().into()));
        self.offer_guests_work(&record.work);
        if record.work.skill.is_some() {
            self.unsaved.own.skill = None;
        }
        self.owner = Owner::Student(Box::new(LoggedIn {
            login: record.login.clone(),
            identity: identify(&record),
            on_record: record.work.clone(),
            card: record.card.clone(),
            program: None,
            other_tabs: OtherTabs::default(),
        }));
        self.apply_record(record, cx);
    }

    /// Takes the rights from staff who have been removed. While the database cannot be read, their
    /// rights last unless the staff is known to have changed.
    fn apply_staff_reply(&mut self, reply: &StoreReply, purpose: &Purpose, cx: &mut Context) {
        let keeps_rights = match reply {
            StoreReply::Staff(_) => true,
            StoreReply::Failed(_) => !matches!(purpose, Purpose::Update),
            _ => false,
        };
        if !keeps_rights {
            self.forget_owner();
            cx.is_teacher = false;
            cx.mention(Aside::CodeIsVoid);
        }
    }

    /// Brings the session up to date with what is on disk, and tells the student what has changed.
    fn apply_record(&mut self, record: StudentRecord, cx: &mut Context) {
        let Owner::Student(student) = &mut self.owner else {
            // Their login was over, and a restore has made their code work again.
            return self.log_student_in(record, cx);
        };
        student.login = record.login.clone();
        student.identity = identify(&record);
        student.program = record.program.clone();
        student.on_record = record.work.clone();
        let before = mem::replace(&mut student.card, record.card.clone());
        self.tell_changes_by_staff(&before, &record, cx);
        let on_disk: Vec<Mark> = record.work.marks.keys().copied().collect();
        self.drop_saved(&on_disk, cx);
        if let Some(fault) = record.fault {
            return self.report_unsaved(fault, cx);
        }
        self.unsaved.own.bookmarks.clear();
        self.unsaved.own.skill.take_if(|skill| Some(*skill) == record.work.skill);
        self.save(cx);
    }

    /// Tells the student of each mark that staff have given, changed or taken, or that a restore
    /// has lost.
    fn tell_changes_by_staff(
        &mut self,
        before: &ReportCard,
        record: &StudentRecord,
        cx: &mut Context,
    ) {
        for held in &record.card.marks {
            match before.held(held.mark) {
                None if held.source != Source::Student => {
                    let has_details = held.has_details(record.card.due());
                    cx.mention(Aside::Awarded { mark: held.mark, has_details });
                }
                None if record.card.requires(held.mark) && held.is_late(record.card.due()) => {
                    cx.mention(Aside::Late(held.mark));
                }
                Some(earlier) if earlier != held => cx.mention(Aside::MarkChanged(held.mark)),
                _ => {}
            }
        }
        for &mark in &record.revoked {
            let was_refused =
                record.has_refused(mark) && self.unsaved.own.marks.remove(&mark).is_some();
            if was_refused || before.held(mark).is_some() {
                cx.mention(Aside::Revoked(mark));
            }
        }
        for &HeldMark { mark, .. } in &before.marks {
            if record.card.held(mark).is_none() && !record.revoked.contains(&mark) {
                cx.mention(Aside::NotInBackup(mark));
            }
        }
    }

    /// Says that these marks are saved, if they were waiting. Only storage's word counts for that.
    fn drop_saved(&mut self, on_disk: &[Mark], cx: &mut Context) {
        for (mark, _) in self.unsaved.own.marks.extract_if(.., |mark, _| on_disk.contains(mark)) {
            cx.say(AccountEvent::Saved(mark));
        }
    }

    /// Ends the login of a student whose code no longer works. Their unsaved work stays theirs.
    fn end_login(&mut self, saved: &[Mark], purpose: &Purpose, cx: &mut Context) {
        self.drop_saved(saved, cx);
        let is_news = self.student().is_some();
        self.owner = match mem::take(&mut self.owner) {
            Owner::Student(student) => Owner::LoginOver(student),
            other => other,
        };
        let has_failed_to_save = matches!(purpose, Purpose::Save) && self.has_work_to_save();
        if is_news || has_failed_to_save {
            self.say_login_is_over(cx);
        }
    }

    fn report_unsaved(&self, fault: StorageFault, cx: &mut Context) {
        if !self.unsaved.own.marks.is_empty() {
            cx.say(AccountEvent::NotSaved(fault));
        }
    }
}

fn identify(StudentRecord { login, student, .. }: &StudentRecord) -> Arc<Identity> {
    Arc::new(Identity {
        key: login.student,
        login: login.login.clone(),
        name: student.name.clone(),
        sections: student.sections.clone(),
    })
}
