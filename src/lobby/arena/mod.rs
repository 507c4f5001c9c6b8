//! The class arena: pairings of two games each, with no rounds, until the time is up.
//!
//! `players.rs` has who is in it, `run.rs` has their games, and `view.rs` what it shows.

mod entrants;
mod players;
mod pool;
mod ranking;
mod run;
mod view;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Instant;

use self::entrants::Entrants;
use self::pool::{EntrantId, Pool};
pub use self::ranking::{Score, Standing};
pub use self::view::{ArenaOverview, ArenaPhase, ArenaStatus, FinalRank, Standings};
use super::{SessionId, TableId};
use crate::game::{BySide, Dice, Position, Setup};

#[derive(Default)]
pub struct Arena {
    running: Option<Running>,
    entrants: Entrants,
    pool: Pool,
    pairings: BTreeMap<TableId, Pairing>,
    /// When the second games are to begin, the earliest first.
    second_games: VecDeque<(Instant, TableId)>,
    /// The title and the entrants of the arena that has ended, until the next starts.
    last: Option<(&'static str, Entrants)>,
    /// Final results that their players have not yet fetched.
    final_ranks: HashMap<SessionId, FinalRank>,
    just_freed: Vec<SessionId>,
    on_projector: Option<TableId>,
}

struct Running {
    setup: Setup,
    /// The last start that was drawn. It serves again if a draw finds none.
    start: Position,
    ends_at: Instant,
    dice: Dice,
}

struct Pairing {
    players: BySide<EntrantId>,
    is_second_game: bool,
}
