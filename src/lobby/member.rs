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

/// A handle to the lobby. Its clones share one state, behind one lock.
#[derive(Clone)]
pub struct Lobby(Arc<Mutex<State>>);

/// One session's way to the lobby. Dropping it frees its name and its seat.
pub struct Member {
    pub(super) lobby: Lobby,
    pub(super) id: SessionId,
    wakeup: Arc<Notify>,
}

impl Lobby {
    /// Makes an empty lobby, whose tables allow `move_timeout` for each move.
    pub fn new(move_timeout: Duration) -> Self {
        Self(Arc::new(Mutex::new(State::new(move_timeout, Instant::now()))))
    }

    /// Adds a session to the lobby, under a default name.
    pub fn enter(&self) -> Member {
        let state = &mut *self.lock();
        let wakeup = Arc::new(Notify::new());
        let id = state.seating.online.add(wakeup.clone(), state.now);
        Member { lobby: self.clone(), id, wakeup }
    }

    /// Forgets what is old and moves the arena on. Returns the final standings if the arena has
    /// just ended. Call it several times a second.
    pub fn tick(&self, now: Instant) -> Option<Standings> {
        let state = &mut *self.lock_at(now);
        state.people.forget_old(now);
        state.writings.forget_old(now);
        state.seating.online.names.forget_unused();
        state.arena.advance(&mut state.seating, now);
        state.arena.finish(&mut state.seating, now)
    }

    /// Returns the standings of an arena that a shutdown has cut short, or `None` if none is on.
    pub fn unfinished_standings(&self, now: Instant) -> Option<Standings> {
        let arena = &mut self.lock().arena;
        if arena.is_running() { Some(arena.standings(now)) } else { None }
    }

    /// Lists at most `most` tables, as they look to somebody for whom no seat is kept.
    pub fn listing(&self, most: usize) -> Listing {
        self.lock().seating.listing(None, most)
    }

    /// Returns the arena as the projector shows it.
    pub fn arena(&self, now: Instant) -> ArenaOverview {
        let state = &mut *self.lock();
        state.arena.overview(&state.seating, now)
    }

    /// Returns the written answers that a teacher has chosen for the projector.
    pub fn shown_answers(&self) -> Vec<Arc<str>> {
        let state = self.lock();
        let on_projector = state.writings.iter().filter(|written| written.is_shown);
        on_projector.map(|written| written.text.clone()).collect()
    }

    /// Has these people's sessions read their records again.
    pub fn mark_stale(&self, stale: &Stale) {
        self.lock().seating.online.mark_stale(stale);
    }

    /// Records the most frequent of the faults that a student's program has now, or that it has
    /// none.
    pub fn record_program_fault(&self, login: &str, fault: Option<ProgramFault>, now: Instant) {
        self.lock().people.record_program_fault(&PersonId::with_login(login), fault, now);
    }

    /// Takes the lobby's lock.
    pub(super) fn lock(&self) -> MutexGuard<'_, State> {
        lock(&self.0)
    }

    /// Takes the lobby's lock, and sets the time at which the changes under it happen.
    pub(super) fn lock_at(&self, now: Instant) -> MutexGuard<'_, State> {
        let mut state = self.lock();
        state.now = now;
        state
    }

    /// Whether no session and no table is left.
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.lock().seating.is_empty()
    }
}

impl Member {
    /// Returns the signal that there is news for [`Self::fetch_news`], or a new [`Notice`].
    pub fn wakeup(&self) -> &Notify {
        &self.wakeup
    }

    /// Returns the session's id. This takes no lock.
    pub fn id(&self) -> SessionId {
        self.id
    }

    /// Returns what others have done to this session. News of a single event, such as a replaced
    /// name, is given only once.
    pub fn take_notice(&self) -> Notice {
        let mut state = self.lobby.lock();
        let is_followed = state.is_followed(self.id);
        let is_coach_off = state.is_coach_off;
        let session = state.seating.online.get_mut(self.id);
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

    /// Records that the session has gone away or come back.
    pub fn set_presence(&self, presence: Presence, now: Instant) {
        self.lobby.lock_at(now).set_presence(self.id, presence);
    }

    /// Has this session go on from its student's sessions that are away, which then close. The
    /// reply says where that leaves this one. Returns `None` if there was nothing to take over.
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
        let Some(session) = state.seating.online.guest(guest) else { return Work::default() };
        session.status.unsaved.as_ref().map(|unsaved| unsaved.done_here.clone()).unwrap_or_default()
    }

    /// Takes what the guest in another session has done, so that nobody else can save it too.
    pub fn take_guests_work(&self, guest: SessionId) -> Work {
        let mut state = self.lobby.lock();
        let Some(session) = state.seating.online.guest(guest) else { return Work::default() };
        session.is_work_adopted = true;
        session.notify();
        session.status.unsaved.take().map(|unsaved| unsaved.done_here).unwrap_or_default()
    }

    /// Returns the session's name, which is a default one until it chooses another.
    pub fn name(&self) -> SharedName {
        self.lobby.lock().seating.online.name(self.id)
    }

    /// Gives the session a name. That is refused during a game, and if the name is barred or is
    /// somebody else's.
    pub fn rename(&self, name: &Name) -> Result<(), LobbyError> {
        self.lobby.lock().rename(self.id, name)
    }

    /// Makes the session a guest's again, under a default name. The student keeps their score.
    pub fn log_out(&self) {
        self.lobby.lock().log_out(self.id);
    }

    /// Records who is at the session and what they are doing. Returns what there is to log, since a
    /// change of login can end a game in the arena.
    pub fn set_status(&self, status: Status, now: Instant) -> Vec<LogEntry> {
        let mut state = self.lobby.lock_at(now);
        state.set_status(self.id, status);
        state.seating.take_log()
    }

    /// Records how a try in a lesson or an exam went, for the teacher's view of the class.
    pub fn record_try(&self, tried: TryResult, now: Instant) {
        let state = &mut *self.lobby.lock();
        state.people.record_try(self.id, tried, &state.seating.online, now);
    }

    /// Keeps a rule that was written at a step of a lesson, for teachers to read. A teacher's own
    /// is dropped, as it is not the class's.
    pub fn record_written_answer(&self, at: Bookmark, text: Arc<str>, now: Instant) {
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

    /// Returns a copy of the game that is on at this session's table, with its moves.
    pub fn game(&self) -> Option<Game> {
        let seating = &mut self.lobby.lock().seating;
        let table = seating.online.get_mut(self.id).table?;
        seating.live_game(table).cloned()
    }

    /// Lists the tables, with those that are kept for this session first.
    pub fn who(&self) -> Listing {
        self.lobby.lock().seating.listing(Some(self.id), LISTED)
    }

    /// Returns the lobby's copy of a name that a seat is to be kept for. Nobody need have it yet.
    pub fn invitee_named(&self, name: &Name) -> Result<SharedName, LobbyError> {
        let names = &mut self.lobby.lock().seating.online.names;
        names.check_not_barred(name)?;
        Ok(names.find_or_add(name))
    }

    /// Opens a table at which this session plays `side`, and leaves wherever it was. With
    /// `kept_for`, only whoever has that name may join.
    pub fn host(
        &self,
        start: Position,
        side: Side,
        kept_for: Option<SharedName>,
    ) -> Result<LobbyReply, LobbyError> {
        let mut state = self.lobby.lock();
        state.seating.host(self.id, start, side, kept_for)?;
        state.leave_all_but_table(self.id, Reason::Left);
        Ok(state.reply(self.id))
    }

    /// Takes the free seat at this host's table, or else at the oldest that is open to the session,
    /// and leaves wherever it was. The game begins at once.
    pub fn join(&self, host: Option<&Name>, now: Instant) -> Result<LobbyReply, LobbyError> {
        let mut state = self.lobby.lock_at(now);
        state.seating.join(self.id, host, now)?;
        state.leave_all_but_table(self.id, Reason::Left);
        Ok(state.reply(self.id))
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

    /// Says yes to a rematch, which begins once both players have.
    pub fn rematch(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.rematch(self.id, now, effects))
    }

    /// Plays a move, which must be legal in the state `seen`. The move is dropped if the game has
    /// moved on since, which the news then says.
    pub fn play(&self, play: Move, seen: &GameState, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.play(play, seen, now, effects))
    }

    /// Resigns the game that is on. The session keeps its seat.
    pub fn resign(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.forfeit(self.id, Reason::Resigned, effects))
    }

    /// Claims the win from an opponent who has been away for long enough.
    pub fn claim(&self, now: Instant) -> Result<LobbyReply, LobbyError> {
        let mut state = self.lobby.lock_at(now);
        state.claim(self.id)?;
        Ok(state.reply(self.id))
    }

    /// Fetches the news, and ends the game if its clock has run out.
    pub fn fetch_news(&self, now: Instant) -> LobbyReply {
        self.at_table(now, |table, effects| table.check_clock(now, effects))
    }

    /// Leaves a table or the arena, or stops watching.
    pub fn leave(&self, reason: Reason, now: Instant) -> LobbyReply {
        let mut state = self.lobby.lock_at(now);
        state.leave(self.id, reason);
        state.reply(self.id)
    }

    /// Puts the session into the arena, or ends its pause there. A teacher stops following a
    /// student.
    pub fn join_arena(&self, now: Instant) -> Result<LobbyReply, LobbyError> {
        let state = &mut *self.lobby.lock_at(now);
        state.arena.join(self.id, &mut state.seating, now)?;
        state.followers.remove(&self.id);
        Ok(state.reply(self.id))
    }

    /// Returns the arena's standings, and the name under which this session is in them, if it is.
    pub fn standings(&self, now: Instant) -> (Standings, Option<SharedName>) {
        let arena = &mut self.lobby.lock().arena;
        (arena.standings(now), arena.name_of(self.id))
    }

    /// Whether the standings have a row for this session.
    pub fn has_arena_score(&self) -> bool {
        self.lobby.lock().arena.has_score(self.id)
    }

    /// Changes the table that this session is at, if any, and returns the news.
    fn at_table(&self, now: Instant, change: impl FnOnce(&mut Table, &mut Effects)) -> LobbyReply {
        let mut state = self.lobby.lock_at(now);
        state.seating.at_table(self.id, change);
        state.reply(self.id)
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        self.lobby.lock().remove(self.id);
    }
}
