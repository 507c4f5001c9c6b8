//! Every change of mode.

use std::mem;

use super::account::{Account, AccountChange};
use super::arena::ArenaSeat;
use super::coach::Hints;
use super::context::{Context, Transition};
use super::exam::Examination;
use super::follow::Following;
use super::lesson::Lesson;
use super::mode::Mode;
use super::seat::{self, Seat};
use super::solo::Solo;
use super::{Session, computer};
use crate::course::{Bookmark, Mark};
use crate::game::{Reason, Setup};
use crate::lobby::{ArenaStatus, LobbyError, LobbyReply, Member, Name, TryResult};
use crate::message::{
    AccountEvent, ArenaEvent, CloseReason, Event, LessonEvent, Refusal, TableEvent, TeacherEvent,
};

impl Session {
    /// Lets the mode handle an input, and makes the transition that it asks for.
    pub(super) fn in_mode(
        &mut self,
        handle: impl FnOnce(&mut Mode, &mut Context) -> Result<Transition, Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.mode.progress();
        match handle(&mut self.mode, &mut self.cx)? {
            Transition::Stay => {
                if let Some(now) = self.mode.progress().filter(|now| Some(now) != before.as_ref()) {
                    if before.is_some_and(|before| before.lost < now.lost) {
                        self.cx.record_try(TryResult::LostCheck { lesson: now.at.lesson });
                    }
                    self.account.set_bookmark(now.at, &mut self.cx);
                }
            }
            Transition::Leave => self.mode = Mode::Free,
            Transition::Earn(mark) => {
                self.mode = Mode::Free;
                self.cx.record_try(TryResult::Passed(mark));
                self.account.earn(mark, &mut self.cx);
            }
        }
        Ok(())
    }

    pub(super) fn in_account(
        &mut self,
        handle: impl FnOnce(&mut Account, &mut Context) -> Result<AccountChange, Refusal>,
    ) -> Result<(), Refusal> {
        match handle(&mut self.account, &mut self.cx)? {
            AccountChange::None => {}
            AccountChange::CheckedForArena => {
                // The lobby has to know first if the login is over.
                self.reporter.report(&self.mode, &self.account, &mut self.cx);
                self.join_arena()?;
            }
            AccountChange::LoggedOut => {
                self.stop();
                self.cx.is_teacher = false;
                self.cx.member.iter().for_each(Member::log_out);
                self.cx.say(AccountEvent::LoggedOut);
            }
        }
        Ok(())
    }

    /// Gives up whatever is going on, for something else.
    pub(super) fn stop(&mut self) {
        mem::replace(&mut self.mode, Mode::Free).abandon(Reason::Left, &mut self.cx);
        seat::stop_watching(Reason::Left, &mut self.cx);
        computer::give_up(&mut self.cx);
        (self.cx.game, self.hints) = (None, Hints::default());
    }

    /// Like [`Self::stop`], when the lobby has already taken the player from where they were.
    pub(super) fn stop_after_lobby(&mut self) {
        if self.mode.is_shared() {
            self.mode = Mode::Free;
        }
        self.stop();
    }

    pub(super) fn start_solo(
        &mut self,
        setup: Setup,
        greeting: Option<Event>,
    ) -> Result<(), Refusal> {
        let solo = Solo::new(setup);
        let start = solo.next_start(&mut self.cx)?;
        self.stop();
        self.cx.say(Event::Intro(start.0.clone()));
        self.cx.out.events.extend(greeting);
        solo.begin(start, &mut self.cx);
        self.mode = Mode::Solo(solo);
        Ok(())
    }

    /// Without a number, it goes on where the student left, or starts the first not yet passed.
    pub(super) fn start_lesson(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        let count = self.cx.defaults.course.count();
        if number.is_some_and(|number| number > count) {
            return Err(Refusal::NoSuchLesson { count });
        }
        if self.cx.is_bot {
            return Err(Refusal::LessonsAreForPeople);
        }
        self.check_not_playing_classmate()?;
        let start_of = |lesson| Bookmark { lesson, step: 0 };
        let left = self.account.bookmark().filter(|at| at.lesson <= count);
        let unpassed = (1..=count).find(|&number| !self.account.has(Mark::Lesson(number)));
        let Some(at) = number.map(start_of).or(left).or(unpassed.map(start_of)) else {
            return self.tell(LessonEvent::AllPassed);
        };
        self.stop();
        let lesson = Lesson::start(at, &mut self.cx);
        self.account.set_bookmark(lesson.progress().at, &mut self.cx);
        self.mode = Mode::Lesson(Box::new(lesson));
        self.account.warn_guest(&mut self.cx);
        Ok(())
    }

    pub(super) fn start_exam(&mut self, setup: Setup) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        self.stop();
        self.mode = Mode::Exam(Box::new(Examination::start(setup, &mut self.cx)));
        self.account.warn_guest(&mut self.cx);
        Ok(())
    }

    pub(super) fn host(
        &mut self,
        setup: Option<Setup>,
        kept_for: Option<Name>,
    ) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        kept_for.iter().try_for_each(|name| self.cx.check_not_key(name))?;
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = setup.start(&mut self.cx.dice).playable()?;
        self.sit_down(self.cx.member()?.host(start.clone(), setup.side, kept_for.clone())?)?;
        self.tell(TableEvent::Opened { host: self.cx.member()?.name(), kept_for, start })
    }

    pub(super) fn sit_down(&mut self, reply: LobbyReply) -> Result<(), Refusal> {
        self.stop_after_lobby();
        self.mode = Seat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Table);
        Ok(())
    }

    /// A teacher follows somebody who is at no table, or goes from one to the next in the arena.
    pub(super) fn watch(&mut self, name: &Name) -> Result<(), Refusal> {
        let watched = match self.cx.teacher() {
            Ok(teacher) if teacher.is_in_arena(name) => Err(LobbyError::HasNoTable),
            _ => self.cx.member()?.watch(name),
        };
        let (Err(LobbyError::HasNoTable), Ok(teacher)) = (&watched, self.cx.teacher()) else {
            return self.sit_down(watched?);
        };
        let student = teacher.follow(name)?;
        self.stop_after_lobby();
        self.mode = Mode::Following(Following::new(student));
        Ok(())
    }

    pub(super) fn join_arena(&mut self) -> Result<(), Refusal> {
        let reply = self.cx.member()?.join_arena(self.cx.now)?;
        if let Mode::Arena(_) = self.mode {
            return self.in_mode(|mode, cx| Ok(mode.apply(reply, cx)));
        }
        self.stop_after_lobby();
        self.mode = ArenaSeat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Arena);
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Result<(), Refusal> {
        let event: Event = match self.mode {
            Mode::Table(_) => TableEvent::Left.into(),
            Mode::Arena(_) => ArenaEvent::Left.into(),
            Mode::Following(_) => TeacherEvent::StoppedWatching.into(),
            Mode::Lesson(_) => {
                self.stop();
                return Ok(());
            }
            _ => return Err(Refusal::NotAtTable),
        };
        // The last game stays, so that it can be reviewed.
        mem::replace(&mut self.mode, Mode::Free).abandon(Reason::Left, &mut self.cx);
        self.tell(event)
    }

    pub(super) fn become_bot(&mut self) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        // A program never meant to play the opening game, so that is no loss.
        if !self.cx.is_bot && matches!(self.mode, Mode::Solo(_)) {
            computer::cancel(&mut self.cx);
        }
        self.stop();
        self.cx.is_bot = true;
        self.tell(Event::Hello)
    }

    pub(super) fn close(&mut self, reason: CloseReason) -> Result<(), Refusal> {
        mem::replace(&mut self.mode, Mode::Closed(reason))
            .abandon(reason.game_ending(), &mut self.cx);
        computer::forfeit(reason.game_ending(), &mut self.cx);
        // The name is free before the goodbye is sent, so that it can be used again at once.
        self.cx.member = None;
        self.account.save(&mut self.cx);
        Ok(())
    }

    pub(super) fn check_not_playing_classmate(&self) -> Result<(), LobbyError> {
        let is_paired = self.mode.arena_status() == Some(ArenaStatus::Paired);
        if is_paired || self.mode.deadline().is_some() { Err(LobbyError::InGame) } else { Ok(()) }
    }
}
