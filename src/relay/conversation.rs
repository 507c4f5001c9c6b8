//! The three stages of a check as the connection's task sees them, each with its limit on time.

use std::collections::HashMap;
use std::pin::pin;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use futures::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite};

use super::link::{Interruption, Link};
use super::protocol::{FromRelay, GameNumber, ToRelay};
use super::queue::{Ticket, Turn};
use super::remote::{Judging, Reply, Request};
use super::words;
use crate::check::{Report, TIME_LIMIT};

/// How long a relay may take to copy and compile its program.
const COMPILE_TIMEOUT: Duration = Duration::from_secs(120);
/// How long a relay may take to answer. The relay itself gives a program 20 s to start, and 20 s to
/// print.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(45);

/// Waits for the relay's first line, which says whether its program has compiled.
pub async fn wait_for_compiler(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
) -> Result<FromRelay, Interruption> {
    let deadline = link.now() + COMPILE_TIMEOUT;
    while link.now() < deadline {
        if let Some(message) = link.receive().await? {
            return Ok(message);
        }
    }
    Err(Interruption::TooSlow)
}

/// Waits until the check may begin. Meanwhile it tells the student how the queue moves.
pub async fn wait_for_turn(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    ticket: Ticket<'_>,
) -> Result<Turn, Interruption> {
    let mut turn = pin!(ticket.turn());
    if let Some(turn) = turn.as_mut().now_or_never() {
        return Ok(turn);
    }
    let mut announced = ticket.others_ahead();
    link.send(&ToRelay::Note(words::waiting(announced))).await?;
    loop {
        let message = tokio::select! {
            turn = &mut turn => return Ok(turn),
            message = link.receive() => message?,
        };
        // `None` means that a ping is due. Any line is wrong, as a relay never speaks unasked.
        if message.is_some() {
            return Err(Interruption::Garbled);
        }
        let ahead = ticket.others_ahead();
        if ahead == announced {
            link.send(&ToRelay::Ping).await?;
        } else {
            link.send(&ToRelay::Note(words::waiting(ahead))).await?;
            announced = ahead;
        }
    }
}

/// An answer that the relay owes for one game.
struct AwaitedAnswer {
    /// The time after which the answer is overdue.
    due: Instant,
    /// The way to the judge's thread that waits for it.
    reply: Sender<Reply>,
}

/// Carries the judge's requests to the relay and the answers back, until there is a report.
pub async fn carry_games(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    mut judging: Judging,
) -> Result<Report, Interruption> {
    let deadline = link.now() + TIME_LIMIT;
    let mut awaited: HashMap<GameNumber, AwaitedAnswer> = HashMap::new();
    loop {
        tokio::select! {
            request = judging.requests.recv() => match request.ok_or(Interruption::JudgeFailed)? {
                Request::Ask { game, message, reply } => {
                    awaited.insert(game, AwaitedAnswer { due: link.now() + ANSWER_TIMEOUT, reply });
                    link.send(&message).await?;
                }
                Request::Stop(game) => link.send(&ToRelay::Stop(game)).await?,
                Request::Finish(report) => return Ok(*report),
            },
            message = link.receive() => match message? {
                Some(FromRelay::Answer { game, answer }) => {
                    let owed = awaited.remove(&game).ok_or(Interruption::Garbled)?;
                    let _ = owed.reply.send(answer);
                }
                Some(_) => return Err(Interruption::Garbled),
                // A ping is due, which is also the time to look at the clock.
                None => {
                    let now = link.now();
                    if awaited.values().any(|owed| owed.due < now) {
                        return Err(Interruption::TooSlow);
                    }
                    if deadline < now {
                        judging.finish_early();
                    }
                    link.send(&ToRelay::Ping).await?;
                }
            },
        }
    }
}
