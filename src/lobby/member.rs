//! The lobby's one lock, and each session's way to it.

use std::mem;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tokio::sync::Notify;

use super::state::State;
use super::table::{Effects, Table};
use super::{
    ArenaOverview, Listing, LobbyError, LobbyReply, Name, Notice, PersonId, Presence, SessionId,
    Standings, Status, StudentScreen, Takeover, TryResult,
};
use crate::course::{Bookmark, Work};
use crate::game::{Game, GameState, LogEntry, Move, Position, Reason, SharedName, Side};
use crate::records::{ProgramFault, Stale};
use crate::sync::lock;

/// How many tables `who` lists.
const LISTED: usize = 16;

#[derive(Clone)]
pub struct Lobby(Arc<Mutex<State>>);

/// One session's way to the lobby. Dropping it frees its name and its seat.
pub struct Member {
    pub(super) lobby: Lobby,
    pub(super) id: SessionId,
    wakeup: Arc<Notify>,
}

impl Lobby {
    pub fn new(move_timeout: Duration) -> Self {
        Self(Arc::new(Mutex::new(State::new(move_timeout, Instant::now()))))
    }

    pub fn enter(&self) -> Member {
        let (state, wakeup) = (&mut *self.lock(), Arc::new(Notify::new()));
        let id = state.seating.online.add(wakeup.clone(), state.now);
        Member { lobby: self.clone(), id, wakeup }
    }

    /// Does what is due, and must be called several times a second. It returns the final standings
    /// when the arena ends.
    pub fn tick(&self, now: Instant) -> Option<Standings> {
        let state = &mut *self.lock_at(now);
        state.people.forget_old(now);
        state.writings.forget_old(now);
        state.seating.online.names.forget_unused();
        state.arena.advance(&mut state.seating, now);
        state.arena.finish(&mut state.seating, now)
    }

    /// The standings of an arena that a shutdown has cut short.
    pub fn unfinished_standings(&self, now: Instant) -> Option<Standings> {
        let arena = &mut self.lock().arena;
        arena.is_running().then(|| arena.standings(now))
    }

    /// The tables as somebody who has none, and no seat kept, would see them.
    pub fn listing(&self, most: usize) -> Listing {
        self.lock().seating.listing(None, most)
    }

    pub fn arena(&self, now: Instant) -> ArenaOverview {
        let state = &mut *self.lock();
        state.arena.view(&state.seating, now)
    }

    /// The answers that a teacher has chosen for the projector.
    pub fn shown_answers(&self) -> Vec<Arc<str>> {
        self.lock().writings.iter().filter(|it| it.is_shown).map(|it| it.text.clone()).collect()
    }

    /// Has these people's sessions read their records again.
    pub fn mark_stale(&self, stale: &Stale) {
        self.lock().seating.online.mark_stale(stale);
    }

    /// Notes the most frequent of the faults that a student's program has now, or that it has none.
    pub fn note_program_fault(&self, login: &str, fault: Option<ProgramFault>, now: Instant) {
        self.lock().people.note_program_fault(&PersonId::with_login(login), fault, now);
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    pub(super) fn lock_at(&self, now: Instant) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.now = now;
        state
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.lock().seating.is_empty()
    }
}

impl Member {
    /// Signals when there is something to [`look`](Self::look) at, or a new [`Notice`].
    pub fn wakeup(&self) -> &Notify {
        &self.wakeup
    }

    pub fn id(&self) -> SessionId {
        self.id
    }

    pub fn notice(&self) -> Notice {
        let mut state = self.lobby.lock();
        let is_followed = state.is_followed(self.id);
        let is_coach_off = state.is_coach_off;
        let session = state.seating.online.get(self.id);
        Notice {
            dismissal: session.dismissal,
            is_followed,
            replaced_names: mem::take(&mut session.replaced_names),
            has_new_arena: mem::take(&mut session.has_new_arena),
            is_stale: mem::take(&mut session.is_stale),
            is_work_adopted: mem::take(&mut session.is_work_adopted),
            is_coach_off,
        }
    }

    pub fn set_presence(&self, presence: Presence, now: Instant) {
        self.lobby.lock_at(now).set_presence(self.id, presence);
    }

    /// Goes on from the student's sessions that are away, if there are any. The reply says where
    /// that leaves this one.
    pub fn take_over(&self, now: Instant) -> Option<(LobbyReply, Takeover)> {
        let mut state = self.lobby.lock_at(now);
        let takeover = state.take_over(self.id)?;
        Some((state.reply(self.id), takeover))
    }

    /// Returns what the student has left unsaved in sessions whose login is over.
    pub fn work_of_ended_logins(&self) -> Work {
        self.lobby.lock().work_of_ended_logins(self.id)
    }

    /// Returns a copy of what the guest in another session has done, if they are still a guest.
    pub fn guests_work(&self, guest: SessionId) -> Work {
        let mut state = self.lobby.lock();
        let unsaved = state.seating.online.guest(guest).and_then(|it| it.status.unsaved.clone());
        unsaved.map(|unsaved| unsaved.own).unwrap_or_default()
    }

    /// Takes what the guest in another session has done, so that nobody else can save it too.
    pub fn take_guests_work(&self, guest: SessionId) -> Work {
        let mut state = self.lobby.lock();
        let Some(session) = state.seating.online.guest(guest) else { return Work::default() };
        session.is_work_adopted = true;
        session.notify();
        session.status.unsaved.take().map(|unsaved| unsaved.own).unwrap_or_default()
    }

    pub fn name(&self) -> SharedName {
        self.lobby.lock().seating.online.name(self.id)
    }

    pub fn rename(&self, name: &Name) -> Result<(), LobbyError> {
        self.lobby.lock().rename(self.id, name)
    }

    pub fn log_out(&self) {
        self.lobby.lock().log_out(self.id);
    }

    /// Returns what there is to log.
    pub fn set_status(&self, status: Status, now: Instant) -> Vec<LogEntry> {
        let mut state = self.lobby.lock_at(now);
        state.set_status(self.id, status);
        state.seating.take_log()
    }

    pub fn record_try(&self, tried: TryResult, now: Instant) {
        let state = &mut *self.lobby.lock();
        state.people.record(self.id, tried, &state.seating.online, now);
    }

    /// A teacher's own answer is not the class's.
    pub fn write(&self, at: Bookmark, text: Arc<str>, now: Instant) {
        let State { seating, writings, .. } = &mut *self.lobby.lock();
        if !seating.online[self.id].status.is_teacher {
            writings.add(seating.online.person_of(self.id), at, text, now);
        }
    }

    /// Shows the teachers who watch this session what it shows, and says whether any still does.
    pub fn show_screen(&self, screen: StudentScreen) -> bool {
        let mut state = self.lobby.lock();
        state.show_screen(self.id, &Arc::new(screen));
        state.is_followed(self.id)
    }

    /// A copy of the game that is on at this session's table, with its moves.
    pub fn game(&self) -> Option<Game> {
        let seating = &mut self.lobby.lock().seating;
        let table = seating.online.get(self.id).table?;
        seating.live_game(table).cloned()
    }

    pub fn who(&self) -> Listing {
        self.lobby.lock().seating.listing(Some(self.id), LISTED)
    }

    /// Returns the lobby's copy of a name that a seat is to be kept for. Nobody need have it yet.
    pub fn invitee_named(&self, name: &Name) -> Result<SharedName, LobbyError> {
        let names = &mut self.lobby.lock().seating.online.names;
        names.check_not_barred(name)?;
        Ok(names.find_or_add(name))
    }

    pub fn host(
        &self,
        start: Position,
        side: Side,
        kept_for: Option<SharedName>,
    ) -> Result<LobbyReply, LobbyError> {
        self.sit_down(self.lobby.lock(), |state| state.seating.host(self.id, start, side, kept_for))
    }

    pub fn join(&self, host: Option<&Name>, now: Instant) -> Result<LobbyReply, LobbyError> {
        self.sit_down(self.lobby.lock_at(now), |state| state.seating.join(self.id, host, now))
    }

    /// Watches a player's table. Whoever waits in the arena stays in it.
    pub fn watch(&self, player: &Name) -> Result<LobbyReply, LobbyError> {
        let mut state = self.lobby.lock();
        state.seating.watch(self.id, player)?;
        state.followers.remove(&self.id);
        Ok(state.reply(self.id))
    }

    /// Stops watching a table, and stays in the arena. A seat that was given meanwhile is kept.
    pub fn stop_watching(&self, now: Instant) -> LobbyReply {
        let mut state = self.lobby.lock_at(now);
        if state.seating.seat_of(self.id).is_none() {
            state.seating.leave(self.id, Reason::Left);
        }
        state.reply(self.id)
    }

    pub fn rematch(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.rematch(self.id, now, effects))
    }

    /// The move must be legal in that state of the game. It is dropped if the game has moved on,
    /// which the news then says.
    pub fn play(&self, play: Move, seen: &GameState, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.play(play, seen, now, effects))
    }

    pub fn resign(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.forfeit(self.id, Reason::Resigned, effects))
    }

    pub fn claim(&self, now: Instant) -> Result<LobbyReply, LobbyError> {
        let mut state = self.lobby.lock_at(now);
        state.claim(self.id)?;
        Ok(state.reply(self.id))
    }

    /// Fetches the news, and ends the game if its clock has run out.
    pub fn look(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.check_clock(now, effects))
    }

    /// Leaves a table or the arena, or stops watching.
    pub fn leave(&self, reason: Reason, now: Instant) -> LobbyReply {
        let mut state = self.lobby.lock_at(now);
        state.leave(self.id, reason);
        state.reply(self.id)
    }

    pub fn join_arena(&self, now: Instant) -> Result<LobbyReply, LobbyError> {
        let state = &mut *self.lobby.lock_at(now);
        state.arena.join(self.id, &mut state.seating, now)?;
        state.followers.remove(&self.id);
        Ok(state.reply(self.id))
    }

    /// With the name under which this session is in them.
    pub fn standings(&self, now: Instant) -> (Standings, Option<SharedName>) {
        let arena = &mut self.lobby.lock().arena;
        (arena.standings(now), arena.name_of(self.id))
    }

    /// Whether the standings have a row for this session.
    pub fn has_arena_score(&self) -> bool {
        self.lobby.lock().arena.has_score(self.id)
    }

    fn at_table(&self, now: Instant, change: impl FnOnce(&mut Table, &mut Effects)) -> LobbyReply {
        let mut state = self.lobby.lock_at(now);
        state.seating.at_table(self.id, change);
        state.reply(self.id)
    }

    fn sit_down(
        &self,
        mut state: MutexGuard<'_, State>,
        seat: impl FnOnce(&mut State) -> Result<(), LobbyError>,
    ) -> Result<LobbyReply, LobbyError> {
        seat(&mut state)?;
        state.leave_all_but_table(self.id, Reason::Left);
        Ok(state.reply(self.id))
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.lobby.lock().remove(self.id);
    }
}
