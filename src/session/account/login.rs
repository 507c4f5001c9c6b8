//! Logging in: sending a code to storage, and acting on its reply.

use super::offer::OtherTabs;
use super::owner::LoggedIn;
use super::record::identity_in;
use super::{Account, Next, Owner, Purpose};
use crate::course::Work;
use crate::message::{AccountEvent, Aside, NextTry, Refusal};
use crate::records::{
    Changes, CodeHash, Sender, StorageFault, StoreReply, StoreRequest, StudentRecord,
};
use crate::session::context::Context;

/// How often a page's code is tried again after a restart, while the database is locked. Each try
/// waits for the lock, so this is about half a minute.
const TRIES_AFTER_RESTART: u8 = 20;

impl Account {
    /// Logs in with this code, unless somebody is logged in whose code still works.
    pub fn log_in(&mut self, code: CodeHash, cx: &mut Context) -> Result<(), Refusal> {
        cx.check_has_server()?;
        self.wrong_codes.check_may_try(cx.now)?;
        if self.code().is_some() {
            self.sync(Purpose::CheckBeforeLogIn(Box::new(code)), cx);
        } else {
            self.send_login(code, Purpose::LogIn, cx);
        }
        Ok(())
    }

    /// Logs a page's new session in with the code that it had before the server restarted.
    pub fn log_in_after_restart(&mut self, code: CodeHash, cx: &mut Context) {
        let purpose = Purpose::LogInAgain { code: code.into(), tries_left: TRIES_AFTER_RESTART };
        self.send_login(code, purpose, cx);
    }

    /// Counts a wrong code or key, and returns when the next may be tried.
    pub fn count_wrong_code(&mut self, cx: &mut Context) -> NextTry {
        cx.out.has_wrong_code = true;
        let may_close = cx.is_bot || !self.has_unsaved_marks();
        self.wrong_codes.count(may_close, cx.now)
    }

    /// Goes on with a login, once it is known whether the present one is over.
    pub(super) fn log_in_after_check(
        &mut self,
        code: CodeHash,
        cx: &mut Context,
    ) -> Result<Next, Refusal> {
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

    /// Tries a code, and sends the work that is to become its student's.
    fn send_login(&mut self, code: CodeHash, purpose: Purpose, cx: &mut Context) {
        let mut work = if self.must_ask_whose_marks() {
            Work::default()
        } else {
            self.unsaved.done_here.clone()
        };
        // A lesson that a guest has only opened is not where the student who logs in goes on.
        work.bookmarks.retain(|at| at.step > 0);
        // Nor does a guest's practice take the place of theirs.
        work.skill = None;

        // A session whose login is over takes only a code of the same student.
        let only = self.owner_of_work().map(|login| login.student);
        let changes = Changes { sender: Sender::Code { code, only }, work };
        self.send_request(StoreRequest::Save(changes.into()), purpose, cx);
    }

    /// Takes storage's reply to a code: logs its student or member of staff in, or refuses.
    pub(super) fn finish_login(
        &mut self,
        reply: StoreReply,
        cx: &mut Context,
    ) -> Result<Next, Refusal> {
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

    /// Takes storage's reply to the code that a page had before the server restarted.
    pub(super) fn finish_login_after_restart(
        &mut self,
        reply: StoreReply,
        code: Box<CodeHash>,
        tries_left: u8,
        cx: &mut Context,
    ) -> Result<Next, Refusal> {
        match reply {
            // Nobody has typed a wrong code: it was voided while the server was down.
            StoreReply::NoSuchCode => {
                cx.mention(Aside::CodeIsVoid);
                Ok(Next::Nothing)
            }
            // The page has no code to type again, so it waits for the lock.
            StoreReply::Failed(StorageFault::Locked) if tries_left > 0 => {
                let again = Purpose::LogInAgain { code: code.clone(), tries_left: tries_left - 1 };
                self.send_login(*code, again, cx);
                Ok(Next::Nothing)
            }
            reply => self.finish_login(reply, cx),
        }
    }

    /// Makes the session that of the student whose record this is.
    pub(super) fn log_student_in(&mut self, record: StudentRecord, cx: &mut Context) {
        cx.say(AccountEvent::LoggedIn(record.student.login().into()));
        self.offer_guests_work(&record.work);
        // Practice from before the login counts only for a student who has none on record.
        if record.work.skill.is_some() {
            self.unsaved.done_here.skill = None;
        }

        self.owner = Owner::Student(Box::new(LoggedIn {
            login: record.login.clone(),
            identity: identity_in(&record),
            on_record: record.work.clone(),
            card: record.card.clone(),
            program: None,
            other_tabs: OtherTabs::default(),
        }));
        self.apply_record(record, cx);
    }
}
