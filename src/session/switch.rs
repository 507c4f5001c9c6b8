//! Every change of mode.

use std::mem;

use super::account::{Account, Next};
use super::arena::{self, ArenaSeat};
use super::coach::Hints;
use super::context::{Context, Transition};
use super::exam::Examination;
use super::follow::Following;
use super::lesson::Lesson;
use super::mode::Mode;
use super::practice::Practice;
use super::seat::{self, Seat};
use super::solo::Solo;
use super::together::Together;
use super::{Session, computer, teacher};
use crate::course::{Bookmark, Mark, Skill, Topic, Work};
use crate::game::{Position, Reason, Setup};
use crate::lobby::{ArenaStatus, LobbyError, LobbyReply, Member, Name, Takeover, TryResult};
use crate::message::{
    AccountEvent, ArenaEvent, CloseReason, Event, LessonEvent, Refusal, TableEvent,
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
                    if before.as_ref().is_some_and(|before| before.lost < now.lost) {
                        self.cx.record_try(TryResult::LostCheck { lesson: now.at.lesson });
                    }
                    if before.is_none_or(|before| before.at != now.at) {
                        self.account.set_bookmark(now.at, &mut self.cx);
                    }
                }
            }
            Transition::Leave => self.mode = Mode::Free,
            Transition::Earn(mark) => {
                self.mode = Mode::Free;
                self.cx.record_try(TryResult::Earned(mark));
                self.account.earn(mark, &mut self.cx);
            }
            Transition::Practised(skill) => {
                self.account.add(&Work { skill: Some(skill), ..Work::default() }, &mut self.cx);
            }
        }
        Ok(())
    }

    pub(super) fn in_account(
        &mut self,
        handle: impl FnOnce(&mut Account, &mut Context) -> Result<Next, Refusal>,
    ) -> Result<(), Refusal> {
        let next = handle(&mut self.account, &mut self.cx)?;
        // Staff who have been removed stop watching.
        if matches!(self.mode, Mode::Following(_)) && !self.cx.is_teacher {
            self.leave()?;
        }
        match next {
            Next::Nothing => {}
            Next::TakeOver => {
                if let (Mode::Practice(practice), Some(skill)) =
                    (&mut self.mode, self.account.work().skill)
                {
                    practice.skill = skill;
                }
                self.take_over();
                self.save_work_of_ended_logins();
            }
            Next::TakeOverAgain if self.take_over() => {}
            Next::TakeOverAgain => {
                return Err(Refusal::LoggedIn(self.account.login().cloned().unwrap_or_default()));
            }
            Next::JoinArena => self.join_arena()?,
            Next::ContinueLesson(number) => self.continue_lesson(number)?,
            Next::Practise(setup) => self.start_practice(setup.map(|setup| *setup))?,
            Next::Teach(command) => teacher::obey(*command, self)?,
            Next::Watch(who) => self.watch(&who)?,
            Next::LeaveToNextStudent => {
                self.stop();
                self.cx.is_teacher = false;
                self.cx.member.iter().for_each(Member::log_out);
                self.cx.say(AccountEvent::LoggedOut);
            }
        }
        Ok(())
    }

    pub(super) fn refresh_before(&mut self, next: Next) -> Result<(), Refusal> {
        self.in_account(|account, cx| Ok(account.refresh(next, cx)))
    }

    /// Staff may have been removed a moment ago. Nobody else waits for storage here.
    pub(super) fn confirm_staff_before(&mut self, next: Next) -> Result<(), Refusal> {
        match self.account.staff() {
            Some(_) => self.refresh_before(next),
            None => self.in_account(|_, _| Ok(next)),
        }
    }

    /// Goes on from the student's sessions that are away, and says whether there were any. A bot
    /// leaves them alone: it has asked for no seat, and its student's phone may only be locked.
    fn take_over(&mut self) -> bool {
        self.reporter.report(&self.mode, &self.account, &mut self.cx);
        let Some(member) = self.cx.member.as_ref().filter(|_| !self.cx.is_bot) else {
            return false;
        };
        let Some((reply, Takeover { unsaved, has_seat })) = member.take_over(self.cx.now) else {
            return false;
        };
        self.cx.say(AccountEvent::TookOver(member.name()));
        match (has_seat, reply.arena) {
            (true, Some(_)) => self.enter_arena(reply),
            (true, None) => self.sit_down(reply),
            (false, _) => drop(self.in_mode(|mode, cx| Ok(mode.apply(reply, cx)))),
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
            self.account.add(&Work { marks, ..Work::default() }, &mut self.cx);
        }
    }

    /// Gives up whatever is going on, for something else.
    pub(super) fn stop(&mut self) {
        self.abandon_mode();
        seat::stop_watching(Reason::Left, &mut self.cx);
        computer::give_up(&mut self.cx);
        (self.cx.game, self.hints) = (None, Hints::default());
        (self.cx.deadline, self.reporter.last_answer) = (None, None);
    }

    /// Like [`Self::stop`], when the lobby has already taken the player from where they were.
    pub(super) fn stop_after_lobby(&mut self) {
        if let Mode::Arena(_) = self.mode {
            arena::say_left(&mut self.cx);
        }
        if self.mode.is_shared() {
            self.mode = Mode::Free;
        }
        self.stop();
    }

    /// Leaves the mode, and gives up its seat. Nobody leaves the arena without being told.
    fn abandon_mode(&mut self) {
        let mode = mem::replace(&mut self.mode, Mode::Free);
        mode.abandon(Reason::Left, &mut self.cx);
        if let Mode::Arena(_) = mode {
            arena::say_left(&mut self.cx);
        }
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

    /// The same two keep their score when they change the game. A `start` can say what notation
    /// cannot: how far a counting game has come.
    pub(super) fn start_together(
        &mut self,
        setup: Option<Setup>,
        start: Option<Position>,
    ) -> Result<(), Refusal> {
        if self.cx.is_bot {
            return Err(Refusal::OnlyForPeople);
        }
        self.check_not_playing_classmate()?;
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = start.map_or_else(|| Together::next_start(&setup, &mut self.cx), Ok)?;
        let wins =
            if let Mode::Together(before) = &self.mode { before.wins } else { Default::default() };
        self.stop();
        self.cx.say(Event::Intro(start.clone()));
        let mut together = Together { setup, wins };
        together.begin(start, &mut self.cx);
        self.mode = Mode::Together(together.into());
        Ok(())
    }

    /// Without a game, it mixes those of the lessons that are passed, or else takes the first's.
    fn start_practice(&mut self, setup: Option<Setup>) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        let (work, course) = (self.account.work(), self.cx.defaults.course.clone());
        let mut passed = Vec::from_iter(1..=course.count());
        passed.retain(|&lesson| work.marks.contains_key(&Mark::Lesson(lesson)));
        passed.extend(passed.is_empty().then_some(1));
        let games = passed.into_iter().flat_map(|lesson| &course.plan(lesson).check.games);
        let topics = match setup {
            Some(setup) => vec![Topic::of(setup)],
            None => games.map(|game| game.topic()).collect(),
        };
        self.stop();
        let practice = Practice::start(topics, work.skill.unwrap_or(Skill::AT_FIRST), &mut self.cx);
        self.mode = Mode::Practice(practice.into());
        Ok(())
    }

    pub(super) fn start_lesson(&mut self, lesson: usize) -> Result<(), Refusal> {
        self.check_may_take_lesson(Some(lesson))?;
        self.open_lesson(Bookmark { lesson, step: 0 });
        Ok(())
    }

    /// Goes back to the step that a page was at before the server restarted.
    pub(super) fn reopen_lesson(&mut self, at: Bookmark) -> Result<(), Refusal> {
        self.check_may_take_lesson(Some(at.lesson))?;
        self.open_lesson(at);
        Ok(())
    }

    /// Without a number, it is the lesson last worked on, or else the first not yet passed.
    fn continue_lesson(&mut self, number: Option<usize>) -> Result<(), Refusal> {
        self.check_may_take_lesson(number)?;
        let (work, mut lessons) = (self.account.work(), 1..=self.cx.defaults.course.count());
        let is_meant =
            |at: &Bookmark| number.map_or(lessons.contains(&at.lesson), |n| n == at.lesson);
        let left = work.unfinished().rfind(is_meant);
        let new = number.or(lessons.find(|&n| !work.marks.contains_key(&Mark::Lesson(n))));
        match left.or(new.map(|lesson| Bookmark { lesson, step: 0 })) {
            Some(at) => self.open_lesson(at),
            None => self.cx.say(LessonEvent::AllPassed),
        }
        Ok(())
    }

    fn check_may_take_lesson(&self, number: Option<usize>) -> Result<(), Refusal> {
        let count = self.cx.defaults.course.count();
        if number.is_some_and(|number| number > count) {
            return Err(Refusal::NoSuchLesson { count });
        }
        if self.cx.is_bot {
            return Err(Refusal::LessonsAreForPeople);
        }
        Ok(self.check_not_playing_classmate()?)
    }

    fn open_lesson(&mut self, at: Bookmark) {
        self.stop();
        let is_further = |other: Bookmark| other.lesson == at.lesson && other.step > at.step;
        let had_got_further = self.account.work().unfinished().any(is_further);
        let lesson = Lesson::start(at, had_got_further, &mut self.cx);
        self.account.set_bookmark(lesson.progress().at, &mut self.cx);
        self.mode = Mode::Lesson(Box::new(lesson));
        self.cx.record_try(TryResult::Began);
        self.account.warn_unless_saving(&mut self.cx);
    }

    pub(super) fn start_exam(&mut self, setup: Setup) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        self.stop();
        self.mode = Mode::Exam(Box::new(Examination::start(setup, &mut self.cx)));
        self.account.warn_unless_saving(&mut self.cx);
        Ok(())
    }

    pub(super) fn host(
        &mut self,
        setup: Option<Setup>,
        kept_for: Option<Name>,
    ) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        let kept_for = match kept_for {
            Some(name) => {
                self.cx.check_not_key(&name)?;
                Some(self.cx.member()?.invitee_named(&name)?)
            }
            None => None,
        };
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = setup.start(&mut self.cx.dice).playable()?;
        self.sit_down(self.cx.member()?.host(start.clone(), setup.side, kept_for.clone())?);
        self.tell(TableEvent::Opened { host: self.cx.member()?.name(), kept_for, start })
    }

    pub(super) fn join(&mut self, host: Option<Name>) -> Result<(), Refusal> {
        self.sit_down(self.cx.member()?.join(host.as_ref(), self.cx.now)?);
        Ok(())
    }

    fn sit_down(&mut self, reply: LobbyReply) {
        self.stop_after_lobby();
        self.mode = Seat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Table);
    }

    /// Watches a table. A teacher instead follows somebody who is at no table, or who goes from one
    /// to the next in the arena. Whoever waits in the arena stays in it while they watch a table.
    fn watch(&mut self, who: &str) -> Result<(), Refusal> {
        let (member, teacher) = (self.cx.member()?, self.cx.teacher().ok());
        let is_in_arena = self.mode.arena_status().is_some();
        let watched = Name::parse(who).and_then(|name| match &teacher {
            Some(teacher) if !is_in_arena && teacher.is_in_arena(&name) => {
                Err(LobbyError::HasNoTable)
            }
            _ => member.watch(&name),
        });
        match (watched, teacher) {
            (Err(error), Some(teacher)) if error != LobbyError::OwnTable => {
                let student = teacher.follow(who)?;
                self.stop_after_lobby();
                self.mode = Mode::Following(Following::new(student));
            }
            (Ok(reply), _) if is_in_arena => {
                seat::stop_watching(Reason::Left, &mut self.cx);
                self.cx.say(ArenaEvent::Watching);
                return self.in_mode(|mode, cx| Ok(mode.apply(reply, cx)));
            }
            (watched, _) => self.sit_down(watched?),
        }
        Ok(())
    }

    fn join_arena(&mut self) -> Result<(), Refusal> {
        // The lobby has to know first if the login is over.
        self.reporter.report(&self.mode, &self.account, &mut self.cx);
        let reply = self.cx.member()?.join_arena(self.cx.now)?;
        if let Mode::Arena(_) = self.mode {
            return self.in_mode(|mode, cx| Ok(mode.apply(reply, cx)));
        }
        self.enter_arena(reply);
        Ok(())
    }

    fn enter_arena(&mut self, reply: LobbyReply) {
        // A student who takes over another session's place does not leave the arena.
        if let Mode::Arena(_) = self.mode {
            self.mode = Mode::Free;
        }
        self.stop_after_lobby();
        self.mode = ArenaSeat::take(reply, &mut self.cx).map_or(Mode::Free, Mode::Arena);
    }

    /// Gets up from a table, leaves the arena, or stops. A shared game stays, so that it can be
    /// reviewed.
    pub(super) fn leave(&mut self) -> Result<(), Refusal> {
        match self.mode {
            // A program is promised that `leave` ends its waiting.
            Mode::Arena(_) if self.mode.is_watching() && !self.cx.is_bot => {
                self.cx.say(TableEvent::StoppedWatching);
                let reply = self.cx.member()?.stop_watching(self.cx.now);
                return self.in_mode(|mode, cx| Ok(mode.apply(reply, cx)));
            }
            Mode::Arena(_) => self.abandon_mode(),
            Mode::Table(_) => {
                self.abandon_mode();
                self.cx.say(TableEvent::Left);
            }
            Mode::Following(_) => {
                self.abandon_mode();
                self.cx.say(TableEvent::StoppedWatching);
            }
            Mode::Lesson(_) | Mode::Practice(_) | Mode::Together(_) => self.stop(),
            _ => return Err(Refusal::NotAtTable),
        }
        Ok(())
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
        (self.cx.member, self.owes_question) = (None, true);
        self.account.save(&mut self.cx);
        Ok(())
    }

    pub(super) fn check_not_playing_classmate(&self) -> Result<(), LobbyError> {
        let is_paired = self.mode.arena_status() == Some(ArenaStatus::Paired);
        if is_paired || self.mode.deadline().is_some() { Err(LobbyError::InGame) } else { Ok(()) }
    }
}
