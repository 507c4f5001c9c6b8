//! The three stages of a check as the connection's task sees them, each with its limit on time.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use futures::FutureExt;
use tokio::io::{AsyncRead, AsyncWrite};

use super::link::{Interruption, Link};
use super::protocol::{FromRelay, ToRelay};
use super::queue::{Ticket, Turn};
use super::remote::{Judging, Request};
use super::words;
use crate::check::{Report, TIME_LIMIT};

/// How long a relay may take to copy and compile its program.
const COMPILE_TIMEOUT: Duration = Duration::from_secs(120);
/// How long it may take to answer. It gives a program 20 s to start, and 20 s to print.
const ANSWER_TIMEOUT: Duration = Duration::from_secs(45);

/// Waits for the relay's first line.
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
    let mut told = ticket.others_ahead();
    link.send(&ToRelay::Note(words::waiting(told))).await?;
    loop {
        let message = tokio::select! {
            turn = &mut turn => return Ok(turn),
            message = link.receive() => message?,
        };
        if message.is_some() {
            return Err(Interruption::Garbled);
        }
        let ahead = ticket.others_ahead();
        if ahead == told {
            link.send(&ToRelay::Ping).await?;
        } else {
            link.send(&ToRelay::Note(words::waiting(ahead))).await?;
            told = ahead;
        }
    }
}

/// Carries the judge's requests to the relay and the answers back, until there is a report.
pub async fn carry_games(
    link: &mut Link<'_, impl AsyncRead + AsyncWrite + Unpin>,
    mut judging: Judging,
) -> Result<Report, Interruption> {
    let deadline = link.now() + TIME_LIMIT;
    // For each game that owes an answer: when that is overdue, and who waits for it.
    let mut awaited = HashMap::new();
    loop {
        tokio::select! {
            request = judging.requests.recv() => match request.ok_or(Interruption::JudgeFailed)? {
                Request::Ask { game, message, reply } => {
                    awaited.insert(game, (link.now() + ANSWER_TIMEOUT, reply));
                    link.send(&message).await?;
                }
                Request::Stop(game) => link.send(&ToRelay::Stop(game)).await?,
                Request::Finish(report) => return Ok(*report),
            },
            message = link.receive() => match message? {
                Some(FromRelay::Answer { game, answer }) => {
                    let (_, reply) = awaited.remove(&game).ok_or(Interruption::Garbled)?;
                    let _ = reply.send(answer);
                }
                Some(_) => return Err(Interruption::Garbled),
                None => {
                    let now = link.now();
                    if awaited.values().any(|&(overdue, _)| overdue < now) {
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
