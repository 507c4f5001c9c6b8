//! Logging in, and getting marks onto the disk.

use std::collections::BTreeMap;
use std::time::Instant;

use super::{Obeyed, Session};
use crate::course::Mark;
use crate::message::{AccountEvent, CloseReason, Event, Refusal};
use crate::records::{CodeHash, Reply, Request, StorageFault, Who};

const MAX_WRONG_CODES: u8 = 5;

#[derive(Default)]
pub struct Account {
    /// Whoever last gave a code. They are logged in once storage has supplied their login.
    who: Option<Box<Who>>,
    /// Each with when it was earned, until it is saved.
    marks: BTreeMap<Mark, Option<Instant>>,
    wrong_codes: u8,
    errand: Errand,
}

/// Why storage was last asked.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Errand {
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
}

impl Session {
    pub(super) fn log_in(&mut self, code: CodeHash) -> Obeyed {
        self.member()?;
        if !self.account.is_guest() {
            return Err(Refusal::LoggedIn);
        }
        self.account.who = Some(Box::new(Who { code, login: None }));
        self.save(Errand::LogIn);
        Ok(())
    }

    pub(super) fn earn(&mut self, mark: Mark) {
        self.account.marks.entry(mark).or_default().get_or_insert(self.now);
        self.warn_guest();
        self.save_unsaved();
    }

    pub(super) fn save_unsaved(&mut self) {
        if !self.account.is_guest() && self.account.has_unsaved() {
            self.save(Errand::Save);
        }
    }

    pub(super) fn marks(&mut self) -> Obeyed {
        if self.account.is_guest() {
            self.list_marks()
        } else {
            self.save(Errand::List)
        }
        Ok(())
    }

    /// On a server with a roster, a guest should know before doing the work, and again after it.
    pub(super) fn warn_guest(&mut self) {
        if self.account.is_guest() && self.member.is_some() {
            (self.account.errand, self.out.request) = (Errand::WarnGuest, Some(Request::HasRoster));
        }
    }

    fn save(&mut self, errand: Errand) {
        let unsaved = self
            .account
            .marks
            .iter()
            .filter_map(|(&mark, &earned)| Some((mark, self.now - earned?)));
        self.out.request =
            self.account.who.clone().map(|who| Request::Save(who, unsaved.collect()));
        self.account.errand = errand;
    }

    pub(super) fn hear_from_storage(&mut self, reply: Reply) -> Obeyed {
        match (self.account.errand, reply) {
            (Errand::WarnGuest, Reply::NoRoster) => {}
            (Errand::WarnGuest, _) => self.say(Event::Account(AccountEvent::GuestWarning)),
            (_, Reply::Student { login, stored, fault }) => self.settle(login, &stored, fault),
            (Errand::LogIn, Reply::NoSuchStudent) => return self.wrong_code(),
            (Errand::LogIn, Reply::Failed(fault)) => return Err(Refusal::CannotLogIn(fault)),
            (Errand::LogIn, _) => return Err(Refusal::NoRoster),
            (_, Reply::Failed(fault)) => self.report_unsaved(fault),
            (_, _) => return Err(Refusal::OffRoster),
        }
        if self.account.errand == Errand::List && self.out.request.is_none() {
            self.list_marks();
        }
        Ok(())
    }

    /// Only a mark that storage lists as on disk is called saved.
    fn settle(&mut self, login: String, stored: &[Mark], fault: Option<StorageFault>) {
        if let Some(who) = &mut self.account.who
            && who.login.replace(login.clone()).is_none()
        {
            self.say(Event::Account(AccountEvent::LoggedIn(login)));
        }
        // A restored backup may lack marks that were saved.
        for (_, earned) in self.account.marks.iter_mut().filter(|(mark, _)| !stored.contains(mark))
        {
            earned.get_or_insert(self.now);
        }
        for &mark in stored {
            if let Some(Some(_)) = self.account.marks.insert(mark, None) {
                self.say(Event::Account(AccountEvent::Saved(mark)));
            }
        }
        match fault {
            Some(fault) => self.report_unsaved(fault),
            None if self.account.has_unsaved() => self.save(self.account.errand),
            None => {}
        }
    }

    fn report_unsaved(&mut self, fault: StorageFault) {
        if self.account.has_unsaved() {
            self.say(Event::Account(AccountEvent::NotSaved(fault)));
        }
    }

    fn wrong_code(&mut self) -> Obeyed {
        self.account.wrong_codes += 1;
        if self.account.wrong_codes < MAX_WRONG_CODES {
            return Err(Refusal::WrongCode);
        }
        self.say(Event::Refused(Refusal::WrongCode));
        self.close(CloseReason::WrongCodes)
    }

    fn list_marks(&mut self) {
        let (saved, unsaved) =
            self.account.marks.keys().partition(|mark| self.account.marks[mark].is_none());
        self.say(Event::Account(AccountEvent::Marks {
            saved,
            unsaved,
            is_guest: self.account.is_guest(),
        }));
    }
}
