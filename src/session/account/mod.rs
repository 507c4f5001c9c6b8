//! Logging in and out, and getting marks and bookmarks onto the disk.
//!
//! This file has what a session asks of storage, and `replies.rs` what it does with the answers.

mod offer;
mod replies;

use std::mem;
use std::sync::Arc;

use self::offer::OtherTabs;
use super::context::Context;
use super::wrong_codes::WrongCodes;
use crate::course::{Bookmark, Mark, Unsaved, Work};
use crate::game::Setup;
use crate::lobby::Identity;
use crate::message::{AccountEvent, NextTry, Refusal, TeacherCommand};
use crate::records::{
    Changes, CodeHash, ProgramResult, ReportCard, Sender, StaffMember, StoreRequest, StudentLogin,
};

/// How often a page is tried again after a restart, while the database is locked. Each try waits for
/// the lock, so this is about half a minute.
const TRIES_AFTER_RESTART: u8 = 20;

/// Whose a session is, and what it has done that is not yet on disk.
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
    /// A student whose code has stopped working. The session stays theirs until it logs out, so
    /// what it earns can be saved only by a new login of theirs.
    LoginOver(Box<LoggedIn>),
    /// What they do themselves is never saved.
    Staff(Box<StaffMember>),
}

impl Default for Owner {
    fn default() -> Self {
        Self::Guest { remembered: None, is_inherited: false }
    }
}

struct LoggedIn {
    /// Only this finds them in the records. The identity is for showing.
    login: StudentLogin,
    identity: Arc<Identity>,
    /// It is only for showing too. Nothing that was read is ever written back.
    on_record: Work,
    card: Arc<ReportCard>,
    program: Option<Arc<ProgramResult>>,
    other_tabs: OtherTabs,
}

/// Why storage was last asked.
#[derive(Default)]
enum Purpose {
    #[default]
    WarnGuest,
    FindRoster,
    /// To see whether the present login is over, before this code is tried.
    CheckBeforeLogIn(Box<CodeHash>),
    LogIn,
    /// To log a page in as it was before the server restarted.
    LogInAgain {
        code: Box<CodeHash>,
        tries_left: u8,
    },
    Save,
    /// The record has changed behind the session's back.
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

    /// Returns the member of staff who is logged in.
    pub fn staff(&self) -> Option<&StaffMember> {
        if let Owner::Staff(member) = &self.owner { Some(member) } else { None }
    }

    /// Returns the code of whoever is logged in.
    pub fn code(&self) -> Option<CodeHash> {
        self.student().map(|student| student.login.code).or(self.staff().map(|member| member.code))
    }

    /// Returns who the student is, while they are logged in.
    pub fn identity(&self) -> Option<&Arc<Identity>> {
        self.student().map(|student| &student.identity)
    }

    /// Returns the student whose login is over, and who has not logged out.
    pub fn former_student(&self) -> Option<&Arc<Identity>> {
        if let Owner::LoginOver(student) = &self.owner { Some(&student.identity) } else { None }
    }

    /// Returns the login of the student who is logged in.
    pub fn login(&self) -> Option<&Arc<str>> {
        self.identity().map(|identity| &identity.login)
    }

    /// Returns the student to whom this session's work belongs, even if their login is over.
    pub fn owner_of_work(&self) -> Option<&StudentLogin> {
        match &self.owner {
            Owner::Student(student) | Owner::LoginOver(student) => Some(&student.login),
            Owner::Guest { .. } | Owner::Staff(_) => None,
        }
    }

    /// Returns the latest result of the student's own check of their program.
    pub fn program_result(&self) -> Option<&Arc<ProgramResult>> {
        self.student()?.program.as_ref()
    }

    /// Returns what explains the student's grade.
    pub fn report_card(&self) -> Option<&Arc<ReportCard>> {
        Some(&self.student()?.card)
    }

    /// Whether nobody has logged in since the start, or since the last logout.
    pub fn is_guest(&self) -> bool {
        matches!(self.owner, Owner::Guest { .. })
    }

    /// Returns the marks that are saved, and those that are not.
    pub fn marks(&self) -> (Vec<Mark>, Vec<Mark>) {
        let on_record = self.student().into_iter().flat_map(|it| it.on_record.marks.keys());
        let saved = on_record.filter(|mark| !self.unsaved.own.marks.contains_key(mark));
        (saved.copied().collect(), self.unsaved.own.marks.keys().copied().collect())
    }

    /// Returns all that the player is known to have done, which says where their lessons go on.
    pub fn work(&self) -> Work {
        let mut work = match &self.owner {
            Owner::Guest { remembered, .. } => remembered.as_deref().cloned().unwrap_or_default(),
            Owner::Student(student) => student.on_record.clone(),
            Owner::LoginOver(_) | Owner::Staff(_) => Work::default(),
        };
        work.add(&self.unsaved.own);
        work
    }

    /// Takes what a guest's browser remembers of earlier visits.
    pub fn remember(&mut self, work: &Work) {
        if let Owner::Guest { remembered, .. } = &mut self.owner {
            remembered.get_or_insert_default().add(work);
        }
    }

    /// Counts a wrong code or key, and returns when the next may be tried.
    pub fn count_wrong_code(&mut self, cx: &mut Context) -> NextTry {
        cx.out.has_wrong_code = true;
        self.wrong_codes.count(cx.is_bot || self.unsaved.own.marks.is_empty(), cx.now)
    }

    /// Logs in with this code, unless somebody is logged in whose code still works.
    pub fn log_in(&mut self, code: CodeHash, cx: &mut Context) -> Result<(), Refusal> {
        cx.member()?;
        self.wrong_codes.check_may_try(cx.now)?;
        if self.code().is_some() {
            self.sync(Purpose::CheckBeforeLogIn(Box::new(code)), cx);
        } else {
            self.send_login(code, Purpose::LogIn, cx);
        }
        Ok(())
    }

    /// Logs a page's new session in with the code that it had before the server restarted.
    pub fn log_in_again(&mut self, code: CodeHash, cx: &mut Context) {
        let purpose = Purpose::LogInAgain { code: code.into(), tries_left: TRIES_AFTER_RESTART };
        self.send_login(code, purpose, cx);
    }

    /// Leaves the session to the next person, once a student's work has had one more try.
    pub fn log_out(&mut self, cx: &mut Context) -> Result<Next, Refusal> {
        if self.has_work_to_save() {
            self.sync(Purpose::LogOut, cx);
            return Ok(Next::Nothing);
        }
        let is_named = !cx.is_bot && cx.member().is_ok_and(|member| member.name().is_chosen());
        if self.is_guest() && self.work().is_empty() && !cx.is_teacher && !is_named {
            return Err(Refusal::NotLoggedIn);
        }
        self.finish_logout()
    }

    /// Reads the record of whoever is logged in again, before the next thing. A guest has none.
    pub fn refresh(&mut self, next: Next, cx: &mut Context) -> Next {
        if self.code().is_none() {
            return next;
        }
        self.sync(Purpose::Before(next), cx);
        Next::Nothing
    }

    /// Reads a record that has changed. A student's bot is told nothing unasked, so it learns of
    /// the change when it next saves.
    pub fn update(&mut self, cx: &mut Context) {
        if !cx.is_bot || self.staff().is_some() {
            self.sync(Purpose::Update, cx);
        }
    }

    /// Lists the player's marks, after one more try at saving a student's.
    pub fn list_marks(&mut self, cx: &mut Context) {
        if self.owner_of_work().is_some() {
            self.sync(Purpose::List, cx);
        } else {
            self.say_marks(cx);
        }
    }

    /// Records a mark that the player has just earned, and saves it if they are a student.
    pub fn earn(&mut self, mark: Mark, cx: &mut Context) {
        cx.out.earned = Some(mark);
        self.was_warned = false;
        self.unsaved.own.earn(mark, cx.date);
        if self.is_guest() {
            self.warn_unless_saving(cx);
        }
        self.save(cx);
    }

    /// Records the player's place in a lesson.
    pub fn set_bookmark(&mut self, at: Bookmark, cx: &mut Context) {
        self.add(&Work { bookmarks: vec![at], ..Work::default() }, cx);
    }

    /// Adds to the player's work, and saves that if they are logged in.
    pub fn add(&mut self, work: &Work, cx: &mut Context) {
        self.unsaved.own.add(work);
        if self.student().is_some() {
            self.save(cx);
        }
    }

    /// Stores what is not yet saved, if anything.
    pub fn save(&mut self, cx: &mut Context) {
        if self.has_work_to_save() {
            self.sync(Purpose::Save, cx);
        }
    }

    /// Tells a player who is not logged in that their work is not being saved. On a server with a
    /// roster, they should know that before they do the work, and again after it.
    pub fn warn_unless_saving(&mut self, cx: &mut Context) {
        if self.is_guest() && cx.member.is_some() {
            self.ask(StoreRequest::HasRoster, Purpose::WarnGuest, cx);
        } else if self.former_student().is_some() && !cx.is_bot {
            self.say_login_is_over(cx);
        }
    }

    /// Finds out whether there is anybody who could log in.
    pub fn ask_for_roster(&mut self, cx: &mut Context) {
        self.ask(StoreRequest::HasRoster, Purpose::FindRoster, cx);
    }

    /// Whether storage might take anything of what is unsaved. Once a login is over, it takes only
    /// the marks that were earned in time.
    fn has_work_to_save(&self) -> bool {
        match self.owner {
            Owner::Student(_) => !self.unsaved.own.is_empty(),
            Owner::LoginOver(_) => !self.unsaved.own.marks.is_empty(),
            Owner::Guest { .. } | Owner::Staff(_) => false,
        }
    }

    /// Sends a student's unsaved work, and asks for their record. For staff it checks their code.
    fn sync(&mut self, purpose: Purpose, cx: &mut Context) {
        let changes = match &self.owner {
            Owner::Guest { .. } => return,
            Owner::Student(student) | Owner::LoginOver(student) => Changes {
                sender: Sender::Student(student.login.clone()),
                work: self.unsaved.own.clone(),
            },
            Owner::Staff(member) => Changes {
                sender: Sender::Code { code: member.code, only: None },
                work: Work::default(),
            },
        };
        self.ask(StoreRequest::Save(changes.into()), purpose, cx);
    }

    /// Tries a code, and sends the work that is to become its student's.
    fn send_login(&mut self, code: CodeHash, purpose: Purpose, cx: &mut Context) {
        let mut work =
            if self.must_ask_whose() { Work::default() } else { self.unsaved.own.clone() };
        // A lesson that a guest has only opened is not where the student who logs in goes on.
        work.bookmarks.retain(|at| at.step > 0);
        // Nor does a guest's practice take the place of theirs.
        work.skill = None;
        let only = self.owner_of_work().map(|login| login.student);
        let changes = Changes { sender: Sender::Code { code, only }, work };
        self.ask(StoreRequest::Save(changes.into()), purpose, cx);
    }

    fn ask(&mut self, request: StoreRequest, purpose: Purpose, cx: &mut Context) {
        self.purpose = purpose;
        cx.out.request = Some(request);
    }

    /// Forgets whoever had the session. Marks that are not saved are left behind only by asking
    /// twice.
    fn finish_logout(&mut self) -> Result<Next, Refusal> {
        let Unsaved { own, offered } = &self.unsaved;
        let has_marks = !own.marks.is_empty() || !offered.marks.is_empty();
        if has_marks && !mem::replace(&mut self.was_warned, true) {
            let are_lost = self.student().is_none() || own.marks.is_empty();
            return Err(Refusal::UnsavedMarks { are_lost });
        }
        self.forget_owner();
        Ok(Next::LeaveToNextStudent)
    }

    /// Makes this a guest's session, with none of the work that was done in it.
    fn forget_owner(&mut self) {
        self.owner = Owner::default();
        self.unsaved = Unsaved::default();
        self.was_warned = false;
    }

    fn say_login_is_over(&self, cx: &mut Context) {
        cx.say(AccountEvent::LoginOver { has_unsaved: !self.unsaved.own.marks.is_empty() });
    }

    fn say_marks(&self, cx: &mut Context) {
        if let Some(member) = self.staff() {
            return cx.say(AccountEvent::IsStaff(member.name.clone()));
        }
        let (saved, unsaved) = self.marks();
        let login = self.owner_of_work().map(|student| student.login.clone());
        let is_login_over = self.former_student().is_some();
        let card = self.report_card().cloned();
        cx.say(AccountEvent::Marks { saved, unsaved, card, login, is_login_over });
    }
}
