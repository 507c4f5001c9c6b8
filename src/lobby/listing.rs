//! The tables, as `who` lists them.

use super::Name;
use crate::game::Position;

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
