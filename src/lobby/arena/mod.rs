//! The class arena: pairings of two games each, with no rounds, until the time is up.

mod entrants;
mod pool;
mod ranking;
mod run;
mod view;

pub use ranking::{Score, Standing};
pub use run::Arena;
pub use view::{ArenaPhase, ArenaStatus, ArenaView, FinalRank, Standings};
