//! Hands each of a player's commands to the part of the session that it is for.

use super::Session;
use super::account::{Account, Next};
use super::mode::Mode;
use crate::course::Work;
use crate::lobby::Name;
use crate::message::{
    ArenaEvent, CloseReason, Command, Event, PageCommand, Refusal, TableEvent, TeacherEvent,
    TeacherKey,
};

impl Session {
    /// Carries out a command. A refusal leaves the session as it was.
    pub(super) fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        self.reporter.record_answer(&command, &self.mode, &self.cx);
        match command {
            Command::Blank => {}
            Command::Invalid(refusal) => return Err(refusal),

            // Moves and answers, whose meaning depends on the mode.
            Command::Move(attempt) => self.pass_to_mode(|mode, cx| mode.attempt(attempt, cx))?,
            Command::Answer(false) if self.question().no_means_quit() => {
                self.close(CloseReason::Quit);
            }
            Command::Answer(yes) => self.pass_to_mode(|mode, cx| mode.answer(yes, cx))?,
            Command::Traps(numbers) => {
                self.pass_to_mode(|mode, cx| mode.list_traps(&numbers, cx))?;
            }
            Command::Write(text) => self.pass_to_mode(|mode, cx| mode.write_rule(text, cx))?,
            Command::IsTrap => self.pass_to_mode(Mode::answer_trap)?,
            Command::Resign => self.pass_to_mode(Mode::resign)?,
            Command::Unreadable(error) => {
                self.pass_to_mode(|mode, cx| mode.reject_unreadable(error, cx))?;
            }

            // Help and settings.
            Command::Help => self.cx.say(Event::HelpFor(self.situation())),
            Command::HelpAll => self.cx.say(Event::AllCommands { is_teacher: self.cx.is_teacher }),
            Command::HelpOn(word) => self.cx.say(Event::HelpOn(word)),
            Command::Games => self.cx.say(Event::Games),
            Command::Check => self.cx.say(Event::CheckSteps(self.cx.server_address())),
            Command::Rules => self.say_rules()?,
            Command::Level(level) => {
                if let Some(level) = level {
                    self.cx.level = level;
                }
                self.cx.say(Event::Level(self.cx.level));
            }

            // The coach, and second chances.
            Command::Hint => self.give_hint()?,
            Command::Why => self.explain_why()?,
            Command::Moves => self.list_winning_moves()?,
            Command::Solve(setup) => self.solve(&setup)?,
            Command::Review => self.review()?,
            Command::Undo => self.undo()?,
            Command::Retry(round) => self.retry(round)?,

            // Starting something else, or stopping.
            Command::Play(setup) => self.start_solo(setup, None)?,
            Command::Together(setup) => self.start_together(setup, None)?,
            Command::Practice(_) if self.cx.is_bot => return Err(Refusal::OnlyForPeople),
            Command::Practice(setup) => self.refresh_before(Next::Practise(setup.map(Box::new)))?,
            Command::Lesson(number) => self.start_lesson(number)?,
            // The record is read first, as another tab may have got further.
            Command::ContinueLesson(number) => self.refresh_before(Next::ContinueLesson(number))?,
            Command::Exam(setup) => self.start_exam(setup)?,
            Command::Leave => self.leave()?,
            Command::Bot => self.become_bot()?,
            Command::Relay(version) => self.close(CloseReason::Relay(version)),
            Command::Quit => self.close(CloseReason::Quit),

            // Classmates.
            Command::Name(name) => self.rename(name)?,
            Command::Who => {
                let member = self.cx.member()?;
                self.cx.say(TableEvent::Listing(member.who(), member.name()));
            }
            Command::Host { game, kept_for } => self.host(game, kept_for)?,
            Command::Join(host) => self.join(host)?,
            Command::Watch(who) => self.confirm_staff_before(Next::Watch(who.into()))?,
            Command::Claim => {
                let reply = self.cx.member()?.claim(self.cx.now)?;
                self.apply_lobby_reply(reply);
            }
            // The score is the student's, so a code that has been voided must not get at it.
            Command::Arena => self.refresh_before(Next::JoinArena)?,
            Command::Standings => {
                let (standings, you) = self.cx.member()?.standings(self.cx.now);
                self.cx.say(ArenaEvent::Standings(standings, you));
            }

            // Who the player is, and what they may do.
            Command::BecomeTeacher(key) => self.become_teacher(key)?,
            Command::Teacher(command) => self.confirm_staff_before(Next::Teach(command.into()))?,
            Command::Login(code) => self.account.log_in(code, &mut self.cx)?,
            Command::Logout => self.pass_to_account(Account::log_out)?,
            Command::Marks => self.account.list_marks(&mut self.cx),
            Command::Page(command) => self.obey_page(command)?,
        }
        Ok(())
    }

    /// Carries out a command that only a page can give.
    fn obey_page(&mut self, command: PageCommand) -> Result<(), Refusal> {
        match command {
            PageCommand::Remember { marks, bookmarks, skill } => {
                let mut work = Work { bookmarks, skill, ..Work::default() };
                for mark in marks {
                    work.earn(mark, self.cx.date);
                }
                self.account.add_remembered_work(&work);
            }
            PageCommand::Inherit => self.account.set_inherited(),
            PageCommand::Framed => self.account.is_framed = true,
            PageCommand::LogInAgain(code) => self.account.log_in_after_restart(code, &mut self.cx),
            PageCommand::ReopenLesson(at) => self.reopen_lesson(at)?,
            PageCommand::OfferOtherTabs(tabs) => self.account.offer_other_tabs(&tabs, &self.cx),
            PageCommand::Adopt(is_theirs) => self.account.answer_offer(is_theirs, &mut self.cx),
            PageCommand::Refresh if self.account.code().is_none() => {
                self.account.ask_for_roster(&mut self.cx);
            }
            PageCommand::Refresh => self.refresh_before(Next::Nothing)?,
        }
        Ok(())
    }

    /// Gives the player a teacher's rights if the key is right, and counts a wrong one.
    fn become_teacher(&mut self, key: TeacherKey) -> Result<(), Refusal> {
        self.cx.check_has_server()?;
        self.account.wrong_codes.check_may_try(self.cx.now)?;
        if Some(key) != self.cx.defaults.teacher_key {
            return Err(Refusal::WrongKey(self.account.count_wrong_code(&mut self.cx)));
        }
        self.cx.is_teacher = true;
        self.cx.say(TeacherEvent::Recognised);
        Ok(())
    }

    /// Changes the player's name if one is given, and tells them which name they have.
    fn rename(&mut self, name: Option<Name>) -> Result<(), Refusal> {
        let member = self.cx.member()?;
        if let Some(name) = name {
            self.cx.check_not_key(&name)?;
            member.rename(&name)?;
        }
        self.cx.say(TableEvent::Named(member.name()));
        Ok(())
    }
}
