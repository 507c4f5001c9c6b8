//! The session: it takes one input at a time, and hands each command to the part that it is for.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;

use super::account::{Account, AccountChange};
use super::coach::{self, Hints};
use super::context::{Context, Transition};
use super::exam::Examination;
use super::lesson::Lesson;
use super::mode::Mode;
use super::seat::{self, Seat};
use super::solo::Solo;
use super::{Defaults, Input, Output, computer};
use crate::course::{Bookmark, Mark};
use crate::game::{Dice, Position, Reason, Setup};
use crate::lobby::{LobbyError, Member, Name, Update};
use crate::message::{AccountEvent, CloseReason, Command, Event, LessonEvent, Refusal, TableEvent};

pub struct Session {
    pub(super) mode: Mode,
    pub(super) cx: Context,
    pub(super) account: Account,
    hints: Hints,
}

impl Session {
    pub fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        let cx = Context {
            member,
            is_bot: false,
            game: None,
            level: defaults.level,
            dice: Dice::seed_from_u64(defaults.seed.unwrap_or(entropy[0])),
            unseeded_dice: Dice::seed_from_u64(entropy[1]),
            now,
            out: Output::default(),
            defaults,
        };
        Self { mode: Mode::Free, cx, account: Account::default(), hints: Hints::default() }
    }

    pub fn step(&mut self, input: Input, now: Instant) -> Output {
        self.cx.now = now;
        let is_unasked = matches!(input, Input::News);
        let done = match input {
            Input::Arrived => self.start_solo(self.cx.defaults.game.clone(), Some(Event::Welcome)),
            Input::Command(command) => self.obey(command),
            Input::News => self.in_mode(|mode, cx| Ok(mode.fetch_news(cx))),
            Input::Stored(reply) => self.in_account(|account, cx| account.receive(reply, cx)),
            Input::Close(reason) => self.close(reason),
        };
        if let Err(refusal) = done {
            self.cx.say(Event::Refused(refusal));
        }
        if self.account.is_locked_out() && self.mode.close_reason().is_none() {
            let _ = self.close(CloseReason::WrongCodes);
        }
        let is_silent = is_unasked && self.cx.out.events.is_empty();
        if !is_silent && self.cx.out.request.is_none() {
            self.cx.say(
                self.mode
                    .close_reason()
                    .map_or_else(|| Event::Ask(self.mode.question(&self.cx)), Event::Bye),
            );
        }
        mem::take(&mut self.cx.out)
    }

    /// A refusal leaves the session as it was.
    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Blank => Ok(()),
            Command::Move(attempt) => self.in_mode(|mode, cx| mode.attempt(attempt, cx)),
            Command::Answer(false) if self.mode.question(&self.cx).no_means_quit() => {
                self.close(CloseReason::Quit)
            }
            Command::Answer(yes) => self.in_mode(|mode, cx| mode.answer(yes, cx)),
            Command::Resign => self.in_mode(Mode::resign),
            Command::Unreadable(error) => self.in_mode(|mode, cx| mode.unreadable(error, cx)),
            Command::Invalid(refusal) => Err(refusal),

            Command::Help(topic) => self.tell(Event::Help(topic)),
            Command::Games => self.tell(Event::Games),
            Command::Rules => self.rules(),
            Command::Level(level) => {
                self.cx.level = level.unwrap_or(self.cx.level);
                self.tell(Event::Level(self.cx.level))
            }

            Command::Hint => {
                let hint = self.hints.next(self.position_for_coach()?);
                self.help_with(hint)
            }
            Command::Why if !self.cx.is_bot && self.mode.position(&self.cx).is_none() => {
                self.tell(coach::review(&self.cx).map_err(|_| Refusal::NoGame)?)
            }
            Command::Moves => self.help_with(Event::Moves(self.position_for_coach()?)),
            Command::Why => self.help_with(Event::Why(self.position_for_coach()?)),
            Command::Solve(setup) => {
                self.check_help_is_allowed()?;
                // A drawn start uses a copy of the dice, so that the game in progress is untouched.
                self.help_with(Event::Solved(setup.start(&mut self.cx.dice.clone())))
            }
            Command::Undo => self.go_back(coach::undo),
            Command::Retry => self.go_back(coach::retry),
            Command::Review => self.tell(coach::review(&self.cx)?),

            Command::Play(setup) => self.start_solo(setup, None),
            Command::Lesson(number) => self.start_lesson(number),
            Command::Exam(setup) => self.start_exam(setup),
            Command::Host { game, kept_for } => self.host(game, kept_for),
            Command::Join(host) => {
                self.sit_down(self.cx.member()?.join(host.as_ref(), self.cx.now)?)
            }
            Command::Watch(player) => self.sit_down(self.cx.member()?.watch(&player)?),
            Command::Leave => self.leave(),
            Command::Bot => self.become_bot(),
            Command::Quit => self.close(CloseReason::Quit),

            Command::Name(name) => {
                let member = self.cx.member()?;
                name.map(|name| member.rename(name)).transpose()?;
                self.tell(TableEvent::Named(member.name()))
            }
            Command::Who => self.tell(TableEvent::Listing(self.cx.member()?.who())),
            Command::Login(code) => self.account.log_in(code, &mut self.cx),
            Command::Logout => self.in_account(Account::log_out),
            Command::Marks => {
                self.account.list_marks(&mut self.cx);
                Ok(())
            }
        }
    }

    fn tell(&mut self, event: impl Into<Event>) -> Result<(), Refusal> {
        self.cx.say(event);
        Ok(())
    }

    /// Lets the mode handle an input, and makes the transition that it asks for.
    fn in_mode(
        &mut self,
        handle: impl FnOnce(&mut Mode, &mut Context) -> Result<Transition, Refusal>,
    ) -> Result<(), Refusal> {
        let before = self.mode.progress();
        match handle(&mut self.mode, &mut self.cx)? {
            Transition::Stay => {
                if let Some(now) = self.mode.progress().filter(|now| Some(now) != before.as_ref()) {
                    self.account.set_bookmark(now.at, &mut self.cx);
                }
            }
            Transition::Leave => self.mode = Mode::Free,
            Transition::Earn(mark) => {
                self.mode = Mode::Free;
                self.account.earn(mark, &mut self.cx);
            }
        }
        Ok(())
    }

    fn in_account(
        &mut self,
        handle: impl FnOnce(&mut Account, &mut Context) -> Result<AccountChange, Refusal>,
    ) -> Result<(), Refusal> {
        if handle(&mut self.account, &mut self.cx)? == AccountChange::LoggedOut {
            self.stop();
            self.cx.say(AccountEvent::LoggedOut);
        }
        Ok(())
    }

    /// Gives up whatever is going on, for something else.
    fn stop(&mut self) {
        mem::replace(&mut self.mode, Mode::Free).abandon(Reason::Left, &mut self.cx);
        seat::stop_watching(Reason::Left, &mut self.cx);
        computer::give_up(&mut self.cx);
        (self.cx.game, self.hints) = (None, Hints::default());
    }

    fn start_solo(&mut self, setup: Setup, greeting: Option<Event>) -> Result<(), Refusal> {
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
    fn start_lesson(&mut self, number: Option<usize>) -> Result<(), Refusal> {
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

    fn start_exam(&mut self, setup: Setup) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        self.stop();
        self.mode = Mode::Exam(Box::new(Examination::start(setup, &mut self.cx)));
        self.account.warn_guest(&mut self.cx);
        Ok(())
    }

    fn host(&mut self, setup: Option<Setup>, kept_for: Option<Name>) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        let setup = setup.unwrap_or_else(|| self.cx.defaults.game.clone());
        let start = setup.start(&mut self.cx.dice).playable()?;
        self.sit_down(self.cx.member()?.host(start.clone(), setup.side, kept_for.clone())?)?;
        self.tell(TableEvent::Opened { host: self.cx.member()?.name(), kept_for, start })
    }

    fn sit_down(&mut self, update: Update) -> Result<(), Refusal> {
        // The lobby has already taken the player from any other table.
        if let Mode::Table(_) = self.mode {
            self.mode = Mode::Free;
        }
        self.stop();
        self.mode = Seat::take(update, &mut self.cx).map_or(Mode::Free, Mode::Table);
        Ok(())
    }

    fn leave(&mut self) -> Result<(), Refusal> {
        match &self.mode {
            Mode::Table(seat) => {
                seat.leave(Reason::Left, &mut self.cx);
                self.mode = Mode::Free;
                self.cx.say(TableEvent::Left);
            }
            Mode::Lesson(_) => self.stop(),
            _ => return Err(Refusal::NotAtTable),
        }
        Ok(())
    }

    fn become_bot(&mut self) -> Result<(), Refusal> {
        self.check_not_playing_classmate()?;
        // A program never meant to play the opening game, so that is no loss.
        if !self.cx.is_bot && matches!(self.mode, Mode::Solo(_)) {
            computer::cancel(&mut self.cx);
        }
        self.stop();
        self.cx.is_bot = true;
        self.tell(Event::Hello)
    }

    fn close(&mut self, reason: CloseReason) -> Result<(), Refusal> {
        mem::replace(&mut self.mode, Mode::Closed(reason))
            .abandon(reason.game_ending(), &mut self.cx);
        computer::forfeit(reason.game_ending(), &mut self.cx);
        // The name is free before the goodbye is sent, so that it can be used again at once.
        self.cx.member = None;
        self.account.save(&mut self.cx);
        Ok(())
    }

    fn check_not_playing_classmate(&self) -> Result<(), LobbyError> {
        if self.mode.deadline().is_some() { Err(LobbyError::InGame) } else { Ok(()) }
    }

    fn rules(&mut self) -> Result<(), Refusal> {
        let position = match (&self.mode, self.mode.position(&self.cx), &self.cx.game) {
            (_, Some(position), _) => position.clone(),
            (_, None, Some(game)) => game.state().start().clone(),
            (Mode::Solo(solo), None, None) => solo.setup().start(&mut self.cx.unseeded_dice),
            _ => return Err(Refusal::NoGame),
        };
        self.tell(Event::Rules(position))
    }

    fn check_help_is_allowed(&self) -> Result<(), Refusal> {
        if self.mode.allows_help(&self.cx) { Ok(()) } else { Err(Refusal::NoHelpNow) }
    }

    fn position_for_coach(&self) -> Result<Position, Refusal> {
        self.check_help_is_allowed()?;
        self.mode.position(&self.cx).cloned().ok_or(Refusal::NoGame)
    }

    fn help_with(&mut self, event: Event) -> Result<(), Refusal> {
        self.cx.say(event);
        self.mode.note_help(&mut self.cx);
        Ok(())
    }

    fn go_back(&mut self, how: fn(&mut Context) -> Result<(), Refusal>) -> Result<(), Refusal> {
        if let Mode::Exam(_) = self.mode {
            return Err(Refusal::NoGoingBack);
        }
        how(&mut self.cx)?;
        self.mode.note_help(&mut self.cx);
        Ok(())
    }
}
