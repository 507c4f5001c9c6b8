//! The tables, as `who` and the page list them.

use super::SessionId;
use super::seating::Seating;
use super::table::Table;
use crate::game::{Position, SharedName, Side};

/// How many places in a listing are kept for games in play.
const LISTED_IN_PLAY: usize = 4;

/// A list of the first few open tables and games in play, with how many more there are.
#[derive(Debug)]
pub struct Listing {
    /// How many people are here, which leaves out those who are away.
    pub online: usize,
    pub open: Vec<ListedTable>,
    pub more_open: usize,
    pub playing: Vec<ListedTable>,
    pub more_playing: usize,
}

/// One row of a listing.
#[derive(Debug)]
pub struct ListedTable {
    /// The host, or the first mover once the game has begun.
    pub name: SharedName,
    /// The opponent, or whom the seat is kept for.
    pub other: Option<SharedName>,
    /// The start at an open table, or else the present position.
    pub position: Position,
}

impl Seating {
    /// Lists at most `most` tables. Among the open ones, those kept for the asker come first, then
    /// those open to all, and then those kept for others.
    pub fn listing(&self, asker: Option<SessionId>, most: usize) -> Listing {
        let mut kept_for_asker = Vec::new();
        let mut open_to_all = Vec::new();
        let mut kept_for_others = Vec::new();
        for (_, table, reservation) in self.open_tables() {
            if reservation.name.is_none() {
                open_to_all.push(table);
            } else if asker.is_some_and(|asker| reservation.admits(asker, &self.online)) {
                kept_for_asker.push(table);
            } else {
                kept_for_others.push(table);
            }
        }
        let all_open = [kept_for_asker, open_to_all, kept_for_others].concat();
        let all_playing: Vec<&Table> =
            self.tables.values().filter(|table| table.live_game().is_some()).collect();

        let room_for_open = most - all_playing.len().min(LISTED_IN_PLAY);
        let open = self.describe_first(room_for_open, &all_open);
        let playing = self.describe_first(most - open.len(), &all_playing);
        Listing {
            online: self.online.people_here(),
            more_open: all_open.len() - open.len(),
            more_playing: all_playing.len() - playing.len(),
            open,
            playing,
        }
    }

    fn describe_first(&self, count: usize, tables: &[&Table]) -> Vec<ListedTable> {
        tables.iter().take(count).map(|table| self.describe(table)).collect()
    }

    fn describe(&self, table: &Table) -> ListedTable {
        let other = match table.reservation() {
            Some(reservation) => reservation.invitee(&self.online),
            None => Some(self.online.name(table.seats[Side::Second])),
        };
        let position = table.live_game().map_or(&table.start, |game| game.position()).clone();
        ListedTable { name: self.online.name(table.seats[Side::First]), other, position }
    }
}
