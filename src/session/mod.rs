//! One player's state machine. It has no socket and no clock, so its tests are plain calls.

mod account;
mod coach;
mod ending;
mod exam;
mod lesson;
mod solo;
mod table;
#[cfg(test)]
mod tests;

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use rand::SeedableRng;
use tokio::sync::Notify;

use account::Account;
use lesson::Lesson;

use crate::course::Exam;
use crate::game::{Attempt, Dice, Game, Level, LogEntry, Position, Setup, Side};
use crate::lobby::{Member, Place};
use crate::message::{CloseReason, Command, Event, ParseError, Question, Refusal, Wait};
use crate::records::{Reply, Request};

pub enum Input {
    Arrived,
    Command(Command),
    /// The wakeup rang, or the deadline passed.
    News,
    /// The answer to the last request.
    Stored(Reply),
    Close(CloseReason),
}

#[derive(Default)]
pub struct Output {
    pub events: Vec<Event>,
    pub log: Vec<LogEntry>,
    /// If there is one, the reply goes on when it has been answered.
    pub request: Option<Request>,
}

/// What a session starts with.
#[derive(Clone, Debug)]
pub struct Defaults {
    pub game: Setup,
    pub level: Level,
    pub seed: Option<u64>,
}

#[cfg(any(test, fuzzing))]
impl Defaults {
    pub fn for_tests() -> Self {
        Self { game: "classic".parse().unwrap(), level: Level::Random, seed: Some(1) }
    }
}

pub struct Session {
    defaults: Arc<Defaults>,
    /// None where there is no server.
    member: Option<Member>,
    is_bot: bool,
    mode: Mode,
    /// The game in progress, or the last one.
    sitting: Option<Sitting>,
    level: Level,
    dice: Dice,
    /// For lessons and exams, which no seed may make predictable.
    fresh_dice: Dice,
    /// The position of the last hint, and how many it has had.
    hinted: Option<Box<(Position, u8)>>,
    account: Account,
    /// The time of the step in hand.
    now: Instant,
    out: Output,
}

/// What the player is doing, beyond the game on the board.
enum Mode {
    Free,
    /// About to play this, once it has its sticks.
    Sticks(Setup),
    /// Playing this against the computer, as often as they like.
    Solo(Setup),
    Lesson(Lesson),
    Exam(Box<Exam>),
    Table(Place),
    Closed(CloseReason),
}

/// A game as one person sees it.
struct Sitting {
    game: Game,
    /// None for a watcher.
    side: Option<Side>,
}

/// A refusal leaves the session as it was.
type Obeyed = Result<(), Refusal>;

impl Session {
    pub fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        Self {
            member,
            is_bot: false,
            mode: Mode::Free,
            sitting: None,
            level: defaults.level,
            dice: Dice::seed_from_u64(defaults.seed.unwrap_or(entropy[0])),
            fresh_dice: Dice::seed_from_u64(entropy[1]),
            hinted: None,
            account: Account::default(),
            now,
            out: Output::default(),
            defaults,
        }
    }

    /// Why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        if let Mode::Closed(reason) = self.mode { Some(reason) } else { None }
    }

    /// At a table, this rings for [`Input::News`].
    pub fn wakeup(&self) -> Option<&Notify> {
        self.member.as_ref().filter(|_| matches!(self.mode, Mode::Table(_))).map(Member::wakeup)
    }

    /// When the move clock runs out. Both players keep it, as the mover may be stuck on their
    /// socket.
    pub fn deadline(&self) -> Option<Instant> {
        if let Mode::Table(Place::Playing { deadline }) = self.mode { Some(deadline) } else { None }
    }

    /// Waiting for somebody else's move is not idling.
    pub fn awaits_move(&self) -> bool {
        self.live().is_some_and(|sitting| sitting.side != Some(sitting.game.mover()))
    }

    pub fn step(&mut self, input: Input, now: Instant) -> Output {
        self.now = now;
        let is_unasked = matches!(input, Input::News);
        let obeyed = match input {
            Input::Arrived => self.arrive(),
            Input::Command(command) => self.obey(command),
            Input::News => self.ask_lobby(Member::look),
            Input::Stored(reply) => self.hear_from_storage(reply),
            Input::Close(reason) => self.close(reason),
        };
        if let Err(refusal) = obeyed {
            self.say(Event::Refused(refusal));
        }
        let is_silent = is_unasked && self.out.events.is_empty();
        if !is_silent && self.out.request.is_none() {
            self.say(self.close_reason().map_or_else(|| Event::Ask(self.question()), Event::Bye));
        }
        mem::take(&mut self.out)
    }

    fn obey(&mut self, command: Command) -> Obeyed {
        let is_exam = matches!(self.mode, Mode::Exam(_));
        match command {
            Command::Blank => Ok(()),
            Command::Move(attempt) if is_exam => self.answer_exam(Some(attempt)),
            Command::Move(attempt) => self.attempt(attempt),
            Command::Answer(yes) => self.answer(yes),
            Command::Unreadable(error)
                if is_exam && (self.is_bot || !matches!(error, ParseError::NearMiss(..))) =>
            {
                self.answer_exam(None)
            }
            Command::Unreadable(error) => Err(Refusal::Unreadable(error, self.question())),
            Command::Invalid(refusal) => Err(refusal),

            Command::Help(topic) => self.tell(Event::Help(topic)),
            Command::Games => self.tell(Event::Games),
            Command::Rules => self.rules(),
            Command::Quit => self.close(CloseReason::Quit),
            Command::Play(setup) => self.play(setup),
            Command::Level(level) => self.set_level(level),
            Command::Resign => self.resign(),
            Command::Hint => self.hint(),
            Command::Why => self.why(),
            Command::Solve(setup) => self.solve(&setup),
            Command::Undo => self.undo(),
            Command::Review => self.review(),
            Command::Retry => self.retry(),
            Command::Lesson(number) => self.start_lesson(number),
            Command::Name(name) => self.name(name),
            Command::Who => self.who(),
            Command::Host { game, kept_for } => self.host(game, kept_for),
            Command::Join(host) => self.join(host.as_ref()),
            Command::Watch(player) => self.watch(&player),
            Command::Leave => self.leave(),
            Command::Bot => self.become_bot(),
            Command::Exam(setup) => self.start_exam(setup),
            Command::Login(code) => self.log_in(code),
            Command::Marks => self.marks(),
        }
    }

    fn question(&self) -> Question {
        match (&self.mode, self.live()) {
            (_, Some(Sitting { game, .. })) if self.awaits_move() => {
                Question::Wait(Wait::Move(game.players()[game.mover()].clone()))
            }
            (_, Some(sitting)) => Question::Move(sitting.game.position().clone()),
            (Mode::Exam(exam), None) => Question::Move(exam.position().clone()),
            (Mode::Sticks(_), None) => Question::Sticks,
            (Mode::Solo(_) | Mode::Table(Place::Finished { said_yes: false }), None) => {
                Question::Again
            }
            (Mode::Table(Place::Finished { said_yes: true }), None) => {
                Question::Wait(Wait::Rematch)
            }
            (Mode::Table(Place::Hosting), None) => Question::Wait(Wait::Opponent),
            (Mode::Table(_), None) => Question::Wait(Wait::Game),
            (Mode::Lesson(lesson), None) => lesson.question(),
            (Mode::Free | Mode::Closed(_), None) => Question::Next,
        }
    }

    fn attempt(&mut self, attempt: Attempt) -> Obeyed {
        match (self.question(), attempt) {
            (Question::Move(position), _) => {
                let play = position
                    .check(attempt)
                    .map_err(|illegal| Refusal::Illegal(illegal, position))?;
                if let Mode::Table(_) = self.mode {
                    return self.ask_lobby(|member, now| member.play(play, now));
                }
                self.carry_on(Some(play));
                Ok(())
            }
            _ if matches!(self.mode, Mode::Table(Place::Watching)) => Err(Refusal::Watching),
            (Question::Sticks, Attempt { verb: None, heap: None, amount }) => {
                self.choose_sticks(amount)
            }
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    fn answer(&mut self, yes: bool) -> Obeyed {
        match (self.question(), yes) {
            (Question::Again, true) if matches!(self.mode, Mode::Table(_)) => self.rematch(),
            (Question::Again, true) => self.play_again(),
            (Question::Again | Question::Next | Question::Wait(Wait::Rematch), false) => {
                self.close(CloseReason::Quit)
            }
            (Question::CanYouWin | Question::GoFirst | Question::GoOn, _) => {
                self.answer_lesson(yes)
            }
            (question, _) => Err(Refusal::Untimely(question)),
        }
    }

    fn rules(&mut self) -> Obeyed {
        let position = match (&self.mode, self.facing(), &self.sitting) {
            (_, Some(position), _) => position.clone(),
            (_, None, Some(sitting)) => sitting.game.start().clone(),
            (Mode::Sticks(setup), None, None) => setup.start(&mut self.fresh_dice),
            _ => return Err(Refusal::NoGame),
        };
        self.tell(Event::Rules(position))
    }

    /// The game that is on.
    fn live(&self) -> Option<&Sitting> {
        self.sitting.as_ref().filter(|sitting| sitting.game.outcome().is_none())
    }

    /// The position that the player has to think about.
    fn facing(&self) -> Option<&Position> {
        match (&self.mode, self.live()) {
            (_, Some(sitting)) => Some(sitting.game.position()),
            (Mode::Lesson(lesson), None) => lesson.position(),
            (Mode::Exam(exam), None) => Some(exam.position()),
            _ => None,
        }
    }

    fn say(&mut self, event: Event) {
        self.out.events.push(event);
    }

    /// For a command that does nothing but say something.
    fn tell(&mut self, event: Event) -> Obeyed {
        self.say(event);
        Ok(())
    }
}
