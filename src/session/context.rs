//! The part of a session that every mode works on.

use std::borrow::Cow;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Instant, SystemTime};

use super::{Output, Pager};
use crate::course::{Course, Mark, Skill};
use crate::game::{Dice, Game, GameState, Level, LogEntry, Outcome, Setup, Side};
use crate::lobby::{LobbyError, Member, Name, Opponent, Teacher, TryResult};
use crate::message::{Aside, Ending, Event, Refusal, ServerAddress, TeacherKey};

/// What a session starts with.
#[derive(Clone, Debug)]
pub struct Defaults {
    pub game: Setup,
    pub level: Level,
    pub seed: Option<u64>,
    /// None where there is no server.
    pub teacher_key: Option<TeacherKey>,
    pub course: Arc<Course>,
    /// None where there is no server.
    pub ports: Option<Ports>,
}

/// The ports that a server listens on, and the address under which students know it.
#[derive(Clone, Debug)]
pub struct Ports {
    pub line: u16,
    pub web: Option<u16>,
    /// None unless the server was told its address.
    pub public: Option<ServerAddress>,
}

pub struct Context {
    pub defaults: Arc<Defaults>,
    /// None where there is no server.
    pub member: Option<Member>,
    /// The address of the server that a terminal has connected to.
    pub server_ip: Option<IpAddr>,
    pub pager: Pager,
    pub is_bot: bool,
    pub is_teacher: bool,
    /// As the lobby last said. It does not hold for a teacher.
    pub is_coach_off: bool,
    /// The game in progress, or the last one. It outlives its mode, so that it can be reviewed.
    pub game: Option<CurrentGame>,
    /// At a table, as the player was last told.
    pub opponent: Option<Opponent>,
    /// When the move is due in the game that is shown, for a watcher too.
    pub deadline: Option<Instant>,
    pub level: Level,
    pub dice: Dice,
    /// For lessons and exams, which no seed may make predictable.
    pub unseeded_dice: Dice,
    /// The time of the step in hand, and what it has produced so far.
    pub now: Instant,
    pub out: Output,
    /// The same time by the calendar. Unlike `now`, it never stands still.
    pub date: SystemTime,
}

pub enum CurrentGame {
    Computer {
        game: Game,
        side: Side,
    },
    /// Both players are at this screen, so neither side is "you".
    Together(Game),
    /// The lobby keeps the moves, and shares its record of them once the game is over. A teacher
    /// who follows a student has the record all along.
    Table {
        state: GameState,
        /// None for a watcher.
        side: Option<Side>,
        record: Option<Arc<Game>>,
    },
}

/// What a mode wants done after it has handled an input.
#[must_use]
pub enum Transition {
    Stay,
    Leave,
    /// Leave, and record this mark.
    Earn(Mark),
    /// Stay, and record this.
    Practised(Skill),
}

impl CurrentGame {
    pub fn state(&self) -> &GameState {
        match self {
            Self::Computer { game, .. } | Self::Together(game) => game,
            Self::Table { state, .. } => state,
        }
    }

    /// None for a watcher.
    pub fn side(&self) -> Option<Side> {
        match *self {
            Self::Computer { side, .. } => Some(side),
            Self::Together(_) => None,
            Self::Table { side, .. } => side,
        }
    }

    /// Whether this side's moves are made at this screen.
    pub fn plays(&self, side: Side) -> bool {
        matches!(self, Self::Together(_)) || self.side() == Some(side)
    }

    /// The game with its moves, once it is over.
    pub fn finished(&self) -> Option<&Game> {
        self.record().filter(|game| game.outcome().is_some())
    }

    fn record(&self) -> Option<&Game> {
        match self {
            Self::Computer { game, .. } | Self::Together(game) => Some(game),
            Self::Table { record, .. } => record.as_deref(),
        }
    }

    /// Ends the game, and returns what the player and the log are told.
    pub fn end(&mut self, outcome: Outcome) -> (Event, LogEntry) {
        let entry = match self {
            Self::Computer { game, .. } | Self::Together(game) => game.end(outcome),
            Self::Table { state, .. } => state.end(outcome),
        };
        let (players, position) = (self.state().players().clone(), self.state().position().clone());
        (Event::Ended(Ending { players, side: self.side(), outcome, position }), entry)
    }
}

impl Context {
    pub fn say(&mut self, event: impl Into<Event>) {
        self.out.events.push(event.into());
    }

    /// A program would take an unasked line for the start of a reply, so only a person is told.
    pub fn mention(&mut self, aside: Aside) {
        self.out.events.extend((!self.is_bot).then_some(Event::Aside(aside)));
    }

    pub fn member(&self) -> Result<&Member, Refusal> {
        self.member.as_ref().ok_or(Refusal::Offline)
    }

    /// Returns the server's public address, or else the one that the player has connected to.
    pub fn server_address(&self) -> Option<ServerAddress> {
        let Ports { line, web, public } = self.defaults.ports.clone()?;
        if public.is_some() {
            return public;
        }
        let ip = self.server_ip?.to_canonical();
        let page = web.map(|port| format!("http://{}/", SocketAddr::new(ip, port)));
        Some(ServerAddress { host: ip.to_string(), line_port: line, page })
    }

    pub fn has_coach(&self) -> bool {
        !self.is_coach_off || self.is_teacher
    }

    /// The one way to a teacher's powers.
    pub fn teacher(&self) -> Result<Teacher<'_>, Refusal> {
        self.is_teacher.then_some(Teacher(self.member()?)).ok_or(Refusal::NotTeacher)
    }

    /// Names are logged and shown to all, so the teacher's key must not become one by mistake.
    pub fn check_not_key(&self, name: &Name) -> Result<(), Refusal> {
        let is_key = [name.as_str(), &name.key()]
            .map(|text| Some(TeacherKey::of(text)))
            .contains(&self.defaults.teacher_key);
        if is_key { Err(LobbyError::ReservedName.into()) } else { Ok(()) }
    }

    pub fn record_try(&self, tried: TryResult) {
        if let Some(member) = &self.member {
            member.record_try(tried, self.now);
        }
    }

    /// The game that is on.
    pub fn live_game(&self) -> Option<&CurrentGame> {
        self.game.as_ref().filter(|game| game.state().outcome().is_none())
    }

    /// [`Self::game`] with its moves. At a table there may be more than the player has been told.
    pub fn game_with_moves(&self) -> Option<Cow<'_, Game>> {
        let current = self.game.as_ref()?;
        let in_lobby =
            || self.member.as_ref()?.game().filter(|game| game.id() == current.state().id());
        current.record().map(Cow::Borrowed).or_else(|| in_lobby().map(Cow::Owned))
    }
}

#[cfg(any(test, fuzzing))]
impl Defaults {
    pub fn for_tests() -> Self {
        static COURSE: std::sync::LazyLock<Arc<Course>> =
            std::sync::LazyLock::new(|| Course::read(Course::BUILT_IN).unwrap().into());
        let course = COURSE.clone();
        Self {
            teacher_key: Some(TeacherKey::of("the teacher's key")),
            course,
            game: "classic".parse().unwrap(),
            level: Level::Random,
            seed: Some(1),
            ports: None,
        }
    }
}
