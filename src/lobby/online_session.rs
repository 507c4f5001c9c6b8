//! What the lobby keeps of one session, and how much of its table's games the session has seen.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::{Dismissal, News, Presence, Status, TableId};
use crate::game::{Game, GameId, SharedName, Side};

/// The most moves of a game in one reply, so that catching up on a long game comes in small parts.
/// With several heaps the lines are longer, so this is divided by the number of heaps.
const MOVES_IN_A_REPLY: usize = 100;

/// The lobby's entry for one session.
///
/// Change the name only through `Online`, and the presence and the status's student only through
/// `Online::update`, as its indexes depend on them. The fields from `dismissal` on have what others
/// have done to the session, and wait there until it fetches its `Notice`.
pub struct OnlineSession {
    pub name: SharedName,
    wakeup: Arc<Notify>,
    /// The table at which the session plays or watches.
    pub table: Option<TableId>,
    cursor: Option<Cursor>,
    /// The games that ended before the session saw them end. They outlive their tables.
    unseen_ends: Vec<UnseenEnd>,
    pub status: Status,
    pub presence: Presence,
    /// The time at which the session's activity began.
    pub since: Instant,
    /// Why the session is to close, if it is.
    pub dismissal: Option<Dismissal>,
    /// The names that a teacher has replaced.
    pub replaced_names: Vec<SharedName>,
    /// Whether another arena has started since the one that the session played in.
    pub has_new_arena: bool,
    /// Whether the session's record has changed.
    pub is_stale: bool,
    /// Whether a student has taken the work that the session did as a guest.
    pub is_work_adopted: bool,
}

/// The game that a session was last shown, and how many of its moves.
#[derive(Clone, Copy)]
struct Cursor {
    game: GameId,
    moves: usize,
}

/// A game, with what one session is told about it as it begins.
pub struct GameView<'a> {
    pub game: &'a Game,
    /// The session's side, or `None` for a watcher.
    pub side: Option<Side>,
    pub move_time: Duration,
}

/// A finished game whose end a session has yet to see.
#[derive(Clone)]
struct UnseenEnd {
    game: Arc<Game>,
    side: Option<Side>,
    move_time: Duration,
}

impl OnlineSession {
    /// Makes the entry of a guest who has just come.
    pub fn new(name: SharedName, wakeup: Arc<Notify>, now: Instant) -> Self {
        Self {
            name,
            wakeup,
            table: None,
            cursor: None,
            unseen_ends: Vec::new(),
            status: Status::default(),
            presence: Presence::Here,
            since: now,
            dismissal: None,
            replaced_names: Vec::new(),
            has_new_arena: false,
            is_stale: false,
            is_work_adopted: false,
        }
    }

    /// Wakes the session's task, which then fetches what is new.
    pub fn notify(&self) {
        self.wakeup.notify_one();
    }

    /// Has the session read its record again.
    pub fn mark_stale(&mut self) {
        self.is_stale = true;
        self.notify();
    }

    /// Tells the session to close.
    pub fn dismiss(&mut self, why: Dismissal) {
        self.dismissal = Some(why);
        self.notify();
    }

    /// Keeps a finished game until the session has seen it end. A watcher who is a whole game
    /// behind skips this one, so nothing piles up.
    pub fn keep_end(&mut self, game: &Arc<Game>, side: Option<Side>, move_time: Duration) {
        let is_player = side.is_some();
        if is_player || self.unseen_ends.is_empty() {
            self.unseen_ends.push(UnseenEnd { game: game.clone(), side, move_time });
        }
    }

    /// Whether the session has yet to see the end of a game that it played.
    pub fn is_owed_result(&self) -> bool {
        self.unseen_ends.iter().any(|end| end.side.is_some())
    }

    /// Forgets the table and all unseen games, unless the session is owed a result of its own.
    pub fn stop_watching(&mut self) {
        if !self.is_owed_result() {
            self.table = None;
            self.cursor = None;
            self.unseen_ends = Vec::new();
        }
    }

    /// Returns what the session has not seen, and moves its cursor on: through the games that ended
    /// unseen, and then the one that is on. If one reply cannot hold it all, the session is woken
    /// to fetch more.
    pub fn catch_up(&mut self, current: Option<GameView>) -> Vec<News> {
        let mut news = Vec::new();
        while let Some(UnseenEnd { game, side, move_time }) = self.unseen_ends.first().cloned() {
            let has_reached_end =
                self.read_moves(GameView { game: &game, side, move_time }, &mut news);
            if !has_reached_end {
                return news;
            }
            self.unseen_ends.remove(0);
            if let Some(outcome) = game.outcome() {
                news.push(News::Ended(game, outcome));
            }
        }

        if let Some(current) = current {
            self.read_moves(current, &mut news);
        }
        news
    }

    /// Adds the game's next unseen moves to the news, after its start if the game is new to the
    /// session. Returns whether they reach the last move.
    fn read_moves(&mut self, view: GameView, news: &mut Vec<News>) -> bool {
        let GameView { game, side, move_time } = view;
        let from = match self.cursor {
            Some(cursor) if cursor.game == game.id() => cursor.moves,
            _ => {
                news.push(News::Began(Box::new(game.at_start()), side, move_time));
                0
            }
        };

        let most_moves = MOVES_IN_A_REPLY / game.start().heaps().len();
        let to = game.round().min(from + most_moves);
        news.extend(game.moves()[from..to].iter().copied().map(News::Moved));
        self.cursor = Some(Cursor { game: game.id(), moves: to });

        if to < game.round() {
            self.notify();
        }
        to == game.round()
    }
}
