//! Who is online, what they are doing, the games between them, and the arena.
//!
//! All of it is behind one lock, which only [`Lobby`] and [`Member`] take. Nothing awaits, renders
//! or logs under it. Nothing is queued for anybody either: each person has a cursor into their
//! table's moves, and is woken when there is something new to read.

mod arena;
mod class;
mod error;
mod identity;
mod ids;
mod listing;
mod member;
mod name;
mod people;
mod reply;
mod reservation;
mod room;
mod state;
mod status;
mod table;
mod teacher;

pub use arena::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Score, Standing, Standings};
pub use class::{ClassRow, Need};
pub use error::LobbyError;
pub use identity::Identity;
pub use ids::{PersonId, TableId};
pub use listing::{ListedTable, Listing};
pub use member::{Lobby, Member};
pub use name::Name;
pub use reply::{LobbyReply, News, Notice, Place};
pub use status::{Activity, Status, StudentScreen, TryResult};
pub use teacher::Teacher;
