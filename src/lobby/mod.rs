//! Who is online, what they are doing, the games between them, and the arena.
//!
//! All of it is behind one lock, which only [`Lobby`] and [`Member`] take. Nothing awaits, renders
//! or logs under it. Nothing is queued for anybody either: each person has a cursor into their
//! table's moves, and is woken when there is something new to read.

mod arena;
mod class_list;
mod ids;
mod member;
mod name;
mod online;
mod reply;
mod seating;
mod state;
mod status;
mod table;
mod teacher;

pub use arena::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Score, Standing, Standings};
pub use class_list::{ClassRow, Need};
pub use ids::{PersonId, TableId};
pub use member::{Lobby, Member};
pub use name::Name;
pub use reply::{ListedTable, Listing, LobbyError, LobbyReply, News, Notice, Place};
pub use status::{Activity, Identity, Status, StudentScreen, TryResult};
pub use teacher::Teacher;
