//! One table: two seats, a clock, any number of watchers, and one game after another.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::online_session::GameView;
use super::{Place, SessionId};
use crate::game::{
    BySide, Game, GameState, LogEntry, Move, Outcome, Player, Position, Reason, SharedName, Side,
};

/// A table for two players, from when its host opens it until either leaves.
pub struct Table {
    /// The position from which each game here starts.
    pub start: Position,
    /// Who plays each side. Until somebody joins, the host is in both seats.
    pub seats: BySide<SessionId>,
    pub watchers: BTreeSet<SessionId>,
    pub stage: TableStage,
    /// The time for each move.
    pub move_time: Duration,
    /// Whether the arena decides what follows each game.
    pub is_arena: bool,
    /// The keys of names that its players have had here. A link that was sent has one of them.
    pub former_names: Vec<String>,
}

/// How far a table has got.
pub enum TableStage {
    /// The host waits for an opponent, and will play `host_side`.
    Open { host_side: Side, reservation: Reservation },
    /// A game is on, and the next move is due at the deadline.
    Playing { game: Box<Game>, deadline: Instant },
    /// The game is over. `said_yes` is the player who has asked for a rematch, if one has.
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
    /// Makes a table at which the host waits for an opponent. With `kept_for`, only whoever has
    /// that name may join.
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

    /// Returns the side that the session plays, or `None` if it has no seat here.
    pub fn side_of(&self, session: SessionId) -> Option<Side> {
        self.seats.side_of(&session)
    }

    /// Returns the players and then the watchers. A host who is alone comes twice.
    pub fn everybody(&self) -> impl Iterator<Item = SessionId> {
        self.seats.0.iter().chain(&self.watchers).copied()
    }

    /// Returns whom the free seat is for, or `None` once both seats are taken.
    pub fn reservation(&self) -> Option<&Reservation> {
        if let TableStage::Open { reservation, .. } = &self.stage {
            Some(reservation)
        } else {
            None
        }
    }

    /// Returns when the next move is due, if a game is on.
    pub fn deadline(&self) -> Option<Instant> {
        if let TableStage::Playing { deadline, .. } = self.stage { Some(deadline) } else { None }
    }

    /// Returns the game that is on, if one is.
    pub fn live_game(&self) -> Option<&Game> {
        if let TableStage::Playing { game, .. } = &self.stage { Some(game) } else { None }
    }

    /// Returns the game that is on, if one is, as this session sees it.
    pub fn live_view(&self, session: SessionId) -> Option<GameView<'_>> {
        let game = self.live_game()?;
        Some(GameView { game, side: self.side_of(session), move_time: self.move_time })
    }

    /// Returns the game that is on, or that has just ended.
    pub fn last_game(&self) -> Option<&Game> {
        if let TableStage::Finished { game, .. } = &self.stage {
            Some(game)
        } else {
            self.live_game()
        }
    }

    /// Returns what a session at this table is doing there.
    pub fn place_of(&self, session: SessionId) -> Place {
        if self.side_of(session).is_none() {
            return Place::Watching { is_arena: self.is_arena };
        }
        match self.stage {
            TableStage::Open { .. } => Place::Hosting,
            TableStage::Playing { deadline, .. } => Place::Playing { deadline },
            TableStage::Finished { said_yes, .. } => {
                Place::Finished { said_yes: said_yes == Some(session) }
            }
        }
    }

    /// Gives the free seat, if there is one, to the newcomer, and begins the game.
    pub fn seat(&mut self, newcomer: SessionId, now: Instant, effects: &mut Effects) {
        if let TableStage::Open { host_side, .. } = self.stage {
            let host = self.seats[Side::First];
            self.seats = host_side.arrange(host, newcomer);
            self.begin(now, effects);
        }
    }

    /// Lets a session that comes between two games see how the last one went.
    pub fn show_last_game(&self, session: SessionId, effects: &mut Effects) {
        if let TableStage::Finished { game, .. } = &self.stage {
            effects.online.get_mut(session).keep_end(game, self.side_of(session), self.move_time);
        }
    }

    /// Wakes both players, as one has gone away or come back. If that player has said yes to a
    /// rematch, the yes is taken back, so that no rematch begins without them.
    pub fn announce_presence(&mut self, player: SessionId, effects: &mut Effects) {
        if let TableStage::Finished { said_yes, .. } = &mut self.stage
            && *said_yes == Some(player)
        {
            *said_yes = None;
        }
        self.notify_players(effects);
    }

    fn notify_players(&self, effects: &Effects) {
        for player in self.seats.0 {
            effects.online[player].notify();
        }
    }

    /// Records a player's yes to a rematch, and begins it if the other has said yes too.
    pub fn rematch(&mut self, session: SessionId, now: Instant, effects: &mut Effects) {
        let TableStage::Finished { said_yes, .. } = &mut self.stage else { return };
        let has_opponent_agreed = said_yes.is_some_and(|first| first != session);
        *said_yes = Some(session);
        if has_opponent_agreed {
            self.swap_sides(now, effects);
        } else {
            self.notify_players(effects);
        }
    }

    /// Begins another game, with the players on the other sides.
    pub fn swap_sides(&mut self, now: Instant, effects: &mut Effects) {
        self.seats.swap();
        self.begin(now, effects);
    }

    /// Begins a game between those in the seats, and starts the clock.
    fn begin(&mut self, now: Instant, effects: &mut Effects) {
        let players = self.seats.map(|seat| Player::Named(effects.online.name(seat)));
        let game = Game::new(self.start.clone(), players);
        self.stage = TableStage::Playing { game: Box::new(game), deadline: now + self.move_time };
        self.publish(effects);
    }

    /// Plays a move that is legal in the state `seen`, unless the game has moved on since. The
    /// clock is read under the same lock, so a move at the deadline counts once or not at all.
    pub fn play(&mut self, play: Move, seen: &GameState, now: Instant, effects: &mut Effects) {
        self.check_clock(now, effects);
        if let TableStage::Playing { game, deadline } = &mut self.stage
            && game.id() == seen.id()
            && game.round() == seen.round()
        {
            let round = game.play_unchecked(play);
            effects.log.push(LogEntry::Move { id: game.id(), round });
            *deadline = now + self.move_time;
            self.publish(effects);
        }
    }

    /// Ends the game as a loss for the mover, if their time is up.
    pub fn check_clock(&mut self, now: Instant, effects: &mut Effects) {
        if let TableStage::Playing { game, deadline } = &self.stage
            && now >= *deadline
        {
            self.end(Outcome::forfeit(game.mover(), Reason::Time), effects);
        }
    }

    /// Ends any game that is on as a loss for this session, if it is one of the players.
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
        match self.live_game().and_then(|game| game.outcome_by_rules()) {
            Some(outcome) => self.end(outcome, effects),
            None => {
                for session in self.everybody() {
                    effects.online[session].notify();
                }
            }
        }
    }

    /// Ends the game that is on, if one is, logs the result, and wakes everybody to see it.
    fn end(&mut self, outcome: Outcome, effects: &mut Effects) {
        let TableStage::Playing { game, .. } = &mut self.stage else { return };
        effects.log.push(game.end(outcome));
        let game = Arc::new(Game::clone(game));
        for id in self.everybody() {
            let session = effects.online.get_mut(id);
            session.keep_end(&game, self.side_of(id), self.move_time);
            session.notify();
        }
        effects.ended = Some(game.clone());
        self.stage = TableStage::Finished { game, said_yes: None };
    }
}

/// Whom the free seat of an open table is for.
pub struct Reservation {
    /// The name that the host gave, or `None` if the seat is for anybody.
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
