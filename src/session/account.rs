//! Logging in and out, and getting marks onto the disk.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::Instant;

use super::context::Context;
use crate::course::{Bookmark, Mark};
use crate::lobby::Identity;
use crate::message::{AccountEvent, Refusal};
use crate::records::{Changes, CodeHash, Record, Reply, StorageFault, StoreRequest, Student};

const MAX_WRONG_CODES: u8 = 5;

#[derive(Default)]
pub struct Account {
    student: Option<Box<LoggedIn>>,
    /// Each with when it was earned, until it is saved.
    marks: BTreeMap<Mark, Option<Instant>>,
    bookmark: Option<Bookmark>,
    is_bookmark_unsaved: bool,
    wrong_codes: u8,
    /// The last `logout` was refused, because it would have lost marks.
    was_warned: bool,
    purpose: Purpose,
}

/// Who is logged in. Only the code finds them; the rest is for showing.
struct LoggedIn {
    code: CodeHash,
    identity: Arc<Identity>,
}

impl LoggedIn {
    fn new(code: CodeHash, student: &Student) -> Self {
        let (name, section) = (student.name.clone(), student.section.clone());
        let identity = Identity { code_hash: code.0, login: student.login().into(), name, section };
        Self { code, identity: Arc::new(identity) }
    }
}

/// Why storage was last asked.
#[derive(Default)]
enum Purpose {
    #[default]
    WarnGuest,
    /// To log in with this code. Any present login is checked first, as it may be over.
    LogIn(Box<CodeHash>),
    Save,
    List,
    LogOut,
    Arena,
}

/// What the rest of the session has to do about a change in the account.
#[derive(PartialEq, Eq)]
pub enum AccountChange {
    None,
    LoggedOut,
    CheckedForArena,
}

impl Account {
    pub fn login(&self) -> Option<&Arc<str>> {
        self.identity().map(|identity| &identity.login)
    }

    pub fn identity(&self) -> Option<&Arc<Identity>> {
        self.student.as_ref().map(|student| &student.identity)
    }

    pub fn code(&self) -> Option<CodeHash> {
        self.student.as_ref().map(|student| student.code)
    }

    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains_key(&mark)
    }

    pub fn earned(&self) -> impl Iterator<Item = Mark> {
        self.marks.keys().copied()
    }

    /// The marks that are saved, and those that are not.
    pub fn marks(&self) -> (Vec<Mark>, Vec<Mark>) {
        self.marks.keys().partition(|mark| self.marks[mark].is_none())
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.bookmark
    }

    pub fn is_locked_out(&self) -> bool {
        self.wrong_codes >= MAX_WRONG_CODES
    }

    pub fn count_wrong_code(&mut self) {
        self.wrong_codes += 1;
    }

    pub fn log_in(&mut self, code: CodeHash, cx: &mut Context) -> Result<(), Refusal> {
        cx.member()?;
        self.ask(self.code().unwrap_or(code), Purpose::LogIn(Box::new(code)), cx);
        Ok(())
    }

    pub fn log_out(&mut self, cx: &mut Context) -> Result<AccountChange, Refusal> {
        match self.code() {
            Some(code) if self.has_unsaved_marks() || self.is_bookmark_unsaved => {
                self.ask(code, Purpose::LogOut, cx);
                Ok(AccountChange::None)
            }
            None if self.marks.is_empty() && !cx.is_teacher => Err(Refusal::NotLoggedIn),
            _ => self.finish_logout(),
        }
    }

    pub fn check_for_arena(&mut self, cx: &mut Context) -> Result<AccountChange, Refusal> {
        self.ask(self.code().ok_or(Refusal::NotLoggedIn)?, Purpose::Arena, cx);
        Ok(AccountChange::None)
    }

    pub fn list_marks(&mut self, cx: &mut Context) {
        match self.code() {
            Some(code) => self.ask(code, Purpose::List, cx),
            None => self.say_marks(cx),
        }
    }

    pub fn earn(&mut self, mark: Mark, cx: &mut Context) {
        self.marks.entry(mark).or_default().get_or_insert(cx.now);
        self.was_warned = false;
        if self.bookmark.take_if(|at| mark == Mark::Lesson(at.lesson)).is_some() {
            self.is_bookmark_unsaved = true;
        }
        self.warn_guest(cx);
        self.save(cx);
    }

    pub fn set_bookmark(&mut self, at: Bookmark, cx: &mut Context) {
        if self.bookmark.replace(at) != Some(at) {
            self.is_bookmark_unsaved = true;
            self.save(cx);
        }
    }

    /// Stores what is not yet saved, if anything.
    pub fn save(&mut self, cx: &mut Context) {
        if let Some(code) =
            self.code().filter(|_| self.has_unsaved_marks() || self.is_bookmark_unsaved)
        {
            self.ask(code, Purpose::Save, cx);
        }
    }

    /// On a server with a roster, a guest should know before doing the work, and again after it.
    pub fn warn_guest(&mut self, cx: &mut Context) {
        if self.student.is_none() && cx.member.is_some() {
            (self.purpose, cx.out.request) = (Purpose::WarnGuest, Some(StoreRequest::HasRoster));
        }
    }

    fn ask(&mut self, code: CodeHash, purpose: Purpose, cx: &mut Context) {
        let unsaved =
            self.marks.iter().filter_map(|(&mark, &earned)| Some((mark, cx.now - earned?)));
        // A guest's first steps must not replace the bookmark of the student who then logs in.
        let is_login = self.student.is_none();
        let bookmark = (self.is_bookmark_unsaved && !is_login).then_some(self.bookmark);
        let changes = Changes { code, is_login, marks: unsaved.collect(), bookmark };
        (self.purpose, cx.out.request) = (purpose, Some(StoreRequest::Save(Box::new(changes))));
    }

    /// Takes storage's reply to the last request.
    pub fn receive(&mut self, reply: Reply, cx: &mut Context) -> Result<AccountChange, Refusal> {
        let purpose = mem::take(&mut self.purpose);
        match (&purpose, self.code(), reply) {
            (Purpose::WarnGuest, _, Reply::NoRoster) => {}
            (Purpose::WarnGuest, ..) => cx.say(AccountEvent::GuestWarning),
            (Purpose::LogIn(code), None, reply) => {
                return self.finish_login(**code, reply, cx).map(|()| AccountChange::None);
            }
            (Purpose::List, _, Reply::NoRoster) => return Err(Refusal::OffRoster),
            (_, _, Reply::Student(record)) => self.settle(*record, cx),
            (_, _, Reply::NoSuchStudent) => self.end_void_login(cx),
            (_, _, Reply::Failed(fault)) => self.report_unsaved(fault, cx),
            (_, _, Reply::NoRoster | Reply::HasRoster) => {
                self.report_unsaved(StorageFault::Unreadable, cx)
            }
        }
        match (purpose, &self.student) {
            (purpose, _) if cx.out.request.is_some() => self.purpose = purpose,
            (Purpose::LogIn(_), Some(student)) => {
                return Err(Refusal::LoggedIn(student.identity.login.clone()));
            }
            (Purpose::LogIn(code), None) => self.log_in(*code, cx)?,
            (Purpose::List, _) => self.say_marks(cx),
            (Purpose::Arena, _) => return Ok(AccountChange::CheckedForArena),
            (Purpose::LogOut, _) => return self.finish_logout(),
            (Purpose::Save | Purpose::WarnGuest, _) => {}
        }
        Ok(AccountChange::None)
    }

    fn finish_login(
        &mut self,
        code: CodeHash,
        reply: Reply,
        cx: &mut Context,
    ) -> Result<(), Refusal> {
        let record = match reply {
            Reply::Student(record) => *record,
            Reply::Failed(fault) => return Err(Refusal::CannotLogIn(fault)),
            Reply::NoRoster | Reply::HasRoster => return Err(Refusal::NoRoster),
            Reply::NoSuchStudent => {
                self.count_wrong_code();
                return Err(Refusal::WrongCode);
            }
        };
        cx.say(AccountEvent::LoggedIn(record.student.login().into()));
        self.student = Some(Box::new(LoggedIn::new(code, &record.student)));
        let (stored, own) = (record.bookmark, self.bookmark.filter(|at| at.step > 0));
        self.settle(record, cx);
        // The later of two places in one lesson counts. Otherwise it is the one reached just now.
        let is_further =
            |at: &Bookmark| own.is_none_or(|own| own.lesson == at.lesson && own.step < at.step);
        self.bookmark = stored.filter(is_further).or(own);
        self.is_bookmark_unsaved = self.bookmark != stored;
        if self.is_bookmark_unsaved {
            self.save(cx);
        }
        Ok(())
    }

    /// Only a mark that storage lists as on disk is called saved.
    fn settle(&mut self, record: Record, cx: &mut Context) {
        if let Some(student) = &mut self.student {
            **student = LoggedIn::new(student.code, &record.student);
        }
        // A restored backup may lack marks that were saved.
        for (_, earned) in self.marks.iter_mut().filter(|(mark, _)| !record.marks.contains(mark)) {
            earned.get_or_insert(cx.now);
        }
        for mark in record.marks {
            if let Some(Some(_)) = self.marks.insert(mark, None) {
                cx.say(AccountEvent::Saved(mark));
            }
        }
        match record.fault {
            Some(fault) => self.report_unsaved(fault, cx),
            None => {
                self.is_bookmark_unsaved = false;
                self.save(cx);
            }
        }
    }

    /// What was on record is that student's. What was not waits for the next login.
    fn end_void_login(&mut self, cx: &mut Context) {
        self.student = None;
        self.marks.retain(|_, earned| earned.is_some());
        cx.say(AccountEvent::LoginOver { has_unsaved: self.has_unsaved_marks() });
    }

    /// Marks are given up only by asking twice.
    fn finish_logout(&mut self) -> Result<AccountChange, Refusal> {
        if self.has_unsaved_marks() && !mem::replace(&mut self.was_warned, true) {
            return Err(Refusal::UnsavedMarks);
        }
        *self = Self { wrong_codes: self.wrong_codes, ..Self::default() };
        Ok(AccountChange::LoggedOut)
    }

    fn has_unsaved_marks(&self) -> bool {
        self.marks.values().any(Option::is_some)
    }

    fn report_unsaved(&self, fault: StorageFault, cx: &mut Context) {
        if self.has_unsaved_marks() {
            cx.say(AccountEvent::NotSaved(fault));
        }
    }

    fn say_marks(&self, cx: &mut Context) {
        let (saved, unsaved) = self.marks();
        cx.say(AccountEvent::Marks { saved, unsaved, login: self.login().cloned() });
    }
}
