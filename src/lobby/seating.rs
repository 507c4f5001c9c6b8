//! Who sits at which table. The tables are indexed, so finding one is quick with thousands open.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::table::{Effects, Invitee, Reservation, Table, TableStage};
use super::{LobbyError, LobbyReply, Name, Opponent, Place, Presence, SessionId, TableId};
use crate::game::{BySide, Game, LogEntry, Position, Reason, Side};

/// How many of its host's earlier names lead to a table. A host can take new ones without end.
const MAX_FORMER_NAMES: usize = 16;

#[derive(Default)]
pub struct Seating {
    pub online: Online,
    pub(super) tables: HashMap<TableId, Table>,
    last_table: TableId,
    /// The tables with a free seat whose host is here, and those whose host is away.
    pub(super) attended: OpenTables,
    unattended: OpenTables,
    pub(super) playing: BTreeSet<TableId>,
    /// A link that a host has sent has the name that they had then.
    by_former_name: HashMap<String, TableId>,
    /// Handed to the caller before the lock is released.
    log: Vec<LogEntry>,
    arena_results: Vec<(TableId, Arc<Game>)>,
    move_time: Duration,
}

#[derive(Default)]
pub struct OpenTables(pub BTreeSet<(Invitee, TableId)>);

impl OpenTables {
    /// The oldest is first.
    pub fn kept_for(&self, invitee: &Invitee) -> impl Iterator<Item = TableId> + use<'_> {
        let [first, last] = [0, u64::MAX].map(|id| (invitee.clone(), TableId(id)));
        self.0.range(first..=last).map(|&(_, id)| id)
    }
}

impl Seating {
    pub fn new(move_time: Duration) -> Self {
        Self { move_time, ..Self::default() }
    }

    /// The seats that were kept for the old name follow the session, and so do links to its table.
    pub fn rename(&mut self, session: SessionId, name: Name) -> Result<(), LobbyError> {
        let old = self.online.name(session);
        self.online.rename(session, name)?;
        self.move_reservations(session, &Invitee::Named(old.key()), Some(session));
        self.keep_link(session, &old);
        Ok(())
    }

    /// Has a name that the session had lead to its table, for as long as that is open.
    pub fn keep_link(&mut self, session: SessionId, name: &Name) {
        if let Some(id) = self.seat_of(session)
            && let Some(table) = self.tables.get_mut(&id)
            && table.former_names.len() < MAX_FORMER_NAMES
        {
            table.former_names.push(name.key());
            self.by_former_name.insert(name.key(), id);
        }
    }

    /// Has the seats kept for this invitee follow the session, or else wait for their name again.
    pub fn move_reservations(
        &mut self,
        session: SessionId,
        invitee: &Invitee,
        follows: Option<SessionId>,
    ) {
        let kept = self.attended.kept_for(invitee).chain(self.unattended.kept_for(invitee));
        // Nobody can join their own table, so a seat that followed its host would be stuck.
        let others = kept.filter(|id| self.tables[id].side_of(session).is_none());
        for id in others.collect::<Vec<_>>() {
            self.change_reservation(id, |reservation| reservation.follows = follows);
        }
    }

    /// Puts another name on the seats that are kept for this one, and says whether there are any.
    pub fn rename_reservations(&mut self, old: &Name, new: &Name) -> bool {
        let has_name = |table: &Table| {
            let name = table.reservation().and_then(|reservation| reservation.name.as_ref());
            name.is_some_and(|name| name.key() == old.key())
        };
        let kept = self.tables.iter().filter(|(_, table)| has_name(table));
        let kept: Vec<TableId> = kept.map(|(&id, _)| id).collect();
        for &id in &kept {
            self.change_reservation(id, |reservation| reservation.name = Some(new.clone()));
        }
        !kept.is_empty()
    }

    fn change_reservation(&mut self, id: TableId, change: impl FnOnce(&mut Reservation)) {
        self.unlist(id);
        if let Some(Table { stage: TableStage::Open { reservation, .. }, .. }) =
            self.tables.get_mut(&id)
        {
            change(reservation);
        }
        self.list(id);
    }

    /// Puts the table into the index that it belongs in, if it has a free seat.
    fn list(&mut self, id: TableId) {
        let table = &self.tables[&id];
        let is_attended = self.online.is_here(table.seats[Side::First]);
        let index = if is_attended { &mut self.attended } else { &mut self.unattended };
        index.0.extend(table.reservation().map(|reservation| (reservation.invitee(), id)));
    }

    fn unlist(&mut self, id: TableId) {
        if let Some(reservation) = self.tables.get(&id).and_then(Table::reservation) {
            let entry = (reservation.invitee(), id);
            self.attended.0.remove(&entry);
            self.unattended.0.remove(&entry);
        }
    }

    pub fn set_presence(&mut self, session: SessionId, presence: Presence) {
        self.online.update(session, |session| session.presence = presence);
        if let Some(id) = self.seat_of(session) {
            self.unlist(id);
            self.list(id);
            self.change_table(id, |table, effects| table.announce_presence(session, effects));
        }
    }

    /// Gives one session's seat to another that has none. Both must be here.
    pub fn move_seat(&mut self, from: SessionId, to: SessionId) {
        let Some(id) = self.seat_of(from) else { return };
        self.go_to(to, id);
        self.online.get(from).table = None;
        self.change_table(id, |table, effects| {
            table.seats = table.seats.map(|seat| if seat == from { to } else { seat });
            table.show_last_game(to, effects);
        });
    }

    /// The reservations that admit the session, the most particular first.
    pub(super) fn as_invitee(&self, session: SessionId) -> [Invitee; 3] {
        [
            Invitee::Session(session),
            Invitee::Named(self.online.name(session).key()),
            Invitee::Anybody,
        ]
    }

    pub fn host(
        &mut self,
        session: SessionId,
        start: Position,
        host_side: Side,
        kept_for: Option<Name>,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        if kept_for.as_ref().is_some_and(|name| self.online.find(name) == Some(session)) {
            return Err(LobbyError::OwnTable);
        }
        let id = self.add_table(Table::open(session, start, host_side, kept_for, self.move_time));
        self.list(id);
        self.go_to(session, id);
        Ok(())
    }

    pub fn join(
        &mut self,
        session: SessionId,
        host: Option<&Name>,
        now: Instant,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        let (invitees, own_table) = (self.as_invitee(session), self.seat_of(session));
        let id = match host {
            Some(host) => self.table_of(host, session)?,
            None => {
                let oldest =
                    |invitee| self.attended.kept_for(invitee).find(|&id| Some(id) != own_table);
                invitees.iter().filter_map(oldest).min().ok_or(LobbyError::NoOpenTable)?
            }
        };
        let table = &self.tables[&id];
        if !invitees.contains(&table.reservation().ok_or(LobbyError::SeatTaken)?.invitee()) {
            return Err(LobbyError::SeatKept);
        }
        let host = table.seats[Side::First];
        if !self.online.is_here(host) {
            return Err(LobbyError::HostAway(self.online.name(host)));
        }
        self.unlist(id);
        self.go_to(session, id);
        self.at_table(session, |table, effects| table.seat(session, now, effects));
        Ok(())
    }

    pub fn watch(&mut self, session: SessionId, player: &Name) -> Result<(), LobbyError> {
        self.check_not_playing(session)?;
        // Only a link to join outranks whoever has the name now.
        if self.online.find(player).is_some_and(|owner| self.seat_of(owner).is_none()) {
            return Err(LobbyError::HasNoTable);
        }
        let id = self.table_of(player, session)?;
        self.go_to(session, id);
        self.at_table(session, |table, effects| {
            table.watchers.insert(session);
            table.show_last_game(session, effects);
        });
        Ok(())
    }

    /// A watcher just goes. When a player goes, any game is lost and the table closes.
    pub fn leave(&mut self, session: SessionId, reason: Reason) {
        let Some(id) = self.seat_of(session) else {
            self.at_table(session, |table, _| {
                table.watchers.remove(&session);
            });
            return self.online.get(session).stop_watching();
        };
        self.at_table(session, |table, effects| table.forfeit(session, reason, effects));
        self.close_table(id);
    }

    /// No game may be on.
    pub fn close_table(&mut self, id: TableId) {
        self.unlist(id);
        let Some(table) = self.tables.remove(&id) else { return };
        for name in &table.former_names {
            if self.by_former_name.get(name) == Some(&id) {
                self.by_former_name.remove(name);
            }
        }
        for id in table.everybody() {
            let session = self.online.get(id);
            session.table = None;
            session.notify();
        }
    }

    pub fn remove(&mut self, session: SessionId) {
        self.leave(session, Reason::Left);
        self.log.clear();
        self.move_reservations(session, &Invitee::Session(session), None);
        self.online.remove(session);
    }

    /// Changes the table that the session is at, if any.
    pub fn at_table(&mut self, session: SessionId, change: impl FnOnce(&mut Table, &mut Effects)) {
        if let Some(table) = self.online.table_of(session) {
            self.change_table(table, change);
        }
    }

    pub fn change_table(&mut self, id: TableId, change: impl FnOnce(&mut Table, &mut Effects)) {
        let Some(table) = self.tables.get_mut(&id) else { return };
        let mut effects = Effects { online: &mut self.online, log: &mut self.log, ended: None };
        change(table, &mut effects);
        self.arena_results.extend(effects.ended.filter(|_| table.is_arena).map(|game| (id, game)));
        if table.live_game().is_some() {
            self.playing.insert(id);
        } else {
            self.playing.remove(&id);
        }
    }

    /// Begins a game of the arena between two people who are at no table.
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
        pair.0.into_iter().for_each(|session| self.online.get(session).table = Some(id));
        self.change_table(id, |table, effects| table.seat(second, now, effects));
        id
    }

    fn add_table(&mut self, table: Table) -> TableId {
        self.last_table.0 += 1;
        self.tables.insert(self.last_table, table);
        self.last_table
    }

    /// The games that have ended at the arena's tables since the last call.
    pub fn take_arena_results(&mut self) -> Vec<(TableId, Arc<Game>)> {
        mem::take(&mut self.arena_results)
    }

    pub fn take_log(&mut self) -> Vec<LogEntry> {
        mem::take(&mut self.log)
    }

    pub fn reply(&mut self, id: SessionId) -> LobbyReply {
        let session = self.online.get(id);
        let table = session.table.and_then(|table| self.tables.get(&table));
        let current =
            table.and_then(|table| Some((table.live_game()?, table.side_of(id), table.move_time)));
        let (news, place) = (session.catch_up(current), table.map(|table| table.place_of(id)));
        let opponent = table.zip(self.opponent_of(id)).map(|(table, other)| Opponent {
            presence: self.online[other].presence,
            wants_rematch: table.place_of(other) == Place::Finished { said_yes: true },
        });
        let deadline = table.and_then(Table::deadline);
        let log = self.take_log();
        LobbyReply { news, place, opponent, deadline, arena: None, final_rank: None, log }
    }

    pub fn live_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.live_game()
    }

    pub fn last_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.last_game()
    }

    pub fn opponent_of(&self, session: SessionId) -> Option<SessionId> {
        let table = self.tables.get(&self.online.table_of(session)?)?;
        let other = table.seats[!table.side_of(session)?];
        (other != session).then_some(other)
    }

    /// The table at which the session has a seat.
    pub fn seat_of(&self, session: SessionId) -> Option<TableId> {
        self.online[session].table.filter(|id| self.tables[id].side_of(session).is_some())
    }

    fn table_of(&self, name: &Name, asker: SessionId) -> Result<TableId, LobbyError> {
        let player = self.online.find(name);
        let none = if player.is_some() { LobbyError::HasNoTable } else { LobbyError::NotOnline };
        let former = || self.by_former_name.get(&name.key()).copied();
        let table = player.and_then(|player| self.seat_of(player)).or_else(former).ok_or(none)?;
        if self.seat_of(asker) == Some(table) { Err(LobbyError::OwnTable) } else { Ok(table) }
    }

    /// A game counts until its player has been told the result, and a pairing until both its games
    /// are over.
    pub fn check_not_playing(&self, session: SessionId) -> Result<(), LobbyError> {
        let is_playing = self
            .seat_of(session)
            .is_some_and(|table| self.playing.contains(&table) || self.tables[&table].is_arena);
        if is_playing || self.online[session].is_owed_result() {
            Err(LobbyError::InGame)
        } else {
            Ok(())
        }
    }

    fn go_to(&mut self, session: SessionId, table: TableId) {
        self.leave(session, Reason::Left);
        self.online.get(session).table = Some(table);
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        let indexed = self.attended.0.len() + self.unattended.0.len() + self.by_former_name.len();
        self.online.is_empty() && self.tables.len() + self.playing.len() + indexed == 0
    }
}
