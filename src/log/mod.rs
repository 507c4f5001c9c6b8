//! The log: one line on stdout for each tracing event.

mod format;
mod queue;

use std::io::{self, IsTerminal};
use std::{env, fmt};

use tracing::{Level, info};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::error::{Error, note};
use crate::game::{LogEntry, Numbers};
pub use format::Format;
pub use queue::{finish, held_up, room};

/// Sends this process's events to stdout, as far as `RUST_LOG` lets them through.
pub fn start(format: Format) -> Result<(), Error> {
    let failed =
        |cause: &dyn fmt::Display| Error::failure(format!("cannot start the log: {cause}"));
    let colour = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none();
    queue::start_writer().map_err(|cause| failed(&cause))?;
    let subscriber =
        tracing_subscriber::registry().with(filter()).with(format::Lines { format, colour });
    subscriber.try_init().map_err(|cause| failed(&cause))
}

fn filter() -> Targets {
    let everything = Targets::new().with_default(Level::INFO);
    match env::var("RUST_LOG").unwrap_or_default().trim() {
        "" => everything,
        wanted => wanted.parse().unwrap_or_else(|cause| {
            note(format_args!("ignoring RUST_LOG ({cause}); try a level, such as warn"));
            everything
        }),
    }
}

/// Logs what happened in a game. Programs rely on these messages and fields.
pub fn record(session: u64, entry: &LogEntry) {
    match entry {
        LogEntry::Move { id, round } => info!(
                    session,
                    game = round.before.variant().name,
        id = id.0,
                    round = round.number,
                    player = round.player.name(),
                    before = %Numbers::commas(round.before.heaps()),
                    after = %Numbers::commas(round.after.heaps()),
                    "move"
                ),
        LogEntry::Over { id, game, winner, reason } => {
            let winner = winner.as_ref().map_or("none", |player| player.name());
            info!(session, game, id = id.0, winner, reason = reason.name(), "game_over");
        }
    }
}
