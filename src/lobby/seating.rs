//! Who sits at which table. The tables are indexed, so finding one is quick with thousands open.

use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::online::Online;
use super::table::{Effects, Stage, Table};
use super::table::{Invitee, Reservation};
use super::{ListedTable, Listing, LobbyError, LobbyReply, Name, PersonId, TableId};
use crate::game::{BySide, Game, LogEntry, Position, Reason, Side};

/// How many places in a listing are kept for games in play.
const LISTED_IN_PLAY: usize = 4;

pub struct Seating {
    pub online: Online,
    tables: HashMap<TableId, Table>,
    last_table: TableId,
    open: BTreeSet<(Invitee, TableId)>,
    playing: BTreeSet<TableId>,
    /// Handed to the caller before the lock is released.
    log: Vec<LogEntry>,
    arena_results: Vec<(TableId, Arc<Game>)>,
    move_time: Duration,
}

impl Seating {
    pub fn new(move_time: Duration) -> Self {
        let (open, playing) = (BTreeSet::new(), BTreeSet::new());
        Self {
            online: Online::default(),
            tables: HashMap::new(),
            last_table: TableId::default(),
            open,
            playing,
            log: Vec::new(),
            arena_results: Vec::new(),
            move_time,
        }
    }

    pub fn rename(&mut self, person: PersonId, name: Name) -> Result<(), LobbyError> {
        self.check_not_playing(person)?;
        let old = Invitee::Named(self.online.name(person).key());
        self.online.rename(person, name)?;
        self.move_reservations(person, &old, Some(person));
        Ok(())
    }

    /// Has the seats kept for this invitee follow the person, or else wait for their name again.
    fn move_reservations(
        &mut self,
        person: PersonId,
        invitee: &Invitee,
        follows: Option<PersonId>,
    ) {
        for id in self.open_for(invitee).collect::<Vec<_>>() {
            // Nobody can join their own table, so a seat that followed its host would be stuck.
            if let Some(table) = self.tables.get_mut(&id)
                && table.side_of(person).is_none()
                && let Stage::Open { reservation, .. } = &mut table.stage
            {
                self.open.remove(&(reservation.invitee(), id));
                reservation.follows = follows;
                self.open.insert((reservation.invitee(), id));
            }
        }
    }

    /// The reservations that admit the person, the most particular first.
    fn as_invitee(&self, person: PersonId) -> [Invitee; 3] {
        [Invitee::Person(person), Invitee::Named(self.online.name(person).key()), Invitee::Anybody]
    }

    pub fn host(
        &mut self,
        person: PersonId,
        start: Position,
        host_side: Side,
        kept_for: Option<Name>,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(person)?;
        if kept_for.as_ref().is_some_and(|name| self.online.find(name) == Some(person)) {
            return Err(LobbyError::OwnTable);
        }
        let invitee = kept_for.as_ref().map_or(Invitee::Anybody, |name| Invitee::Named(name.key()));
        let id = self.add_table(Table::open(person, start, host_side, kept_for, self.move_time));
        self.open.insert((invitee, id));
        self.go_to(person, id);
        Ok(())
    }

    pub fn join(
        &mut self,
        person: PersonId,
        host: Option<&Name>,
        now: Instant,
    ) -> Result<(), LobbyError> {
        self.check_not_playing(person)?;
        let (invitees, own_table) = (self.as_invitee(person), self.seat_of(person));
        let id = match host {
            Some(host) => self.table_of(host, person)?,
            None => {
                let oldest = |invitee| self.open_for(invitee).find(|&id| Some(id) != own_table);
                invitees.iter().filter_map(oldest).min().ok_or(LobbyError::NoOpenTable)?
            }
        };
        let Stage::Open { reservation, .. } = &self.tables[&id].stage else {
            return Err(LobbyError::SeatTaken);
        };
        if !invitees.contains(&reservation.invitee()) {
            return Err(LobbyError::SeatKept);
        }
        self.open.remove(&(reservation.invitee(), id));
        self.go_to(person, id);
        self.at_table(person, |table, effects| table.seat(person, now, effects));
        Ok(())
    }

    pub fn watch(&mut self, person: PersonId, player: &Name) -> Result<(), LobbyError> {
        self.check_not_playing(person)?;
        let id = self.table_of(player, person)?;
        self.go_to(person, id);
        self.at_table(person, |table, effects| {
            table.watchers.insert(person);
            if let Stage::Finished { game, .. } = &table.stage {
                effects.online.get(person).keep_end(game, None, table.move_time);
            }
        });
        Ok(())
    }

    /// A watcher just goes. When a player goes, any game is lost and the table closes.
    pub fn leave(&mut self, person: PersonId, reason: Reason) {
        let Some(id) = self.seat_of(person) else {
            self.at_table(person, |table, _| {
                table.watchers.remove(&person);
            });
            return self.online.get(person).stop_watching();
        };
        self.at_table(person, |table, effects| table.forfeit(person, reason, effects));
        self.close_table(id);
    }

    /// No game may be on.
    pub fn close_table(&mut self, id: TableId) {
        let Some(table) = self.tables.remove(&id) else { return };
        if let Stage::Open { reservation, .. } = &table.stage {
            self.open.remove(&(reservation.invitee(), id));
        }
        for id in table.everybody() {
            let person = self.online.get(id);
            person.table = None;
            person.notify();
        }
    }

    pub fn remove(&mut self, person: PersonId) {
        self.leave(person, Reason::Left);
        self.log.clear();
        self.move_reservations(person, &Invitee::Person(person), None);
        self.online.remove(person);
    }

    /// Changes the table that the person is at, if any.
    pub fn at_table(&mut self, person: PersonId, change: impl FnOnce(&mut Table, &mut Effects)) {
        if let Some(table) = self.online.table_of(person) {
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
        pair: BySide<PersonId>,
        start: Position,
        move_time: Duration,
        now: Instant,
    ) -> TableId {
        let BySide([first, second]) = pair;
        let table = Table::open(first, start, Side::First, None, move_time.min(self.move_time));
        let id = self.add_table(Table { is_arena: true, ..table });
        pair.0.into_iter().for_each(|person| self.online.get(person).table = Some(id));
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

    pub fn reply(&mut self, id: PersonId) -> LobbyReply {
        let person = self.online.get(id);
        let table = person.table.and_then(|table| self.tables.get(&table));
        let current =
            table.and_then(|table| Some((table.live_game()?, table.side_of(id), table.move_time)));
        let (news, place) = (person.catch_up(current), table.map(|table| table.place_of(id)));
        LobbyReply { news, place, arena: None, final_rank: None, log: self.take_log() }
    }

    pub fn live_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.live_game()
    }

    pub fn last_game(&self, table: TableId) -> Option<&Game> {
        self.tables.get(&table)?.last_game()
    }

    pub fn opponent_of(&self, person: PersonId) -> Option<Name> {
        let table = self.tables.get(&self.online.table_of(person)?)?;
        let other = table.seats[!table.side_of(person)?];
        (other != person).then(|| self.online.name(other))
    }

    /// Tables kept for the asker come first, then those open to all, then those kept for others.
    pub fn listing(&self, person: PersonId, most: usize) -> Listing {
        let you = self.online.name(person);
        let [by_id, by_name, _] = self.as_invitee(person);
        let own = self.open_for(&by_id).chain(self.open_for(&by_name));
        let others = self.open.iter().filter(|(invitee, _)| ![&by_id, &by_name].contains(&invitee));
        let describe = |id: TableId| {
            let table = &self.tables[&id];
            let (position, other) = match &table.stage {
                Stage::Open { reservation: Reservation { name, follows }, .. } => (
                    &table.start,
                    follows.map(|invitee| self.online.name(invitee)).or(name.clone()),
                ),
                _ => (
                    table.live_game().map_or(&table.start, |game| game.position()),
                    Some(self.online.name(table.seats[Side::Second])),
                ),
            };
            ListedTable {
                name: self.online.name(table.seats[Side::First]),
                other,
                position: position.clone(),
            }
        };
        let most_open = most - self.playing.len().min(LISTED_IN_PLAY);
        let open: Vec<ListedTable> =
            own.chain(others.map(|&(_, id)| id)).take(most_open).map(describe).collect();
        let playing: Vec<ListedTable> =
            self.playing.iter().copied().take(most - open.len()).map(describe).collect();
        let (more_open, more_playing) =
            (self.open.len() - open.len(), self.playing.len() - playing.len());
        Listing { you, online: self.online.count(), open, more_open, playing, more_playing }
    }

    fn open_for(&self, invitee: &Invitee) -> impl Iterator<Item = TableId> + use<'_> {
        let [first, last] = [0, u64::MAX].map(|id| (invitee.clone(), TableId(id)));
        self.open.range(first..=last).map(|&(_, id)| id)
    }

    /// The table at which the person has a seat.
    fn seat_of(&mut self, person: PersonId) -> Option<TableId> {
        self.online.get(person).table.filter(|id| self.tables[id].side_of(person).is_some())
    }

    fn table_of(&mut self, name: &Name, asker: PersonId) -> Result<TableId, LobbyError> {
        let player = self.online.find(name).ok_or(LobbyError::NotOnline)?;
        let table = self.seat_of(player).ok_or(LobbyError::HasNoTable)?;
        if self.seat_of(asker) == Some(table) { Err(LobbyError::OwnTable) } else { Ok(table) }
    }

    /// A game counts until its player has been told the result, and a pairing until both its games
    /// are over.
    pub fn check_not_playing(&mut self, person: PersonId) -> Result<(), LobbyError> {
        let is_playing = self
            .seat_of(person)
            .is_some_and(|table| self.playing.contains(&table) || self.tables[&table].is_arena);
        if is_playing || self.online.get(person).is_owed_result() {
            Err(LobbyError::InGame)
        } else {
            Ok(())
        }
    }

    fn go_to(&mut self, person: PersonId, table: TableId) {
        self.leave(person, Reason::Left);
        self.online.get(person).table = Some(table);
    }

    #[cfg(test)]
    pub fn is_empty(&self) -> bool {
        self.online.is_empty()
            && self.tables.is_empty()
            && self.open.is_empty()
            && self.playing.is_empty()
    }
}
