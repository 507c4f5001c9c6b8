//! What only a teacher may do in the lobby.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{ClassRow, LobbyError, Member, Name, Standings, StudentScreen};
use crate::game::{LogEntry, Setup};

/// The caller has to know that the member is a teacher. Where a call returns log entries, it may have ended games.
pub struct Teacher<'a>(pub &'a Member);

impl Teacher<'_> {
    pub fn class(&self, now: Instant) -> Vec<ClassRow> {
        let state = self.0.lobby.lock();
        state.tries.rows(&state.seating, now)
    }

    pub fn standings(&self, now: Instant) -> Standings {
        self.0.standings(now).0
    }

    pub fn kick(&self, name: &Name, now: Instant) -> Result<Vec<LogEntry>, LobbyError> {
        let mut state = self.0.lobby.lock_at(now);
        state.kick(name)?;
        Ok(state.seating.take_log())
    }

    pub fn is_in_arena(&self, name: &Name) -> bool {
        let state = self.0.lobby.lock();
        state.seating.online.find(name).is_some_and(|person| state.arena.status(person).is_some())
    }

    /// Returns the name as its owner spells it.
    pub fn follow(&self, name: &Name) -> Result<Name, LobbyError> {
        self.0.lobby.lock().follow(self.0.id, name)
    }

    pub fn take_screen(&self) -> Result<Option<Arc<StudentScreen>>, LobbyError> {
        self.0.lobby.lock().take_screen(self.0.id)
    }

    pub fn start_arena(
        &self,
        setup: Setup,
        length: Duration,
        seed: u64,
        now: Instant,
    ) -> Result<(), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        state.arena.start(setup, now + length, seed)?;
        state.arena.advance(&mut state.seating, now);
        Ok(())
    }

    /// Also says whether this was the second stop, which cancels the games that are still on.
    pub fn stop_arena(&self, now: Instant) -> Result<(bool, Vec<LogEntry>), LobbyError> {
        let state = &mut *self.0.lobby.lock_at(now);
        Ok((state.arena.stop(&mut state.seating, now)?, state.seating.take_log()))
    }
}
