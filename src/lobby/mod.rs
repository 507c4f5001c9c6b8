//! Who is online, what they are doing, the games between them, and the arena.
//!
//! A person is a student or a guest. A student may have several sessions, such as a page and a bot,
//! and each session is here or away. A seat and a name belong to a session; a score and failed
//! tries belong to the person, and outlive it. Each name is held once, in `names.rs`.
//!
//! All of it is behind one lock, which only [`Lobby`] and [`Member`] take. Nothing awaits, renders
//! or logs under it. Nothing is queued for anybody either: each session has a cursor into its
//! table's moves, and is woken when there is something new to read.

mod arena;
mod class_list;
mod findings;
mod ids;
mod listing;
mod member;
mod name;
mod names;
mod online;
mod online_session;
mod people;
mod presence;
mod reply;
mod seating;
mod state;
mod status;
mod table;
mod teacher;
mod writings;

pub use arena::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Score, Standing, Standings};
pub use class_list::{ClassRow, Need};
pub use findings::StepFigures;
pub use ids::{PersonId, SessionId, TableId};
pub use listing::{ListedTable, Listing};
pub use member::{Lobby, Member};
pub use name::Name;
pub use people::LAB_LENGTH;
pub use presence::{Presence, Takeover};
pub use reply::{Dismissal, LobbyError, LobbyReply, News, Notice, Opponent, Place};
pub use status::{Activity, Answer, Asked, Identity, Prompt, Status, StudentScreen, TryResult};
pub use teacher::Teacher;
pub use writings::{MAX_SHOWN, Written};
