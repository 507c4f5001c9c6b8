//! Everybody online: their names, and how much of their table's game each has seen.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::{LobbyError, Name, News, PersonId, Status, TableId};
use crate::game::{Game, GameId, Side};

/// The most moves in one reply, so that catching up on a long game comes in small parts. With
/// several heaps the lines are longer, so there are fewer.
const BATCH: usize = 100;

#[derive(Default)]
pub struct Online {
    /// Boxed, since a hash map keeps room for up to twice its entries.
    by_id: HashMap<PersonId, Box<Person>>,
    /// Chosen names only: a default name holds its id.
    by_name: HashMap<String, PersonId>,
}

pub struct Person {
    pub name: Option<Name>,
    wakeup: Arc<Notify>,
    pub table: Option<TableId>,
    /// The id of the game last shown, and how many of its moves.
    seen: Option<(GameId, usize)>,
    /// Games that ended before they saw them end. These outlive their tables.
    unseen_ends: Vec<UnseenEnd>,
    pub status: Status,
    /// When their activity began.
    pub since: Instant,
    pub is_kicked: bool,
}

#[derive(Clone)]
struct UnseenEnd {
    game: Arc<Game>,
    side: Option<Side>,
    move_time: Duration,
}

impl Online {
    pub fn add(&mut self, id: PersonId, wakeup: Arc<Notify>, now: Instant) {
        let person = Person {
            name: None,
            wakeup,
            table: None,
            seen: None,
            unseen_ends: Vec::new(),
            status: Status::default(),
            since: now,
            is_kicked: false,
        };
        self.by_id.insert(id, Box::new(person));
    }

    pub fn iter(&self) -> impl Iterator<Item = (PersonId, &Person)> {
        self.by_id.iter().map(|(&id, person)| (id, &**person))
    }

    pub fn table_of(&self, id: PersonId) -> Option<TableId> {
        self.by_id.get(&id)?.table
    }

    pub fn remove(&mut self, id: PersonId) {
        self.clear_name(id);
        self.by_id.remove(&id);
    }

    pub fn clear_name(&mut self, id: PersonId) {
        if let Some(name) = self.get(id).name.take() {
            self.by_name.remove(&name.key());
        }
    }

    pub fn count(&self) -> usize {
        self.by_id.len()
    }

    /// A member keeps their entry, and leaves their table before giving it up.
    pub fn get(&mut self, id: PersonId) -> &mut Person {
        self.by_id.get_mut(&id).expect("every id in the lobby is a member's")
    }

    pub fn name(&self, id: PersonId) -> Name {
        self.by_id
            .get(&id)
            .and_then(|person| person.name.clone())
            .unwrap_or_else(|| Name::default_for(id))
    }

    pub fn find(&self, name: &Name) -> Option<PersonId> {
        let is_unnamed =
            |id: &PersonId| self.by_id.get(id).is_some_and(|person| person.name.is_none());
        self.by_name.get(&name.key()).copied().or(name.default_of().filter(is_unnamed))
    }

    pub fn rename(&mut self, id: PersonId, name: Name) -> Result<(), LobbyError> {
        if self.find(&name).is_some_and(|owner| owner != id) {
            return Err(LobbyError::NameTaken);
        }
        let key = name.key();
        if let Some(old) = self.get(id).name.replace(name) {
            self.by_name.remove(&old.key());
        }
        self.by_name.insert(key, id);
        Ok(())
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.by_id.is_empty() && self.by_name.is_empty()
    }
}

impl Person {
    pub fn notify(&self) {
        self.wakeup.notify_one();
    }

    /// A watcher who is a whole game behind skips this one, so nothing piles up.
    pub fn keep_end(&mut self, game: &Arc<Game>, side: Option<Side>, move_time: Duration) {
        if side.is_some() || self.unseen_ends.is_empty() {
            self.unseen_ends.push(UnseenEnd { game: game.clone(), side, move_time });
        }
    }

    pub fn is_owed_result(&self) -> bool {
        self.unseen_ends.iter().any(|end| end.side.is_some())
    }

    pub fn stop_watching(&mut self) {
        if !self.is_owed_result() {
            (self.table, self.seen, self.unseen_ends) = (None, None, Vec::new());
        }
    }

    /// Moves the cursor on: through the games that ended unseen, and then the one that is on.
    pub fn catch_up(&mut self, current: Option<(&Game, Option<Side>, Duration)>) -> Vec<News> {
        let mut news = Vec::new();
        while let Some(UnseenEnd { game, side, move_time }) = self.unseen_ends.first().cloned() {
            if !self.read(&game, side, move_time, &mut news) {
                return news;
            }
            self.unseen_ends.remove(0);
            news.extend(game.outcome().map(|outcome| News::Ended(game, outcome)));
        }
        if let Some((game, side, move_time)) = current {
            self.read(game, side, move_time, &mut news);
        }
        news
    }

    /// Whether that reached the last move.
    fn read(
        &mut self,
        game: &Game,
        side: Option<Side>,
        move_time: Duration,
        news: &mut Vec<News>,
    ) -> bool {
        let seen = self.seen.filter(|&(id, _)| id == game.id()).map(|(_, moves)| moves);
        if seen.is_none() {
            news.push(News::Began(Box::new(game.at_start()), side, move_time));
        }
        let from = seen.unwrap_or(0);
        let to = game.round().min(from + BATCH / game.start().heaps().len());
        news.extend(game.moves()[from..to].iter().copied().map(News::Moved));
        self.seen = Some((game.id(), to));
        if to < game.round() {
            self.notify();
        }
        to == game.round()
    }
}
