//! One table: two seats, a clock, any number of watchers, and one game after another.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::{Place, SessionId};
use crate::game::{
    BySide, Game, GameState, LogEntry, Move, Outcome, Player, Position, Reason, SharedName, Side,
};

pub struct Table {
    pub start: Position,
    /// Until somebody joins, the host is in both.
    pub seats: BySide<SessionId>,
    pub watchers: BTreeSet<SessionId>,
    pub stage: TableStage,
    pub move_time: Duration,
    /// Whether the arena decides what follows each game.
    pub is_arena: bool,
    /// The keys of names that its players have had here. A link that was sent has one of them.
    pub former_names: Vec<String>,
}

pub enum TableStage {
    Open { host_side: Side, reservation: Reservation },
    Playing { game: Box<Game>, deadline: Instant },
    Finished { game: Arc<Game>, said_yes: Option<SessionId> },
}

/// What a change at a table affects: the people to wake, and the log.
pub struct Effects<'a> {
    pub online: &'a mut Online,
    pub log: &'a mut Vec<LogEntry>,
    /// The game, if the change ended it.
    pub ended: Option<Arc<Game>>,
}

impl Table {
    pub fn open(
        host: SessionId,
        start: Position,
        host_side: Side,
        kept_for: Option<SharedName>,
        move_time: Duration,
    ) -> Self {
        let stage = TableStage::Open {
            host_side,
            reservation: Reservation { name: kept_for, follows: None },
        };
        Self {
            start,
            seats: BySide([host; 2]),
            watchers: BTreeSet::new(),
            stage,
            move_time,
            is_arena: false,
            former_names: Vec::new(),
        }
    }

    /// None for a watcher.
    pub fn side_of(&self, session: SessionId) -> Option<Side> {
        self.seats.side_of(&session)
    }

    pub fn everybody(&self) -> impl Iterator<Item = SessionId> {
        self.seats.0.iter().chain(&self.watchers).copied()
    }

    /// None once both seats are taken.
    pub fn reservation(&self) -> Option<&Reservation> {
        if let TableStage::Open { reservation, .. } = &self.stage {
            Some(reservation)
        } else {
            None
        }
    }

    pub fn deadline(&self) -> Option<Instant> {
        if let TableStage::Playing { deadline, .. } = self.stage { Some(deadline) } else { None }
    }

    pub fn live_game(&self) -> Option<&Game> {
        if let TableStage::Playing { game, .. } = &self.stage { Some(game) } else { None }
    }

    /// The game that is on, or that has just ended.
    pub fn last_game(&self) -> Option<&Game> {
        if let TableStage::Finished { game, .. } = &self.stage {
            Some(game)
        } else {
            self.live_game()
        }
    }

    pub fn place_of(&self, session: SessionId) -> Place {
        match self.stage {
            _ if self.side_of(session).is_none() => Place::Watching { is_arena: self.is_arena },
            TableStage::Open { .. } => Place::Hosting,
            TableStage::Playing { deadline, .. } => Place::Playing { deadline },
            TableStage::Finished { said_yes, .. } => {
                Place::Finished { said_yes: said_yes == Some(session) }
            }
        }
    }

    pub fn seat(&mut self, guest: SessionId, now: Instant, effects: &mut Effects) {
        if let TableStage::Open { host_side, .. } = self.stage {
            self.seats = host_side.arrange(self.seats[Side::First], guest);
            self.begin(now, effects);
        }
    }

    /// Somebody who comes between two games sees how the last one went.
    pub fn show_last_game(&self, session: SessionId, effects: &mut Effects) {
        if let TableStage::Finished { game, .. } = &self.stage {
            effects.online.get(session).keep_end(game, self.side_of(session), self.move_time);
        }
    }

    /// A player has gone away or come back. Going takes back their yes, so that no rematch begins
    /// without them.
    pub fn announce_presence(&mut self, player: SessionId, effects: &mut Effects) {
        if let TableStage::Finished { said_yes, .. } = &mut self.stage {
            said_yes.take_if(|who| *who == player);
        }
        self.notify_players(effects);
    }

    fn notify_players(&self, effects: &Effects) {
        self.seats.0.iter().for_each(|&seat| effects.online[seat].notify());
    }

    pub fn rematch(&mut self, session: SessionId, now: Instant, effects: &mut Effects) {
        let TableStage::Finished { said_yes, .. } = &mut self.stage else { return };
        if said_yes.replace(session).is_some_and(|first| first != session) {
            self.swap_sides(now, effects);
        } else {
            self.notify_players(effects);
        }
    }

    pub fn swap_sides(&mut self, now: Instant, effects: &mut Effects) {
        self.seats.swap();
        self.begin(now, effects);
    }

    fn begin(&mut self, now: Instant, effects: &mut Effects) {
        let game = Game::new(
            self.start.clone(),
            self.seats.map(|seat| Player::Named(effects.online.name(seat))),
        );
        self.stage = TableStage::Playing { game: Box::new(game), deadline: now + self.move_time };
        self.publish(effects);
    }

    /// The clock is read under the same lock, so a move at the deadline counts once or not at all.
    pub fn play(&mut self, play: Move, seen: &GameState, now: Instant, effects: &mut Effects) {
        self.check_clock(now, effects);
        if let TableStage::Playing { game, deadline } = &mut self.stage
            && (game.id(), game.round()) == (seen.id(), seen.round())
        {
            effects.log.push(LogEntry::Move { id: game.id(), round: game.play_unchecked(play) });
            *deadline = now + self.move_time;
            self.publish(effects);
        }
    }

    pub fn check_clock(&mut self, now: Instant, effects: &mut Effects) {
        if let TableStage::Playing { game, deadline } = &self.stage
            && now >= *deadline
        {
            self.end(Outcome::forfeit(game.mover(), Reason::Time), effects);
        }
    }

    pub fn forfeit(&mut self, session: SessionId, reason: Reason, effects: &mut Effects) {
        if let Some(side) = self.side_of(session) {
            self.end(Outcome::forfeit(side, reason), effects);
        }
    }

    /// Ends the game with no winner.
    pub fn cancel(&mut self, reason: Reason, effects: &mut Effects) {
        self.end(Outcome { winner: None, reason }, effects);
    }

    /// Tells everybody of a new position, which may be the last.
    fn publish(&mut self, effects: &mut Effects) {
        match self.live_game().and_then(|game| game.verdict()) {
            Some(outcome) => self.end(outcome, effects),
            None => self.everybody().for_each(|session| effects.online.get(session).notify()),
        }
    }

    fn end(&mut self, outcome: Outcome, effects: &mut Effects) {
        let TableStage::Playing { game, .. } = &mut self.stage else { return };
        effects.log.push(game.end(outcome));
        let game = Arc::new(Game::clone(game));
        for id in self.everybody() {
            let session = effects.online.get(id);
            session.keep_end(&game, self.side_of(id), self.move_time);
            session.notify();
        }
        effects.ended = Some(game.clone());
        self.stage = TableStage::Finished { game, said_yes: None };
    }
}

/// Whom the free seat of an open table is for.
pub struct Reservation {
    /// The name that the host gave. Without one, the seat is for anybody.
    pub name: Option<SharedName>,
    /// Who had that name and took another. The seat follows them for as long as they are online.
    pub follows: Option<SessionId>,
}

impl Reservation {
    /// Returns the present name of whoever the seat is kept for.
    pub fn invitee(&self, online: &Online) -> Option<SharedName> {
        match self.follows {
            Some(session) => Some(online.name(session)),
            None => self.name.clone(),
        }
    }

    /// Whether this session may take the seat.
    pub fn admits(&self, session: SessionId, online: &Online) -> bool {
        self.invitee(online).is_none_or(|name| name == online.name(session))
    }
}
