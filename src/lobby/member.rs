//! The lobby's one lock, and each person's way to it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::room::Room;
use super::{Listing, LobbyError, Name, PersonId, Update};
use crate::game::{Game, Move, Position, Reason, Side};

/// How many tables `who` lists.
const LISTED: usize = 16;

#[derive(Clone)]
pub struct Lobby(Arc<Mutex<Room>>);

/// One person's presence. Dropping it frees their name and their seat.
pub struct Member {
    lobby: Lobby,
    id: PersonId,
    wakeup: Arc<Notify>,
}

impl Lobby {
    pub fn new(move_timeout: Duration) -> Self {
        Self(Arc::new(Mutex::new(Room::new(move_timeout))))
    }

    /// The id must be new.
    pub fn enter(&self, id: PersonId) -> Member {
        let wakeup = Arc::new(Notify::new());
        self.room().people.add(id, wakeup.clone());
        Member { lobby: self.clone(), id, wakeup }
    }

    /// The tables as somebody who has none, and no seat kept, would see them.
    pub fn listing(&self, most: usize) -> Listing {
        self.room().listing(PersonId::NOBODY, most)
    }

    fn room(&self) -> MutexGuard<'_, Room> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.room().is_empty()
    }
}

impl Member {
    /// Signals when there is something to [`look`](Self::look) effects.
    pub fn wakeup(&self) -> &Notify {
        &self.wakeup
    }

    pub fn name(&self) -> Name {
        self.lobby.room().people.name(self.id)
    }

    pub fn rename(&self, name: Name) -> Result<(), LobbyError> {
        self.lobby.room().rename(self.id, name)
    }

    /// A copy of the game that is on at this person's table, with its moves.
    pub fn game(&self) -> Option<Game> {
        self.lobby.room().game_of(self.id).cloned()
    }

    pub fn who(&self) -> Listing {
        self.lobby.room().listing(self.id, LISTED)
    }

    pub fn host(
        &self,
        start: Position,
        side: Side,
        kept_for: Option<Name>,
    ) -> Result<Update, LobbyError> {
        self.attempt(|room| room.host(self.id, start, side, kept_for))
    }

    pub fn join(&self, host: Option<&Name>, now: Instant) -> Result<Update, LobbyError> {
        self.attempt(|room| room.join(self.id, host, now))
    }

    pub fn watch(&self, player: &Name) -> Result<Update, LobbyError> {
        self.attempt(|room| room.watch(self.id, player))
    }

    pub fn rematch(&self, now: Instant) -> Update {
        self.act(|room| {
            room.at_table(self.id, |table, effects| table.rematch(self.id, now, effects))
        })
    }

    /// The move must be legal. It is dropped if the game has ended meanwhile, which the news then
    /// says.
    pub fn play(&self, play: Move, now: Instant) -> Update {
        self.act(|room| {
            room.at_table(self.id, |table, effects| table.play(self.id, play, now, effects))
        })
    }

    pub fn resign(&self) -> Update {
        self.act(|room| {
            room.at_table(self.id, |table, effects| {
                table.forfeit(self.id, Reason::Resigned, effects)
            })
        })
    }

    /// Fetches the news, and ends the game if its clock has run out.
    pub fn look(&self, now: Instant) -> Update {
        self.act(|room| room.at_table(self.id, |table, effects| table.check_clock(now, effects)))
    }

    pub fn leave(&self, reason: Reason) -> Update {
        self.act(|room| room.leave(self.id, reason))
    }

    fn act(&self, change: impl FnOnce(&mut Room)) -> Update {
        let mut room = self.lobby.room();
        change(&mut room);
        room.update(self.id)
    }

    fn attempt(
        &self,
        change: impl FnOnce(&mut Room) -> Result<(), LobbyError>,
    ) -> Result<Update, LobbyError> {
        let mut room = self.lobby.room();
        change(&mut room)?;
        Ok(room.update(self.id))
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.lobby.room().remove(self.id);
    }
}
