//! The tables, as `who` and the page list them.

use super::seating::Seating;
use super::table::{Reservation, TableStage};
use super::{Name, SessionId, TableId};
use crate::game::{Position, Side};

/// How many places in a listing are kept for games in play.
const LISTED_IN_PLAY: usize = 4;

#[derive(Debug)]
pub struct Listing {
    pub you: Name,
    pub online: usize,
    pub open: Vec<ListedTable>,
    pub more_open: usize,
    pub playing: Vec<ListedTable>,
    pub more_playing: usize,
}

#[derive(Debug)]
pub struct ListedTable {
    pub name: Name,
    /// The opponent, or whom the seat is kept for.
    pub other: Option<Name>,
    pub position: Position,
}

impl Seating {
    /// Tables kept for the asker come first, then those open to all, then those kept for others.
    pub fn listing(&self, asker: SessionId, most: usize) -> Listing {
        let [by_id, by_name, _] = self.as_invitee(asker);
        let own = self.attended.kept_for(&by_id).chain(self.attended.kept_for(&by_name));
        let others = self.attended.0.iter().filter(|(whom, _)| ![&by_id, &by_name].contains(&whom));
        let describe = |id| self.describe(id);
        let most_open = most - self.playing.len().min(LISTED_IN_PLAY);
        let open: Vec<ListedTable> =
            own.chain(others.map(|&(_, id)| id)).take(most_open).map(describe).collect();
        let playing: Vec<ListedTable> =
            self.playing.iter().copied().take(most - open.len()).map(describe).collect();
        Listing {
            you: self.online.name(asker),
            online: self.online.people_here(),
            more_open: self.attended.0.len() - open.len(),
            more_playing: self.playing.len() - playing.len(),
            open,
            playing,
        }
    }

    fn describe(&self, id: TableId) -> ListedTable {
        let table = &self.tables[&id];
        let other = match &table.stage {
            TableStage::Open { reservation: Reservation { name, follows }, .. } => {
                follows.map(|invitee| self.online.name(invitee)).or(name.clone())
            }
            _ => Some(self.online.name(table.seats[Side::Second])),
        };
        let position = table.live_game().map_or(&table.start, |game| game.position()).clone();
        ListedTable { name: self.online.name(table.seats[Side::First]), other, position }
    }
}
