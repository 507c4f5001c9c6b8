//! Who is online, and the games between them.
//!
//! All of it is behind one lock, which only [`Lobby`] and [`Member`] take. Nothing awaits, renders
//! or logs under it. Nothing is queued for anybody either: each person has a cursor into their
//! table's moves, and is woken when there is something new to read.

mod error;
mod ids;
mod listing;
mod member;
mod name;
mod people;
mod reservation;
mod room;
mod table;
mod update;

pub use error::LobbyError;
pub use ids::{PersonId, TableId};
pub use listing::{ListedTable, Listing};
pub use member::{Lobby, Member};
pub use name::Name;
pub use update::{News, Place, Update};
