//! Logging in, and getting marks onto the disk.

use std::collections::BTreeMap;
use std::time::Instant;

use super::context::Context;
use crate::course::Mark;
use crate::message::{AccountEvent, Event, Refusal};
use crate::records::{CodeHash, Reply, Request, StorageFault, Who};

const MAX_WRONG_CODES: u8 = 5;

#[derive(Default)]
pub struct Account {
    /// Whoever last gave a code. They are logged in once storage has supplied their login.
    who: Option<Box<Who>>,
    /// Each with when it was earned, until it is saved.
    marks: BTreeMap<Mark, Option<Instant>>,
    wrong_codes: u8,
    purpose: Purpose,
}

/// Why storage was last asked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Purpose {
    #[default]
    WarnGuest,
    LogIn,
    Save,
    List,
}

impl Account {
    pub fn has(&self, mark: Mark) -> bool {
        self.marks.contains_key(&mark)
    }

    fn is_guest(&self) -> bool {
        self.who.as_ref().is_none_or(|who| who.login.is_none())
    }

    fn has_unsaved(&self) -> bool {
        self.marks.values().any(Option::is_some)
    }

    pub fn log_in(&mut self, code: CodeHash, cx: &mut Context) -> Result<(), Refusal> {
        cx.member()?;
        if !self.is_guest() {
            return Err(Refusal::LoggedIn);
        }
        self.who = Some(Box::new(Who { code, login: None }));
        self.save(Purpose::LogIn, cx);
        Ok(())
    }

    pub fn earn(&mut self, mark: Mark, cx: &mut Context) {
        self.marks.entry(mark).or_default().get_or_insert(cx.now);
        self.warn_guest(cx);
        self.save_unsaved(cx);
    }

    pub fn save_unsaved(&mut self, cx: &mut Context) {
        if !self.is_guest() && self.has_unsaved() {
            self.save(Purpose::Save, cx);
        }
    }

    pub fn marks(&mut self, cx: &mut Context) -> Result<(), Refusal> {
        if self.is_guest() {
            self.list_marks(cx)
        } else {
            self.save(Purpose::List, cx)
        }
        Ok(())
    }

    /// On a server with a roster, a guest should know before doing the work, and again after it.
    pub fn warn_guest(&mut self, cx: &mut Context) {
        if self.is_guest() && cx.member.is_some() {
            (self.purpose, cx.out.request) = (Purpose::WarnGuest, Some(Request::HasRoster));
        }
    }

    fn save(&mut self, purpose: Purpose, cx: &mut Context) {
        let unsaved =
            self.marks.iter().filter_map(|(&mark, &earned)| Some((mark, cx.now - earned?)));
        cx.out.request = self.who.clone().map(|who| Request::Save(who, unsaved.collect()));
        self.purpose = purpose;
    }

    pub fn receive(&mut self, reply: Reply, cx: &mut Context) -> Result<(), Refusal> {
        match (self.purpose, reply) {
            (Purpose::WarnGuest, Reply::NoRoster) => {}
            (Purpose::WarnGuest, _) => cx.say(Event::Account(AccountEvent::GuestWarning)),
            (_, Reply::Student { login, stored, fault }) => self.settle(login, &stored, fault, cx),
            (Purpose::LogIn, Reply::NoSuchStudent) => return self.wrong_code(),
            (Purpose::LogIn, Reply::Failed(fault)) => return Err(Refusal::CannotLogIn(fault)),
            (Purpose::LogIn, _) => return Err(Refusal::NoRoster),
            (_, Reply::Failed(fault)) => self.report_unsaved(fault, cx),
            (_, _) => return Err(Refusal::OffRoster),
        }
        if self.purpose == Purpose::List && cx.out.request.is_none() {
            self.list_marks(cx);
        }
        Ok(())
    }

    /// Only a mark that storage lists as on disk is called saved.
    fn settle(
        &mut self,
        login: String,
        stored: &[Mark],
        fault: Option<StorageFault>,
        cx: &mut Context,
    ) {
        if let Some(who) = &mut self.who
            && who.login.replace(login.clone()).is_none()
        {
            cx.say(Event::Account(AccountEvent::LoggedIn(login)));
        }
        // A restored backup may lack marks that were saved.
        for (_, earned) in self.marks.iter_mut().filter(|(mark, _)| !stored.contains(mark)) {
            earned.get_or_insert(cx.now);
        }
        for &mark in stored {
            if let Some(Some(_)) = self.marks.insert(mark, None) {
                cx.say(Event::Account(AccountEvent::Saved(mark)));
            }
        }
        match fault {
            Some(fault) => self.report_unsaved(fault, cx),
            None if self.has_unsaved() => self.save(self.purpose, cx),
            None => {}
        }
    }

    fn report_unsaved(&mut self, fault: StorageFault, cx: &mut Context) {
        if self.has_unsaved() {
            cx.say(Event::Account(AccountEvent::NotSaved(fault)));
        }
    }

    fn wrong_code(&mut self) -> Result<(), Refusal> {
        self.wrong_codes += 1;
        Err(Refusal::WrongCode)
    }

    pub fn is_locked_out(&self) -> bool {
        self.wrong_codes >= MAX_WRONG_CODES
    }

    fn list_marks(&mut self, cx: &mut Context) {
        let (saved, unsaved) = self.marks.keys().partition(|mark| self.marks[mark].is_none());
        cx.say(Event::Account(AccountEvent::Marks { saved, unsaved, is_guest: self.is_guest() }));
    }
}
