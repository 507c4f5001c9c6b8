//! Stop 4 of the tour: the session, which is one player's state machine.
//!
//! All of it is one function, [`Session::step`]: an input goes in, and events come out. There is
//! no socket here, no clock, no English and no `async`. So the same session serves a terminal, a
//! bot and a page, and its tests are plain calls.
//!
//! Our student's `2` takes this way:
//!
//! 1. [`Session::step`] gets it as an [`Input::Command`].
//! 2. [`Session::obey`], in `commands.rs`, passes the move to the [`Mode`], which is what the
//!    player is doing.
//! 3. [`Mode::attempt`], in `mode/input.rs`, checks that the move is legal.
//! 4. [`computer::play`] plays it and the computer's reply, and adds an event for each.
//! 5. [`Session::end_reply`] adds the next question, and `step` returns the events.
//!
//! Each mode has a module of its own, such as `solo` or `lesson`, and only `switch/` changes from
//! one to another. `account/` has logins and saving.

mod account;
mod arena;
mod coach;
mod commands;
mod computer;
mod context;
mod current_game;
mod defaults;
mod exam;
mod follow;
mod help;
mod lesson;
mod mode;
mod news;
mod practice;
mod report;
mod seat;
mod solo;
mod switch;
mod teacher;
#[cfg(test)]
mod tests;
mod together;
mod undo;
mod wrong_codes;

use std::mem;
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use tokio::sync::Notify;

use self::account::Account;
use self::coach::Hints;
use self::context::Context;
use self::current_game::CurrentGame;
pub use self::defaults::{Defaults, Ports};
pub use self::lesson::Pager;
pub use self::mode::Mode;
use self::report::Reporter;
use crate::course::Mark;
use crate::game::{LogEntry, Position, SharedName};
use crate::lobby::{ArenaStatus, Member, Presence};
use crate::message::{CloseReason, Command, Event, MarkAttempt, NextTry, Question, Refusal};
use crate::records::{StoreReply, StoreRequest};

/// Something that has happened, which the driver gives to [`Session::step`].
pub enum Input {
    /// The player has connected. This is the first input of a session.
    Arrived,
    /// The player has typed a line or pressed a button.
    Command(Command),
    /// The lobby has news, or the time for a move has run out.
    News,
    /// The player's page has gone away or come back.
    Presence(Presence),
    /// Storage has answered the last [`Output::request`].
    Stored(StoreReply),
    /// The session has to end, for this reason.
    Close(CloseReason),
}

/// What one step has produced, for the driver to pass on.
#[derive(Default)]
pub struct Output {
    /// What the player is told. Events are facts, which the transport puts into words.
    pub events: Vec<Event>,
    /// The moves and results that go into the log.
    pub log: Vec<LogEntry>,
    /// A mark that the player has just earned, which goes into the log too.
    pub earned: Option<Mark>,
    /// Whether the player has given a wrong code or key. The log warns when many do.
    pub has_wrong_code: bool,
    /// A try at a check or an exam, for the student's history. Nothing waits for it to be written.
    pub tried: Option<Box<MarkAttempt>>,
    /// A request for storage. The reply to the player is not finished until the answer has come
    /// back as [`Input::Stored`].
    pub request: Option<StoreRequest>,
}

/// One player's state, from their arrival to their goodbye.
///
/// A transport may look at the public parts between steps, to draw a page.
pub struct Session {
    /// What the player is doing: a game, a lesson, a table.
    pub mode: Mode,
    /// What every mode works on: the game, the dice and the reply so far.
    pub cx: Context,
    /// Who is logged in, and what work is not yet saved.
    pub account: Account,
    /// The last hint, so that the next can say more.
    hints: Hints,
    /// Keeps the lobby up to date on this session, for teachers to see.
    reporter: Reporter,
    /// Whether a reply has begun, and has not yet ended with a question.
    owes_question: bool,
}

impl Session {
    /// Makes a session that waits for [`Input::Arrived`]. `member` is its way to the lobby, or
    /// `None` where there is no server.
    ///
    /// Chance and time come from the caller, so that a test can repeat a session exactly.
    pub fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        pager: Pager,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        Self {
            mode: Mode::Free,
            cx: Context::new(defaults, member, pager, entropy, now),
            account: Account::default(),
            hints: Hints::default(),
            reporter: Reporter::default(),
            owes_question: false,
        }
    }

    /// Handles one input, and returns all that follows from it.
    ///
    /// Time limits run on `now`, which can stand still. A mark is dated by `date`.
    pub fn step(&mut self, input: Input, now: Instant, date: SystemTime) -> Output {
        self.cx.now = now;
        self.cx.date = date;
        if matches!(input, Input::Arrived | Input::Command(_)) {
            self.owes_question = true;
        }

        // A player's mistake is no error of ours. It is one more thing to tell them.
        if let Err(refusal) = self.handle(input) {
            self.refuse(refusal);
        }
        self.report_to_lobby();
        self.end_reply();

        // Everything above has added to `cx.out`. The next step begins with an empty one.
        mem::take(&mut self.cx.out)
    }

    /// Hands an input to the part of the session that it is for.
    fn handle(&mut self, input: Input) -> Result<(), Refusal> {
        match input {
            Input::Arrived => self.start_solo(self.cx.defaults.game.clone(), Some(Event::Welcome)),
            // A blank line only has the question asked again, and is not counted as understood.
            Input::Command(Command::Blank) => Ok(()),
            Input::Command(command) => {
                let result = self.obey(command);
                self.reporter.count_line(&result);
                result
            }
            Input::News => self.fetch_news(),
            Input::Presence(presence) => self.set_presence(presence),
            Input::Stored(reply) => self.pass_to_account(|account, cx| account.receive(reply, cx)),
            Input::Close(reason) => {
                self.close(reason);
                Ok(())
            }
        }
    }

    /// Tells the player why their input was refused, and closes after their last wrong code or key.
    fn refuse(&mut self, refusal: Refusal) {
        let was_last_try = matches!(
            refusal,
            Refusal::WrongCode(NextTry::Never) | Refusal::WrongKey(NextTry::Never)
        );
        self.cx.say(Event::Refused(refusal));
        if was_last_try {
            self.close(CloseReason::WrongCodes);
        }
    }

    /// Tells the lobby who the player is and what they are doing, if that has changed.
    fn report_to_lobby(&mut self) {
        self.reporter.report(&self.mode, &self.account, &mut self.cx);
    }

    /// Ends the reply with a question or a goodbye, unless storage has still to answer.
    ///
    /// News that changes nothing for the player is no reply, and they are not asked again after it.
    fn end_reply(&mut self) {
        let mut events = self.cx.out.events.iter();
        let are_all_asides =
            events.all(|event| matches!(event, Event::Aside(_) | Event::Account(_)));
        if !are_all_asides {
            self.owes_question = true;
        }

        let awaits_storage = self.cx.out.request.is_some();
        if self.owes_question && !awaits_storage {
            self.owes_question = false;
            self.cx.say(self.question_or_goodbye());
        }
    }

    /// Returns the last event of a reply.
    fn question_or_goodbye(&self) -> Event {
        if let Some(reason) = self.close_reason() {
            return Event::Bye(reason);
        }
        match (self.question(), &self.cx.game) {
            // Two players share the screen, so the question has to say whose move it is.
            (Question::Move(position), Some(CurrentGame::Together(game))) => {
                let mover = game.players()[game.mover()].clone();
                Event::Ask(Question::MoveOf(mover, position.into()))
            }
            (question, _) => Event::Ask(question),
        }
    }

    /// Returns what the player is being asked, or what they are waiting for.
    pub fn question(&self) -> Question {
        self.mode.question(&self.cx)
    }

    /// Returns the open question, which helps to read a person's line. Returns `None` for a bot,
    /// whose lines must be exact.
    pub fn question_to_person(&self) -> Option<Question> {
        if self.cx.is_bot { None } else { Some(self.question()) }
    }

    /// Returns the position that the player has to think about, if there is one.
    pub fn position(&self) -> Option<&Position> {
        self.mode.position(&self.cx)
    }

    /// Returns why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        self.mode.close_reason()
    }

    /// Returns the bell that the lobby rings when it has news for this session. The driver waits
    /// for it, and then gives [`Input::News`]. A session that is in no lobby has none.
    pub fn lobby_wakeup(&self) -> Option<&Notify> {
        self.cx.member.as_ref().map(Member::wakeup)
    }

    /// Whether the player waits for somebody else, or is a teacher who looks on. Neither is idling.
    pub fn awaits_others(&self) -> bool {
        if self.cx.is_teacher {
            return true;
        }
        match self.cx.live_game() {
            Some(game) => !game.plays(game.state().mover()),
            None => self.mode.arena_status().is_some_and(|status| status != ArenaStatus::Paused),
        }
    }

    /// Returns the player's name, if they are a guest who would miss something by starting afresh.
    pub fn guest_worth_keeping(&self) -> Option<SharedName> {
        if !self.account.is_guest() || self.cx.is_teacher {
            return None;
        }
        let name = self.cx.member.as_ref()?.name();
        // The first move may be the computer's, so only a second shows that the guest has played.
        let has_played = self.cx.game.as_ref().is_some_and(|game| game.state().round() > 1);
        let has_begun = name.is_chosen()
            || !self.account.unsaved.done_here.is_empty()
            || !matches!(self.mode, Mode::Free | Mode::Solo(_))
            || has_played;
        has_begun.then_some(name)
    }
}
