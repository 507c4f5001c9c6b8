//! Who sits at which table.

use std::collections::BTreeMap;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::table::{Effects, Reservation, Table, TableStage};
use super::{LobbyError, LobbyReply, Name, Opponent, Place, Presence, SessionId, TableId};
use crate::game::{BySide, Game, LogEntry, Position, Reason, SharedName, Side};

/// How many of its host's earlier names lead to a table. A host can take new ones without end.
const MAX_FORMER_NAMES: usize = 16;

/// The tables, and the sessions that may sit at them.
#[derive(Default)]
pub struct Seating {
    pub online: Online,
    /// The tables, the oldest first.
    pub(super) tables: BTreeMap<TableId, Table>,
    last_table: TableId,
    /// What the present call has brought about. It goes to the caller before the lock is released.
    log: Vec<LogEntry>,
    /// The games that have ended at the arena's tables, until the arena scores them.
    arena_results: Vec<(TableId, Arc<Game>)>,
    /// The time for each move. The arena's tables may allow less.
    move_time: Duration,
}

impl Seating {
    /// Makes a seating with no sessions and no tables, which allows `move_time` for each move.
    pub fn new(move_time: Duration) -> Self {
        Self { move_time, ..Self::default() }
    }

    /// Gives the session another name. The seats that were kept for the old name follow the
    /// session, and so do links to its table.
    pub fn rename(&mut self, session: SessionId, name: &Name) -> Result<(), LobbyError> {
        let old = self.online.name(session);
        self.online.rename(session, name)?;
        for reservation in self.reservations_at_other_tables(session) {
            if reservation.follows.is_none() && reservation.name.as_ref() == Some(&old) {
                reservation.follows = Some(session);
            }
        }
        self.keep_link(session, &old);
        Ok(())
    }

    /// Lets an earlier name of the session's still find its table, until the table closes. A link
    /// that was sent to a classmate has that name in it.
    pub fn keep_link(&mut self, session: SessionId, name: &SharedName) {
        if let Some(id) = self.seat_of(session)
            && let Some(table) = self.tables.get_mut(&id)
            && table.former_names.len() < MAX_FORMER_NAMES
        {
            table.former_names.push(Name::from(name).key());
        }
    }

    /// Passes the kept seats that follow `session` on to `heir`, the session that replaces it. With
    /// no heir, each is kept again for the name that its host gave.
    pub fn pass_on_reservations(&mut self, session: SessionId, heir: Option<SessionId>) {
        for reservation in self.reservations_at_other_tables(heir.unwrap_or(session)) {
            if reservation.follows == Some(session) {
                reservation.follows = heir;
            }
        }
    }

    /// Returns the reservations that may follow this session. Nobody can join their own table, so a
    /// seat that followed its host would be stuck.
    fn reservations_at_other_tables(
        &mut self,
        session: SessionId,
    ) -> impl Iterator<Item = &mut Reservation> {
        let others = self.tables.values_mut().filter(move |table| table.side_of(session).is_none());
        others.filter_map(|table| match &mut table.stage {
            TableStage::Open { reservation, .. } => Some(reservation),
            _ => None,
        })
    }

    /// Returns the tables that have a free seat and a host who is here, the oldest first.
    pub(super) fn open_tables(&self) -> impl Iterator<Item = (TableId, &Table, &Reservation)> {
        self.tables.iter().filter_map(|(&id, table)| {
            let reservation = table.reservation()?;
            let host = table.seats[Side::First];
            if self.online.is_here(host) { Some((id, table, reservation)) } else { None }
        })
    }

    /// Records that a session has gone away or come back, and wakes the players at its table.
    pub fn set_presence(&mut self, session: SessionId, presence: Presence) {
        self.online.update(session, |session| session.presence = presence);
        if let Some(id) = self.seat_of(session) {
            self.change_table(id, |table, effects| table.announce_presence(session, effects));
        }
    }

    /// Gives one session's seat to another that has none. Both must be here.
    pub fn move_seat(&mut self, from: SessionId, to: SessionId) {
        let Some(id) = self.seat_of(from) else { return };
        self.go_to(to, id);
        self.online.get_mut(from).table = None;
        self.change_table(id, |table, effects| {
            table.seats = table.seats.map(|seat| if seat == from { to } else { seat });
            table.show_last_game(to, effects);
        });
    }

    /// Opens a table, and moves the session to it. With `kept_for`, only whoever has that name may
    /// join.
    pub fn host(
        &mut self,
        session: SessionId,
        start: Position,
        host_side: Side,
        kept_for: Option<SharedName>,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        if kept_for == Some(self.online.name(session)) {
            return Err(LobbyError::OwnTable);
        }
        let id = self.add_table(Table::open(session, start, host_side, kept_for, self.move_time));
        self.go_to(session, id);
        Ok(())
    }

    /// Gives the session the free seat at this host's table, or else at the oldest that is open to
    /// it, and begins the game.
    pub fn join(
        &mut self,
        session: SessionId,
        host: Option<&Name>,
        now: Instant,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        let id = match host {
            Some(host) => self.table_by_name(host, session)?,
            None => self.oldest_table_open_to(session).ok_or(LobbyError::NoOpenTable)?,
        };

        let table = &self.tables[&id];
        let reservation = table.reservation().ok_or(LobbyError::SeatTaken)?;
        if !reservation.admits(session, &self.online) {
            return Err(LobbyError::SeatKept);
        }
        let host = table.seats[Side::First];
        if !self.online.is_here(host) {
            return Err(LobbyError::HostAway(self.online.name(host)));
        }

        self.go_to(session, id);
        self.at_table(session, |table, effects| table.seat(session, now, effects));
        Ok(())
    }

    fn oldest_table_open_to(&self, session: SessionId) -> Option<TableId> {
        let (id, ..) = self.open_tables().find(|(_, table, reservation)| {
            table.side_of(session).is_none() && reservation.admits(session, &self.online)
        })?;
        Some(id)
    }

    /// Makes the session a watcher at this player's table.
    pub fn watch(&mut self, session: SessionId, player: &Name) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        // `join` would try a table whose player once had the name, so that a link keeps working.
        // A watcher means whoever has the name now.
        if self.online.find(player).is_some_and(|owner| self.seat_of(owner).is_none()) {
            return Err(LobbyError::HasNoTable);
        }
        let id = self.table_by_name(player, session)?;
        self.go_to(session, id);
        self.at_table(session, |table, effects| {
            table.watchers.insert(session);
            table.show_last_game(session, effects);
        });
        Ok(())
    }

    /// Takes the session away from its table, if it is at one. A watcher just goes. A player loses
    /// any game that is on, and the table closes.
    pub fn leave(&mut self, session: SessionId, reason: Reason) {
        if let Some(id) = self.seat_of(session) {
            self.at_table(session, |table, effects| table.forfeit(session, reason, effects));
            self.close_table(id);
        } else {
            self.at_table(session, |table, _| {
                table.watchers.remove(&session);
            });
            self.online.get_mut(session).stop_watching();
        }
    }

    /// Removes a table, and wakes its players and watchers. No game may be on there.
    pub fn close_table(&mut self, id: TableId) {
        let Some(table) = self.tables.remove(&id) else { return };
        for id in table.everybody() {
            let session = self.online.get_mut(id);
            session.table = None;
            session.notify();
        }
    }

    /// Takes a session that has ended off its table, and out of the lobby. Nothing that this brings
    /// about is logged, as no caller is left to do so.
    pub fn remove(&mut self, session: SessionId) {
        self.leave(session, Reason::Left);
        self.log.clear();
        self.pass_on_reservations(session, None);
        self.online.remove(session);
    }

    /// Changes the table that the session is at, if any.
    pub fn at_table(&mut self, session: SessionId, change: impl FnOnce(&mut Table, &mut Effects)) {
        if let Some(table) = self.online.table_of(session) {
            self.change_table(table, change);
        }
    }

    /// Changes a table, if it still exists. A game of the arena that the change ends is kept for
    /// [`Self::take_arena_results`].
    pub fn change_table(&mut self, id: TableId, change: impl FnOnce(&mut Table, &mut Effects)) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let mut effects = Effects { online: &mut self.online, log: &mut self.log, ended: None };
        change(table, &mut effects);
        if table.is_arena
            && let Some(game) = effects.ended
        {
            self.arena_results.push((id, game));
        }
    }

    /// Begins a game of the arena between two people who have no seat, but may be watching.
    pub fn seat_pair(
        &mut self,
        pair: BySide<SessionId>,
        start: Position,
        move_time: Duration,
        now: Instant,
    ) -> TableId {
        let BySide([first, second]) = pair;
        let table = Table::open(first, start, Side::First, None, move_time.min(self.move_time));
        let id = self.add_table(Table { is_arena: true, ..table });
        for session in pair.0 {
            self.go_to(session, id);
        }
        self.change_table(id, |table, effects| table.seat(second, now, effects));
        id
    }

    fn add_table(&mut self, table: Table) -> TableId {
        self.last_table.0 += 1;
        self.tables.insert(self.last_table, table);
        self.last_table
    }

    /// Returns the games that have ended at the arena's tables since the last call.
    pub fn take_arena_results(&mut self) -> Vec<(TableId, Arc<Game>)> {
        mem::take(&mut self.arena_results)
    }

    /// Returns what there is to log, and leaves nothing for the next caller.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        mem::take(&mut self.log)
    }

    /// Returns the session's news and its place, and counts the news as seen. The caller fills in
    /// the parts about the arena.
    pub fn reply(&mut self, id: SessionId) -> LobbyReply {
        let session = self.online.get_mut(id);
        let table = session.table.and_then(|table| self.tables.get(&table));
        let news = session.catch_up(table.and_then(|table| table.live_view(id)));

        let place = table.map(|table| table.place_of(id));
        let opponent = table.and_then(|table| self.describe_opponent(table, id));
        let deadline = table.and_then(Table::deadline);
        let log = self.take_log();
        LobbyReply { news, place, opponent, deadline, arena: None, final_rank: None, log }
    }

    /// Returns what a session at this table is told about its opponent, if it has one.
    fn describe_opponent(&self, table: &Table, session: SessionId) -> Option<Opponent> {
        let opponent = self.opponent_of(session)?;
        Some(Opponent {
            presence: self.online[opponent].presence,
            wants_rematch: table.place_of(opponent) == Place::Finished { said_yes: true },
        })
    }

    /// Returns the game that is on at a table, if one is.
    pub fn live_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.live_game()
    }

    /// Returns the game that is on at a table, or that has just ended there.
    pub fn last_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.last_game()
    }

    /// Returns who has the other seat at the session's table. A watcher has no opponent, and nor
    /// has a host whom nobody has joined.
    pub fn opponent_of(&self, session: SessionId) -> Option<SessionId> {
        let table = self.tables.get(&self.online.table_of(session)?)?;
        let side = table.side_of(session)?;
        let other = table.seats[!side];
        (other != session).then_some(other)
    }

    /// Returns the table at which the session has a seat. A watcher has none.
    pub fn seat_of(&self, session: SessionId) -> Option<TableId> {
        self.online[session].table.filter(|id| self.tables[id].side_of(session).is_some())
    }

    /// Returns the table of whoever has this name, or else one at which a player has had it. It
    /// must not be the asker's own.
    fn table_by_name(&self, name: &Name, asker: SessionId) -> Result<TableId, LobbyError> {
        let player = self.online.find(name);
        let seat = player.and_then(|player| self.seat_of(player));
        match seat.or_else(|| self.table_by_former_name(name)) {
            Some(table) if self.seat_of(asker) == Some(table) => Err(LobbyError::OwnTable),
            Some(table) => Ok(table),
            None if player.is_some() => Err(LobbyError::HasNoTable),
            None => Err(LobbyError::NotOnline),
        }
    }

    /// Returns the newest table at which a player has had this name.
    fn table_by_former_name(&self, name: &Name) -> Option<TableId> {
        let key = name.key();
        let (&id, _) = self.tables.iter().rfind(|(_, table)| table.former_names.contains(&key))?;
        Some(id)
    }

    /// Whether the session is in a game. A game counts until its player has been told the result,
    /// and a pairing in the arena until both its games are over.
    pub fn is_playing(&self, session: SessionId) -> bool {
        let is_at_busy_table = self
            .seat_of(session)
            .is_some_and(|table| self.live_game(table).is_some() || self.tables[&table].is_arena);
        is_at_busy_table || self.online[session].is_owed_result()
    }

    /// Refuses a session that [is playing](Self::is_playing).
    pub fn check_not_playing(&self, session: SessionId) -> Result<(), LobbyError> {
        if self.is_playing(session) { Err(LobbyError::InGame) } else { Ok(()) }
    }

    /// Takes the session away from its table, and points it at another. The caller makes it a
    /// player or a watcher there.
    fn go_to(&mut self, session: SessionId, table: TableId) {
        self.leave(session, Reason::Left);
        self.online.get_mut(session).table = Some(table);
    }

    /// Whether no session and no table is left.
    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.online.is_empty() && self.tables.is_empty()
    }
}
