//! Logging in and out, and getting marks and bookmarks onto the disk.

use std::mem;
use std::sync::Arc;

use super::context::Context;
use super::wrong_codes::WrongCodes;
use crate::course::{Bookmark, Mark, Unsaved, Work};
use crate::game::Setup;
use crate::lobby::Identity;
use crate::message::{AccountEvent, Aside, NextTry, Refusal, TeacherCommand};
use crate::records::{
    Changes, CodeHash, StaffMember, StorageFault, StoreReply, StoreRequest, Student, StudentRecord,
};

#[derive(Default)]
pub struct Account {
    owner: Owner,
    pub unsaved: Unsaved,
    pub wrong_codes: WrongCodes,
    /// As storage last said.
    pub has_roster: bool,
    /// The same for a database, which may have only staff.
    pub has_database: bool,
    pub is_framed: bool,
    /// The last `logout` was refused, because marks were not saved.
    was_warned: bool,
    purpose: Purpose,
}

enum Owner {
    Guest {
        /// What their browser remembers. Anybody can edit that, so its marks are only ever shown.
        remembered: Option<Box<Work>>,
        /// A new tab has gone on as this guest, so whoever logs in may be somebody else.
        is_inherited: bool,
    },
    Student(Box<LoggedIn>),
    /// What they do themselves is never saved.
    Staff(Box<StaffMember>),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Guest { remembered: None, is_inherited: false }
    }
}

struct LoggedIn {
    /// Only this finds them; the identity is for showing.
    code: CodeHash,
    identity: Arc<Identity>,
    on_record: Work,
}

/// Why storage was last asked.
#[derive(Default)]
enum Purpose {
    #[default]
    WarnGuest,
    FindRoster,
    /// To log in with this code. Any present login is checked first, as it may be over.
    LogIn(Box<CodeHash>),
    Save,
    /// Staff have changed something.
    Update,
    List,
    LogOut,
    Before(Next),
}

/// What the rest of the session has to do once the account is up to date.
pub enum Next {
    Nothing,
    TakeOver,
    /// The student has given their code again. That is refused, unless it takes something over.
    TakeOverAgain,
    LeaveToNextStudent,
    JoinArena,
    ContinueLesson(Option<usize>),
    Practise(Option<Box<Setup>>),
    Teach(Box<TeacherCommand>),
    Watch(Box<str>),
}

impl Account {
    fn student(&self) -> Option<&LoggedIn> {
        if let Owner::Student(student) = &self.owner { Some(student) } else { None }
    }

    pub fn staff(&self) -> Option<&StaffMember> {
        if let Owner::Staff(member) = &self.owner { Some(member) } else { None }
    }

    /// Of whoever is logged in.
    pub fn code(&self) -> Option<CodeHash> {
        self.student().map(|student| student.code).or(self.staff().map(|member| member.code))
    }

    pub fn identity(&self) -> Option<&Arc<Identity>> {
        self.student().map(|student| &student.identity)
    }

    pub fn login(&self) -> Option<&Arc<str>> {
        self.identity().map(|identity| &identity.login)
    }

    /// The marks that are saved, and those that are not.
    pub fn marks(&self) -> (Vec<Mark>, Vec<Mark>) {
        let on_record = self.student().into_iter().flat_map(|it| it.on_record.marks.keys());
        let saved = on_record.filter(|mark| !self.unsaved.own.marks.contains_key(mark));
        (saved.copied().collect(), self.unsaved.own.marks.keys().copied().collect())
    }

    /// All that the player is known to have done, which says where their lessons go on.
    pub fn work(&self) -> Work {
        let mut work = match &self.owner {
            Owner::Guest { remembered, .. } => remembered.as_deref().cloned().unwrap_or_default(),
            Owner::Student(student) => student.on_record.clone(),
            Owner::Staff(_) => Work::default(),
        };
        work.add(&self.unsaved.own);
        work
    }

    pub fn remember(&mut self, work: &Work) {
        if let Owner::Guest { remembered, .. } = &mut self.owner {
            remembered.get_or_insert_default().add(work);
        }
    }

    pub fn inherit(&mut self) {
        if let Owner::Guest { is_inherited, .. } = &mut self.owner {
            *is_inherited = true;
        }
    }

    pub fn adopt(&mut self, is_theirs: bool, cx: &mut Context) {
        let offered = mem::take(&mut self.unsaved.offered);
        if is_theirs {
            self.add(&offered, cx);
        }
    }

    pub fn count_wrong_code(&mut self, cx: &mut Context) -> NextTry {
        cx.out.has_wrong_code = true;
        self.wrong_codes.count(cx.is_bot || self.unsaved.own.marks.is_empty(), cx.now)
    }

    pub fn log_in(&mut self, code: CodeHash, cx: &mut Context) -> Result<(), Refusal> {
        cx.member()?;
        self.wrong_codes.check_may_try(cx.now)?;
        self.ask(self.code().unwrap_or(code), Purpose::LogIn(Box::new(code)), cx);
        Ok(())
    }

    pub fn log_out(&mut self, cx: &mut Context) -> Result<Next, Refusal> {
        let is_named = !cx.is_bot && cx.member().is_ok_and(|member| member.name().is_chosen());
        match self.student() {
            Some(student) if !self.unsaved.own.is_empty() => {
                self.ask(student.code, Purpose::LogOut, cx);
                Ok(Next::Nothing)
            }
            None if self.work().is_empty() && !cx.is_teacher && !is_named => {
                Err(Refusal::NotLoggedIn)
            }
            _ => self.finish_logout(),
        }
    }

    /// Reads the record of whoever is logged in again, before the next thing. A guest has none.
    pub fn refresh(&mut self, next: Next, cx: &mut Context) -> Next {
        let Some(code) = self.code() else { return next };
        self.ask(code, Purpose::Before(next), cx);
        Next::Nothing
    }

    /// A student's bot is told nothing unasked, so it learns of a change when it next saves.
    pub fn update(&mut self, cx: &mut Context) {
        if let Some(code) = self.code().filter(|_| !cx.is_bot || self.staff().is_some()) {
            self.ask(code, Purpose::Update, cx);
        }
    }

    pub fn list_marks(&mut self, cx: &mut Context) {
        match self.student() {
            Some(student) => self.ask(student.code, Purpose::List, cx),
            None => self.say_marks(cx),
        }
    }

    pub fn earn(&mut self, mark: Mark, cx: &mut Context) {
        cx.out.earned = Some(mark);
        self.was_warned = false;
        self.warn_guest(cx);
        self.unsaved.own.earn(mark, cx.date);
        self.save(cx);
    }

    pub fn set_bookmark(&mut self, at: Bookmark, cx: &mut Context) {
        self.add(&Work { bookmarks: vec![at], ..Work::default() }, cx);
    }

    pub fn add(&mut self, work: &Work, cx: &mut Context) {
        self.unsaved.own.add(work);
        self.save(cx);
    }

    /// Stores what is not yet saved, if anything.
    pub fn save(&mut self, cx: &mut Context) {
        if let Some(student) = self.student().filter(|_| !self.unsaved.own.is_empty()) {
            self.ask(student.code, Purpose::Save, cx);
        }
    }

    /// On a server with a roster, a guest should know before doing the work, and again after it.
    pub fn warn_guest(&mut self, cx: &mut Context) {
        if self.code().is_none() && cx.member.is_some() {
            (self.purpose, cx.out.request) = (Purpose::WarnGuest, Some(StoreRequest::HasRoster));
        }
    }

    pub fn ask_for_roster(&mut self, cx: &mut Context) {
        (self.purpose, cx.out.request) = (Purpose::FindRoster, Some(StoreRequest::HasRoster));
    }

    fn ask(&mut self, code: CodeHash, purpose: Purpose, cx: &mut Context) {
        let mut work =
            if self.must_ask_whose() { Work::default() } else { self.unsaved.own.clone() };
        // A lesson that a guest has only opened is not where the student who logs in goes on.
        work.bookmarks.retain(|at| at.step > 0 || self.student().is_some());
        // Nor does a guest's practice take the place of theirs.
        work.skill = work.skill.filter(|_| self.student().is_some());
        let changes = Changes { code, login: self.login().cloned(), work };
        (self.purpose, cx.out.request) = (purpose, Some(StoreRequest::Save(Box::new(changes))));
    }

    fn must_ask_whose(&self) -> bool {
        matches!(self.owner, Owner::Guest { is_inherited: true, .. })
            && !self.unsaved.own.marks.is_empty()
    }

    /// Takes storage's reply to the last request.
    pub fn receive(&mut self, reply: StoreReply, cx: &mut Context) -> Result<Next, Refusal> {
        let purpose = mem::take(&mut self.purpose);
        self.has_database = !matches!(reply, StoreReply::NoDatabase);
        self.has_roster = self.has_database && !matches!(reply, StoreReply::OnlyStaff);
        match (&purpose, &self.owner, reply) {
            (Purpose::FindRoster | Purpose::WarnGuest, ..) if !self.has_roster => {}
            (Purpose::FindRoster, ..) => {}
            (Purpose::WarnGuest, ..) => cx.say(AccountEvent::GuestWarning),
            (Purpose::LogIn(code), Owner::Guest { .. }, reply) => {
                return self.finish_login(**code, reply, cx);
            }
            (_, Owner::Staff(_), StoreReply::Staff(_)) => {}
            // While the database cannot be read, rights last unless the staff has changed.
            (Purpose::Before(_) | Purpose::LogIn(_), Owner::Staff(_), StoreReply::Failed(_)) => {}
            (_, Owner::Staff(_), _) => {
                (self.owner, cx.is_teacher) = (Owner::default(), false);
                cx.mention(Aside::NoLongerStaff);
            }
            (Purpose::List, _, StoreReply::NoDatabase) => return Err(Refusal::OffRoster),
            (_, _, StoreReply::Student(record)) => self.settle(*record, cx),
            (_, _, StoreReply::NoSuchCode) => self.end_void_login(cx),
            (_, _, StoreReply::Failed(fault)) => self.report_unsaved(fault, cx),
            _ => self.report_unsaved(StorageFault::Unreadable, cx),
        }
        match (purpose, self.student()) {
            (purpose, _) if cx.out.request.is_some() => self.purpose = purpose,
            (Purpose::LogIn(code), Some(student)) if *code == student.code => {
                return Ok(Next::TakeOverAgain);
            }
            (Purpose::LogIn(_), Some(student)) => {
                return Err(Refusal::LoggedIn(student.identity.login.clone()));
            }
            (Purpose::LogIn(_), None) if let Some(member) = self.staff() => {
                return Err(Refusal::LoggedIn(member.name.as_str().into()));
            }
            (Purpose::LogIn(code), None) => self.log_in(*code, cx)?,
            (Purpose::List, _) => self.say_marks(cx),
            (Purpose::Before(next), _) => return Ok(next),
            (Purpose::LogOut, _) => return self.finish_logout(),
            (Purpose::Save | Purpose::Update | Purpose::WarnGuest | Purpose::FindRoster, _) => {}
        }
        Ok(Next::Nothing)
    }

    fn finish_login(
        &mut self,
        code: CodeHash,
        reply: StoreReply,
        cx: &mut Context,
    ) -> Result<Next, Refusal> {
        let record = match reply {
            StoreReply::Student(record) => *record,
            StoreReply::Staff(_) if self.is_framed => return Err(Refusal::StaffInFrame),
            StoreReply::Staff(member) => {
                cx.say(AccountEvent::LoggedIn(member.name.clone()));
                (self.owner, cx.is_teacher) = (Owner::Staff(member), true);
                return Ok(Next::Nothing);
            }
            StoreReply::Failed(fault) => return Err(Refusal::CannotLogIn(fault)),
            StoreReply::NoDatabase | StoreReply::OnlyStaff | StoreReply::HasRoster => {
                return Err(Refusal::NoRoster);
            }
            StoreReply::NoSuchCode => return Err(Refusal::WrongCode(self.count_wrong_code(cx))),
            StoreReply::UsedLink => return Err(Refusal::UsedLink),
        };
        cx.say(AccountEvent::LoggedIn(record.student.login().into()));
        // Places that the browser remembers can do no harm, so they are offered. Its marks are not.
        let mut offered = Work { bookmarks: self.work().unfinished().collect(), ..Work::default() };
        offered.bookmarks.retain(|at| at.step > 0);
        match self.must_ask_whose() {
            true => offered.add(&mem::take(&mut self.unsaved.own)),
            false => offered.subtract(&self.unsaved.own),
        }
        offered.subtract(&record.work);
        self.unsaved.offered = Work { skill: None, ..offered };
        self.unsaved.own.skill.take_if(|_| record.work.skill.is_some());
        let (identity, on_record) = (identify(code, &record.student), record.work.clone());
        self.owner = Owner::Student(Box::new(LoggedIn { code, identity, on_record }));
        self.settle(record, cx);
        Ok(Next::TakeOver)
    }

    /// Only a mark that storage lists as on disk is called saved.
    fn settle(&mut self, record: StudentRecord, cx: &mut Context) {
        let Owner::Student(student) = &mut self.owner else { return };
        student.identity = identify(student.code, &record.student);
        let known = mem::replace(&mut student.on_record, record.work.clone()).marks;
        let is_on_disk = |mark: &Mark| record.work.marks.contains_key(mark);
        for &mark in record.awarded.iter().filter(|mark| !known.contains_key(mark)) {
            cx.mention(Aside::Awarded(mark));
        }
        let mut revoked = record.revoked.clone();
        revoked.retain(|&mark| {
            let was_refused =
                record.has_refused(mark) && self.unsaved.own.marks.remove(&mark).is_some();
            was_refused || known.contains_key(&mark)
        });
        revoked.into_iter().for_each(|mark| cx.mention(Aside::Revoked(mark)));
        // A restored backup may lack marks that were saved.
        let is_lost = |mark: &Mark| !is_on_disk(mark) && !record.revoked.contains(mark);
        self.unsaved.own.marks.extend(known.into_iter().filter(|(mark, _)| is_lost(mark)));
        for (mark, _) in self.unsaved.own.marks.extract_if(.., |mark, _| is_on_disk(mark)) {
            cx.say(AccountEvent::Saved(mark));
        }
        match record.fault {
            Some(fault) => self.report_unsaved(fault, cx),
            None => {
                self.unsaved.own.bookmarks.clear();
                self.unsaved.own.skill.take_if(|skill| Some(*skill) == record.work.skill);
                self.save(cx);
            }
        }
    }

    /// What was on record is that student's. What was not waits for the next login.
    fn end_void_login(&mut self, cx: &mut Context) {
        self.owner = Owner::default();
        cx.say(AccountEvent::LoginOver { has_unsaved: !self.unsaved.own.marks.is_empty() });
    }

    /// Marks that are not saved are left behind only by asking twice.
    fn finish_logout(&mut self) -> Result<Next, Refusal> {
        let Unsaved { own, offered } = &self.unsaved;
        if own.marks.len() + offered.marks.len() > 0 && !mem::replace(&mut self.was_warned, true) {
            let are_lost = self.student().is_none() || own.marks.is_empty();
            return Err(Refusal::UnsavedMarks { are_lost });
        }
        (self.owner, self.unsaved, self.was_warned) = Default::default();
        Ok(Next::LeaveToNextStudent)
    }

    fn report_unsaved(&self, fault: StorageFault, cx: &mut Context) {
        if !self.unsaved.own.marks.is_empty() {
            cx.say(AccountEvent::NotSaved(fault));
        }
    }

    fn say_marks(&self, cx: &mut Context) {
        if let Some(member) = self.staff() {
            return cx.say(AccountEvent::IsStaff(member.name.clone()));
        }
        let (saved, unsaved) = self.marks();
        cx.say(AccountEvent::Marks { saved, unsaved, login: self.login().cloned() });
    }
}

fn identify(code: CodeHash, student: &Student) -> Arc<Identity> {
    let (name, section) = (student.name.clone(), student.section.clone());
    Arc::new(Identity { code_hash: code.0, login: student.login().into(), name, section })
}
