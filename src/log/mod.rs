//! Stop 5 of the tour: the log, which has one line on stdout for each move.
//!
//! tracing separates reporting an event from writing it. `info!` only reports one, with its fields,
//! and a *subscriber* decides what becomes of it. Here tracing-subscriber filters each event and
//! formats it as a line, which then waits in a queue for a thread of its own. A write to stdout can
//! block, and on the runtime's thread that would stop every game.
//!
//! Programs rely on the messages and fields in this file.

mod filter;
mod queue;

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;
use std::{env, fmt, thread};

use tracing::{info, warn};
use tracing_subscriber::prelude::*;

use self::queue::Queue;
use crate::course::Mark;
use crate::error::Error;
use crate::game::{LogEntry, Numbers};
use crate::lobby::{Score, SessionId, Standing, Standings};
use crate::message::CloseReason;

/// The log is full when this many lines wait to be written.
const MAX_WAITING: usize = 100_000;

/// The form of the log's lines, which `--log-format` chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Json,
}

/// Logs a move, or the end of a game.
pub fn record(SessionId(session): SessionId, entry: &LogEntry) {
    match entry {
        LogEntry::Move { id, round } => {
            // A bare name, such as `session`, is a field whose value is that variable. `%` writes a
            // value as `Display` does, with no quotes. The text at the end is the event's message.
            info!(
                session,
                game = %round.before.variant().name,
                id = id.0,
                round = round.number,
                player = %round.player.name(),
                before = %Numbers::commas(round.before.heaps()),
                after = %Numbers::commas(round.after.heaps()),
                "move"
            );
        }
        LogEntry::Over { id, game, winner, reason } => {
            let winner = match winner {
                Some(player) => player.name(),
                None => "none".into(),
            };
            info!(session, %game, id = id.0, %winner, reason = %reason.name(), "game_over");
        }
    }
}

/// Logs that a session has begun, and the address that it comes from.
pub fn connected(SessionId(session): SessionId, peer: SocketAddr) {
    info!(session, %peer, "connected");
}

/// Logs that a session has ended, and why.
pub fn disconnected(SessionId(session): SessionId, reason: CloseReason) {
    info!(session, reason = %reason.name(), "disconnected");
}

/// Logs that a student or a guest has earned a mark.
pub fn mark(SessionId(session): SessionId, mark: Mark) {
    info!(session, %mark, "mark");
}

/// Logs that a relay's program was judged, and how many checks it has passed.
pub fn program_checked(SessionId(session): SessionId, passed: usize) {
    info!(session, passed, "program_checked");
}

/// Warns that many wrong codes have come within a minute. `session` sent the latest.
pub fn wrong_codes(SessionId(session): SessionId, count: u64) {
    warn!(session, count, "many_wrong_codes");
}

/// Logs that the arena is over, and then each player's result.
pub fn standings(Standings { rows, .. }: &Standings) {
    info!(players = rows.len(), "arena_over");
    for Standing { rank, name, score, .. } in rows.iter() {
        let Score { wins, games, chances, found } = *score;
        info!(rank, player = %name, wins, games, chances, found, "standing");
    }
}

/// A handle on the queue of lines.
///
/// The default is for a process that has a subscriber of its own, or none. It is never full.
#[derive(Clone, Default)]
pub struct Log(Arc<Queue>);

impl Log {
    /// Sends this process's events to stdout, as far as `RUST_LOG` lets them through.
    pub fn start(format: Format) -> Result<Self, Error> {
        let log = Self::default();
        let queue = log.0.clone();
        let writer = thread::Builder::new().name("log".into()).spawn(move || queue.write_forever());
        writer.map_err(cannot_start)?;

        let has_colour = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none();
        let lines = tracing_subscriber::fmt::layer().with_target(false).with_writer(log.0.clone());
        let formatter = match format {
            Format::Text => lines.with_ansi(has_colour).boxed(),
            Format::Json => lines.json().flatten_event(true).boxed(),
        };
        // The filter and the formatter are layers, which see each event in turn.
        let subscriber = tracing_subscriber::registry().with(filter::from_env()).with(formatter);
        subscriber.try_init().map_err(cannot_start)?;
        Ok(log)
    }

    /// Returns whether so many lines are waiting that players must wait too.
    pub fn is_full(&self) -> bool {
        self.0.waiting() >= MAX_WAITING
    }

    /// Returns once the log is not full.
    pub async fn wait_for_room(&self) {
        self.0.until_fewer_than(MAX_WAITING).await;
    }

    /// Waits for the last lines to be written, and returns how many were not.
    pub async fn finish(&self, timeout: Duration) -> usize {
        let _ = tokio::time::timeout(timeout, self.0.until_fewer_than(1)).await;
        self.0.waiting()
    }
}

/// Returns the error for a log that could not be set up.
fn cannot_start(cause: impl fmt::Display) -> Error {
    Error::failure(format!("cannot start the log: {cause}"))
}
