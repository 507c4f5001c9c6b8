//! Does what had to wait until the account was up to date: the [`Next`] that the account returns.

use crate::course::Work;
use crate::lobby::Takeover;
use crate::message::{AccountEvent, Refusal};
use crate::session::account::{Account, Next};
use crate::session::context::Context;
use crate::session::{Mode, Session};

impl Session {
    /// Lets the account handle an input, and then does what it says comes next.
    pub(in crate::session) fn pass_to_account(
        &mut self,
        handle: impl FnOnce(&mut Account, &mut Context) -> Result<Next, Refusal>,
    ) -> Result<(), Refusal> {
        let next = handle(&mut self.account, &mut self.cx)?;
        self.do_next(next)
    }

    /// Does `next` once the record of whoever is logged in has been read again. For anybody else
    /// that is at once.
    pub(in crate::session) fn refresh_before(&mut self, next: Next) -> Result<(), Refusal> {
        let at_once = self.account.refresh_before(next, &mut self.cx);
        self.do_next(at_once)
    }

    /// Does `next`, but first checks the code of staff, who may have been removed a moment ago.
    /// Nobody else waits for storage here.
    pub(in crate::session) fn confirm_staff_before(&mut self, next: Next) -> Result<(), Refusal> {
        if self.account.staff().is_some() { self.refresh_before(next) } else { self.do_next(next) }
    }

    fn do_next(&mut self, next: Next) -> Result<(), Refusal> {
        // Staff who have been removed stop watching.
        if matches!(self.mode, Mode::Following(_)) && !self.cx.is_teacher {
            self.leave()?;
        }
        match next {
            Next::Nothing => {}
            Next::TakeOver => {
                self.use_students_skill_in_practice();
                self.take_over();
                self.save_work_of_ended_logins();
            }
            Next::TakeOverAgain => {
                let has_taken_over = self.take_over();
                if !has_taken_over {
                    let login = self.account.login_name().cloned().unwrap_or_default();
                    return Err(Refusal::LoggedIn(login));
                }
            }
            Next::JoinArena => self.join_arena()?,
            Next::ContinueLesson(number) => self.continue_lesson(number)?,
            Next::Practise(setup) => self.start_practice(setup.map(|setup| *setup))?,
            Next::Teach(command) => self.obey_teacher(*command)?,
            Next::Watch(who) => self.watch(&who)?,
            Next::LeaveToNextStudent => {
                self.stop();
                self.cx.is_teacher = false;
                if let Some(member) = &self.cx.member {
                    member.log_out();
                }
                self.cx.say(AccountEvent::LoggedOut);
            }
        }
        Ok(())
    }

    /// Lets a student who has logged in during practice go on at their own level.
    fn use_students_skill_in_practice(&mut self) {
        if let Mode::Practice(practice) = &mut self.mode
            && let Some(skill) = self.account.work().skill
        {
            practice.skill = skill;
        }
    }

    /// Takes the seat and the unsaved work of the student's sessions that are away, and returns
    /// whether there were any.
    ///
    /// A bot takes nothing over. It has asked for no seat, and a session may be away only because
    /// the student has locked their phone.
    fn take_over(&mut self) -> bool {
        // The lobby has to know first whose session this is.
        self.report_to_lobby();
        if self.cx.is_bot {
            return false;
        }
        let Some(member) = &self.cx.member else { return false };
        let Some((reply, Takeover { unsaved, has_seat })) = member.take_over(self.cx.now) else {
            return false;
        };
        self.cx.say(AccountEvent::TookOver(member.name()));

        if !has_seat {
            self.apply_lobby_reply(reply);
        } else if reply.arena.is_some() {
            self.enter_arena(reply);
        } else {
            self.sit_down(reply);
        }
        self.account.unsaved.add(&unsaved);
        self.account.save(&mut self.cx);
        true
    }

    /// Saves the marks that the student has earned elsewhere since their last code was voided.
    fn save_work_of_ended_logins(&mut self) {
        let Some(member) = &self.cx.member else { return };
        let marks = member.work_of_ended_logins().marks;
        if !marks.is_empty() {
            self.account.add_work(&Work { marks, ..Work::default() }, &mut self.cx);
        }
    }
}
