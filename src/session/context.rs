//! The part of a session that every mode works on.

use std::borrow::Cow;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use rand::SeedableRng;

use super::current_game::CurrentGame;
use super::{Defaults, Output, Pager, Ports};
use crate::game::{Dice, Game, Level};
use crate::lobby::{LobbyError, Member, Name, Opponent, Teacher, TryResult};
use crate::message::{Aside, Event, Refusal, ServerAddress, TeacherKey};

/// The part of a session that outlasts each mode, and that every mode works on. It is called `cx`.
pub struct Context {
    pub defaults: Arc<Defaults>,
    /// The session's way to the lobby. It is `None` where there is no server, and after a close.
    pub member: Option<Member>,
    /// The address of the server that a terminal has connected to.
    pub server_ip: Option<IpAddr>,
    /// Decides how much of a lesson the client is sent at once.
    pub pager: Pager,
    /// Whether the player is a program, which speaks the bot protocol.
    pub is_bot: bool,
    /// Whether the player has a teacher's rights, from the key or from a login of staff.
    pub is_teacher: bool,
    /// Whether the coach is off, as the lobby last said. A teacher has the coach even then.
    pub is_coach_off: bool,
    /// The game in progress, or the last one. It outlives its mode, so that it can be reviewed.
    pub game: Option<CurrentGame>,
    /// The opponent at a table, as the player was last told of them.
    pub opponent: Option<Opponent>,
    /// The time at which the move is due in the game that is shown, for a watcher too.
    pub deadline: Option<Instant>,
    /// How well the computer plays outside lessons.
    pub level: Level,
    /// The dice for starts and for the computer's moves, which a seed makes repeatable.
    pub dice: Dice,
    /// The dice for lessons, practice and exams, which no seed may make predictable.
    pub unseeded_dice: Dice,
    /// The time of the present step, on the clock that time limits run on.
    pub now: Instant,
    /// What the present step has produced so far.
    pub out: Output,
    /// The time of the present step by the calendar. Unlike `now`, it never stands still.
    pub date: SystemTime,
}

impl Context {
    /// Makes the context of a new session. The entropy seeds its two dice.
    pub(super) fn new(
        defaults: Arc<Defaults>,
        member: Option<Member>,
        pager: Pager,
        entropy: [u64; 2],
        now: Instant,
    ) -> Self {
        let [for_games, for_lessons] = entropy;
        Self {
            is_coach_off: member.as_ref().is_some_and(|member| member.take_notice().is_coach_off),
            member,
            server_ip: None,
            pager,
            is_bot: false,
            is_teacher: false,
            game: None,
            opponent: None,
            deadline: None,
            level: defaults.level,
            dice: Dice::seed_from_u64(defaults.seed.unwrap_or(for_games)),
            unseeded_dice: Dice::seed_from_u64(for_lessons),
            now,
            out: Output::default(),
            date: UNIX_EPOCH,
            defaults,
        }
    }

    /// Adds an event to the reply.
    pub fn say(&mut self, event: impl Into<Event>) {
        self.out.events.push(event.into());
    }

    /// Tells a person something that they have not asked for. A program is not told, as it would
    /// take the line for the start of a reply.
    pub fn mention(&mut self, aside: Aside) {
        if !self.is_bot {
            self.say(Event::Aside(aside));
        }
    }

    /// Returns the session's way to the lobby, or refuses where there is no server.
    pub fn member(&self) -> Result<&Member, Refusal> {
        self.member.as_ref().ok_or(Refusal::Offline)
    }

    /// Refuses where there is no server.
    pub fn check_has_server(&self) -> Result<(), Refusal> {
        self.member()?;
        Ok(())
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

    /// Whether the coach is on for this player. It always is for a teacher.
    pub fn has_coach(&self) -> bool {
        !self.is_coach_off || self.is_teacher
    }

    /// Returns a teacher's powers, or refuses anybody else. There is no other way to them.
    pub fn teacher(&self) -> Result<Teacher<'_>, Refusal> {
        let member = self.member()?;
        if self.is_teacher { Ok(Teacher(member)) } else { Err(Refusal::NotTeacher) }
    }

    /// Refuses a name that is the teacher's key, since names are logged and shown to all.
    pub fn check_not_key(&self, name: &Name) -> Result<(), Refusal> {
        let Some(key) = self.defaults.teacher_key else { return Ok(()) };
        let folded_name = name.key();
        if key == TeacherKey::from_text(name.as_str()) || key == TeacherKey::from_text(&folded_name)
        {
            return Err(LobbyError::ReservedName.into());
        }
        Ok(())
    }

    /// Tells the lobby how a try in a lesson or an exam went, for the teacher's view of the class.
    pub fn record_try(&self, tried: TryResult) {
        if let Some(member) = &self.member {
            member.record_try(tried, self.now);
        }
    }

    /// Returns the game, unless it is over.
    pub fn live_game(&self) -> Option<&CurrentGame> {
        self.game.as_ref().filter(|game| !game.is_over())
    }

    /// Returns the game with its moves. While a game at a table is on, this is a copy of the
    /// lobby's, which may have more moves than the player has been told.
    pub fn game_with_moves(&self) -> Option<Cow<'_, Game>> {
        let current = self.game.as_ref()?;
        if let Some(record) = current.record() {
            return Some(Cow::Borrowed(record));
        }
        let in_lobby = self.member.as_ref()?.game()?;
        if in_lobby.id() == current.state().id() { Some(Cow::Owned(in_lobby)) } else { None }
    }
}
