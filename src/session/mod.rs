//! Stop 4 of the tour: the session, which is one player's state machine.
//!
//! All of it is one function, [`Session::step`]: an input goes in, and events come out. There is
//! no socket here, no clock, no English and no `async`. So the same session serves a terminal, a
//! bot and a page, and its tests are plain calls.
//!
//! A move goes from [`Session::obey`] to [`Mode::attempt`], which checks it, and on to
//! [`computer::play`], which plays it and the computer's reply. Whatever changes the mode, from
//! `in_mode` to `start_lesson`, is in `switch.rs`.

mod account;
mod arena;
mod coach;
mod computer;
mod context;
mod exam;
mod follow;
mod lesson;
mod mode;
mod practice;
mod report;
mod seat;
mod solo;
mod switch;
mod teacher;
#[cfg(test)]
mod tests;
mod together;
mod wrong_codes;

use std::mem;
use std::sync::Arc;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use rand::SeedableRng;
use tokio::sync::Notify;

use self::account::{Account, Next};
use self::coach::Hints;
use self::context::{Context, CurrentGame};
pub use self::context::{Defaults, Ports};
pub use self::lesson::Pager;
pub use self::mode::Mode;
use self::report::Reporter;
use crate::course::{Mark, Work};
use crate::game::{Dice, LogEntry, Player, Position, SharedName};
use crate::lobby::{ArenaStatus, Dismissal, Member, Name, Presence};
use crate::message::{
    ArenaEvent, Aside, CloseReason, Command, Doing, Event, NextTry, PageCommand, Question, Refusal,
    Situation, TableEvent, TeacherEvent, TeacherKey, Tried,
};
use crate::records::{StoreReply, StoreRequest};

pub enum Input {
    Arrived,
    Command(Command),
    /// The lobby has news, or the deadline has passed.
    News,
    /// The player's page has gone away or come back.
    Presence(Presence),
    /// The answer to the last request.
    Stored(StoreReply),
    Close(CloseReason),
}

#[derive(Default)]
pub struct Output {
    /// What the player is told. They are facts, which the transport puts into words.
    pub events: Vec<Event>,
    /// These three are for the log.
    pub log: Vec<LogEntry>,
    pub earned: Option<Mark>,
    pub has_wrong_code: bool,
    /// For the student's history. Nothing waits for it to be written.
    pub tried: Option<Box<Tried>>,
    /// If there is one, the reply goes on when it has been answered.
    pub request: Option<StoreRequest>,
}

/// A transport may look at the public parts between steps, to draw a page.
pub struct Session {
    /// What the player is doing: a game, a lesson, a table.
    pub mode: Mode,
    /// What every mode works on: the game, the dice and the reply so far.
    pub cx: Context,
    pub account: Account,
    hints: Hints,
    reporter: Reporter,
    /// Whether a reply has begun, and has not yet ended with a question.
    owes_question: bool,
}

impl Session {
    /// Chance and time come from the caller, so that a test can repeat a session exactly.
    pub fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        pager: Pager,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        let cx = Context {
            is_coach_off: member.as_ref().is_some_and(|member| member.notice().is_coach_off),
            member,
            server_ip: None,
            pager,
            is_bot: false,
            is_teacher: false,
            game: None,
            opponent: None,
            deadline: None,
            level: defaults.level,
            dice: Dice::seed_from_u64(defaults.seed.unwrap_or(entropy[0])),
            unseeded_dice: Dice::seed_from_u64(entropy[1]),
            now,
            out: Output::default(),
            date: UNIX_EPOCH,
            defaults,
        };
        Self {
            mode: Mode::Free,
            cx,
            account: Account::default(),
            hints: Hints::default(),
            reporter: Reporter::default(),
            owes_question: false,
        }
    }

    /// Time limits run on `now`, which can stand still. A mark is dated by `date`.
    pub fn step(&mut self, input: Input, now: Instant, date: SystemTime) -> Output {
        (self.cx.now, self.cx.date) = (now, date);
        self.owes_question |= matches!(input, Input::Arrived | Input::Command(_));
        let done = match input {
            Input::Arrived => self.start_solo(self.cx.defaults.game.clone(), Some(Event::Welcome)),
            Input::Command(Command::Blank) => Ok(()),
            Input::Command(command) => {
                let done = self.obey(command);
                self.reporter.count_line(&done);
                done
            }
            Input::News => self.fetch_news(),
            Input::Presence(presence) => self.set_presence(presence),
            Input::Stored(reply) => self.in_account(|account, cx| account.receive(reply, cx)),
            Input::Close(reason) => self.close(reason),
        };
        // A player's mistake is no error of ours. It is one more thing to tell them.
        if let Err(refusal) = done {
            self.refuse(refusal);
        }
        self.reporter.report(&self.mode, &self.account, &mut self.cx);
        self.end_reply();
        mem::take(&mut self.cx.out)
    }

    /// Hands each command to the part that it is for. A refusal leaves the session as it was.
    fn obey(&mut self, command: Command) -> Result<(), Refusal> {
        self.reporter.note_answer(&command, &self.mode, &self.cx);
        match command {
            Command::Blank => Ok(()),
            Command::Move(attempt) => self.in_mode(|mode, cx| mode.attempt(attempt, cx)),
            Command::Answer(false) if self.question().no_means_quit() => {
                self.close(CloseReason::Quit)
            }
            Command::Answer(yes) => self.in_mode(|mode, cx| mode.answer(yes, cx)),
            Command::Traps(numbers) => self.in_mode(|mode, cx| mode.list_traps(&numbers, cx)),
            Command::Write(text) => self.in_mode(|mode, cx| mode.write(text, cx)),
            Command::IsTrap => self.in_mode(Mode::say_trap),
            Command::Resign => self.in_mode(Mode::resign),
            Command::Unreadable(error) => self.in_mode(|mode, cx| mode.unreadable(error, cx)),
            Command::Invalid(refusal) => Err(refusal),

            Command::Help => self.tell(Event::HelpFor(self.situation())),
            Command::HelpAll => self.tell(Event::AllCommands { is_teacher: self.cx.is_teacher }),
            Command::HelpOn(word) => self.tell(Event::HelpOn(word)),
            Command::Games => self.tell(Event::Games),
            Command::Check => self.tell(Event::CheckSteps(self.cx.server_address())),
            Command::Rules => self.rules(),
            Command::Level(level) => {
                self.cx.level = level.unwrap_or(self.cx.level);
                self.tell(Event::Level(self.cx.level))
            }

            Command::Hint | Command::Why | Command::Moves | Command::Solve(_) | Command::Review
                if let Some(refusal) = self.why_no_coach() =>
            {
                Err(refusal)
            }
            Command::Hint => {
                let hint = self.hints.next(self.position_for_coach()?);
                self.help_with(hint)
            }
            Command::Why if !self.cx.is_bot && self.position().is_none() => {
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
            Command::Retry(round) => self.go_back(|cx| coach::retry(round, cx)),
            Command::Review => self.tell(coach::review(&self.cx)?),

            Command::Play(setup) => self.start_solo(setup, None),
            Command::Practice(_) if self.cx.is_bot => Err(Refusal::OnlyForPeople),
            Command::Together(setup) => self.start_together(setup, None),
            Command::Practice(setup) => self.refresh_before(Next::Practise(setup.map(Box::new))),
            Command::Lesson(number) => self.start_lesson(number),
            // Another tab may have got further.
            Command::ContinueLesson(number) => self.refresh_before(Next::ContinueLesson(number)),
            Command::Exam(setup) => self.start_exam(setup),
            Command::Host { game, kept_for } => self.host(game, kept_for),
            Command::Join(host) => self.join(host),
            Command::Watch(who) => self.confirm_staff_before(Next::Watch(who.into())),
            Command::Claim => {
                self.in_mode(|mode, cx| Ok(mode.apply(cx.member()?.claim(cx.now)?, cx)))
            }
            // The score is the student's, so a code that has been voided must not get at it.
            Command::Arena => self.refresh_before(Next::JoinArena),
            Command::Leave => self.leave(),
            Command::Bot => self.become_bot(),
            Command::Relay(version) => self.close(CloseReason::Relay(version)),
            Command::Quit => self.close(CloseReason::Quit),

            Command::Name(name) => self.rename(name),
            Command::Who => {
                let member = self.cx.member()?;
                self.tell(TableEvent::Listing(member.who(), member.name()))
            }
            Command::Standings => {
                let (standings, you) = self.cx.member()?.standings(self.cx.now);
                self.tell(ArenaEvent::Standings(standings, you))
            }
            Command::BecomeTeacher(key) => self.become_teacher(key),
            Command::Teacher(command) => self.confirm_staff_before(Next::Teach(command.into())),
            Command::Login(code) => self.account.log_in(code, &mut self.cx),
            Command::Logout => self.in_account(Account::log_out),
            Command::Marks => {
                self.account.list_marks(&mut self.cx);
                Ok(())
            }
            Command::Page(command) => self.obey_page(command),
        }
    }

    fn refuse(&mut self, refusal: Refusal) {
        let was_last_try = matches!(
            refusal,
            Refusal::WrongCode(NextTry::Never) | Refusal::WrongKey(NextTry::Never)
        );
        self.cx.say(Event::Refused(refusal));
        if was_last_try {
            let _ = self.close(CloseReason::WrongCodes);
        }
    }

    /// Every reply ends with a question or a goodbye, once storage has answered. News that changes
    /// nothing for the player is no reply, and they are not asked again after it.
    fn end_reply(&mut self) {
        let is_aside = |event: &Event| matches!(event, Event::Aside(_) | Event::Account(_));
        self.owes_question |= !self.cx.out.events.iter().all(is_aside);
        if self.cx.out.request.is_some() || !mem::take(&mut self.owes_question) {
            return;
        }
        self.cx.say(match (self.close_reason(), self.question(), &self.cx.game) {
            (Some(reason), ..) => Event::Bye(reason),
            (None, Question::Move(position), Some(CurrentGame::Together(game))) => {
                Event::Ask(Question::MoveOf(game.players()[game.mover()].clone(), position.into()))
            }
            (None, question, _) => Event::Ask(question),
        });
    }

    fn obey_page(&mut self, command: PageCommand) -> Result<(), Refusal> {
        match command {
            PageCommand::Remember { marks, bookmarks, skill } => {
                let mut work = Work { bookmarks, skill, ..Work::default() };
                marks.into_iter().for_each(|mark| work.earn(mark, self.cx.date));
                self.account.remember(&work);
            }
            PageCommand::Inherit => self.account.inherit(),
            PageCommand::Framed => self.account.is_framed = true,
            PageCommand::LogInAgain(code) => self.account.log_in_again(code, &mut self.cx),
            PageCommand::ReopenLesson(at) => self.reopen_lesson(at)?,
            PageCommand::OfferOtherTabs(tabs) => self.account.offer_other_tabs(&tabs, &self.cx),
            PageCommand::Adopt(is_theirs) => self.account.adopt(is_theirs, &mut self.cx),
            PageCommand::Refresh if self.account.code().is_none() => {
                self.account.ask_for_roster(&mut self.cx)
            }
            PageCommand::Refresh => self.refresh_before(Next::Nothing)?,
        }
        Ok(())
    }

    pub fn question(&self) -> Question {
        self.mode.question(&self.cx)
    }

    /// The open question, which helps to read a person's line. None for a bot, which must be exact.
    pub fn question_to_person(&self) -> Option<Question> {
        (!self.cx.is_bot).then(|| self.question())
    }

    /// The position that the player has to think about.
    pub fn position(&self) -> Option<&Position> {
        self.mode.position(&self.cx)
    }

    /// Why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        self.mode.close_reason()
    }

    /// This signals that [`Input::News`] is due.
    pub fn lobby_wakeup(&self) -> Option<&Notify> {
        self.cx.member.as_ref().map(Member::wakeup)
    }

    /// Waiting for somebody else is not idling, and nor is a teacher's looking on.
    pub fn awaits_others(&self) -> bool {
        let is_others_turn = |game: &CurrentGame| !game.plays(game.state().mover());
        let is_queued =
            self.mode.arena_status().is_some_and(|status| status != ArenaStatus::Paused);
        self.cx.live_game().map_or(is_queued, is_others_turn) || self.cx.is_teacher
    }

    /// The name of a guest who would miss something if they had to start afresh.
    pub fn guest_worth_keeping(&self) -> Option<SharedName> {
        let name = self.cx.member.as_ref()?.name();
        let has_begun = name.is_chosen()
            || !self.account.unsaved.own.is_empty()
            || !matches!(self.mode, Mode::Free | Mode::Solo(_))
            || self.cx.game.as_ref().is_some_and(|game| game.state().round() > 1);
        (has_begun && self.account.is_guest() && !self.cx.is_teacher).then_some(name)
    }

    fn tell(&mut self, event: impl Into<Event>) -> Result<(), Refusal> {
        self.cx.say(event);
        Ok(())
    }

    fn become_teacher(&mut self, key: TeacherKey) -> Result<(), Refusal> {
        self.cx.member()?;
        self.account.wrong_codes.check_may_try(self.cx.now)?;
        if Some(key) != self.cx.defaults.teacher_key {
            return Err(Refusal::WrongKey(self.account.count_wrong_code(&mut self.cx)));
        }
        self.cx.is_teacher = true;
        self.tell(TeacherEvent::Recognised)
    }

    fn rename(&mut self, name: Option<Name>) -> Result<(), Refusal> {
        let member = self.cx.member()?;
        if let Some(name) = name {
            self.cx.check_not_key(&name)?;
            member.rename(&name)?;
        }
        self.tell(TableEvent::Named(member.name()))
    }

    fn fetch_news(&mut self) -> Result<(), Refusal> {
        let Some(notice) = self.cx.member.as_ref().map(Member::notice) else { return Ok(()) };
        self.reporter.is_followed = notice.is_followed;
        if mem::replace(&mut self.cx.is_coach_off, notice.is_coach_off) != notice.is_coach_off {
            self.cx.mention(Aside::Coach(!notice.is_coach_off));
        }
        match notice.dismissal {
            Some(Dismissal::Kicked) => self.close(CloseReason::Kicked),
            Some(Dismissal::Replaced) => self.close(CloseReason::Replaced),
            None => {
                for name in notice.replaced_names {
                    self.mention_replaced_name(name)?;
                }
                if notice.has_new_arena && matches!(self.mode, Mode::Free) {
                    self.cx.mention(Aside::NewArena);
                }
                if notice.is_work_adopted {
                    self.account.forget_adopted_work(&mut self.cx);
                }
                if notice.is_stale {
                    self.account.update(&mut self.cx);
                }
                self.in_mode(Mode::fetch_news)
            }
        }
    }

    /// Says that a teacher has replaced this name, if it is the player's own or is on their screen.
    fn mention_replaced_name(&mut self, name: SharedName) -> Result<(), Refusal> {
        let players = self.cx.game.as_ref().map(|game| game.state().players());
        let is_in_game = players.is_some_and(|both| both.0.contains(&Player::Named(name.clone())));
        let is_followed = self.mode.followed_screen().is_some_and(|screen| screen.name == name);
        if name == self.cx.member()?.name() {
            self.cx.mention(Aside::NameBarred(name));
        } else if is_in_game || is_followed {
            self.cx.mention(Aside::OtherNameBarred(name));
        }
        Ok(())
    }

    fn set_presence(&mut self, presence: Presence) -> Result<(), Refusal> {
        self.reporter.is_away = presence != Presence::Here;
        self.cx.member()?.set_presence(presence, self.cx.now);
        self.fetch_news()
    }

    /// Sums up what the player is doing, so that `help` can list the commands that fit.
    fn situation(&self) -> Situation {
        let doing = match self.mode {
            _ if self.cx.is_teacher => Doing::Teaching,
            Mode::Solo(_) if self.question() != Question::Again => Doing::Playing,
            Mode::Solo(_) | Mode::Free | Mode::Closed(_) => Doing::BetweenGames,
            Mode::Together(_) => Doing::Together,
            Mode::Lesson(_) => Doing::Lesson,
            Mode::Practice(_) => Doing::Practice,
            Mode::Exam(_) => Doing::Exam,
            Mode::Arena(_) => Doing::Arena,
            Mode::Table(_) if !self.mode.is_watching() => Doing::Table,
            Mode::Table(_) | Mode::Following(_) => Doing::Watching,
        };
        let is_playing = self.cx.live_game().is_some() && !self.mode.is_watching();
        Situation {
            doing,
            can_resign: is_playing || matches!(self.mode, Mode::Exam(_)),
            can_review: self.cx.game.as_ref().is_some_and(|game| game.finished().is_some()),
            has_coach: self.cx.has_coach(),
            has_server: self.cx.member.is_some(),
        }
    }

    fn rules(&mut self) -> Result<(), Refusal> {
        let position = match (&self.mode, self.position(), &self.cx.game) {
            (_, Some(position), _) => position.clone(),
            (_, None, Some(game)) => game.state().start().clone(),
            (_, None, None) if let Question::Traps(traps) = self.question() => {
                traps.largest().clone()
            }
            (Mode::Solo(solo), None, None) => solo.setup().start(&mut self.cx.unseeded_dice),
            _ => return Err(Refusal::NoGame),
        };
        self.tell(Event::Rules(position))
    }

    fn why_no_coach(&self) -> Option<Refusal> {
        // The second game of a pairing has the same start, so a review would give it away.
        let in_arena = self.mode.arena_status().map(|_| Refusal::NoHelpInArena);
        in_arena.or((!self.cx.has_coach()).then_some(Refusal::CoachOff))
    }

    fn check_help_is_allowed(&self) -> Result<(), Refusal> {
        if self.mode.allows_help(&self.cx) { Ok(()) } else { Err(Refusal::NoHelpNow) }
    }

    fn position_for_coach(&self) -> Result<Position, Refusal> {
        self.check_help_is_allowed()?;
        match self.question() {
            Question::Traps(_) | Question::Write => Err(Refusal::NoHelpWithRule),
            _ => self.position().cloned().ok_or(Refusal::NoGame),
        }
    }

    fn help_with(&mut self, event: Event) -> Result<(), Refusal> {
        self.cx.say(event);
        self.mode.note_help(&mut self.cx);
        Ok(())
    }

    fn go_back(
        &mut self,
        how: impl FnOnce(&mut Context) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        if let Mode::Exam(_) = self.mode {
            return Err(Refusal::NoGoingBack);
        }
        let winner = self.cx.game.as_ref().and_then(|game| game.state().outcome()?.winner);
        how(&mut self.cx)?;
        match (&mut self.mode, winner) {
            (Mode::Lesson(lesson), _) => lesson.note_going_back(&mut self.cx),
            (Mode::Together(together), Some(winner)) => together.take_back_win(winner),
            _ => {}
        }
        Ok(())
    }
}
