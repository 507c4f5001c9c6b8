//! The driver over a transport in memory, with time paused.

use std::io;
use std::time::Duration;

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::Instant;

use super::*;
use crate::language::text;
use crate::log::Log;
use crate::message::{CloseReason, Event};
use crate::session::{Defaults, Session};

const IDLE_TIMEOUT: Duration = Duration::from_secs(600);

/// A transport whose lines and replies go through channels.
struct InMemory {
    lines: Receiver<&'static str>,
    replies: Sender<String>,
    reply: String,
}

impl Transport for InMemory {
    async fn receive(&mut self) -> Incoming {
        match self.lines.recv().await {
            Some(line) => Incoming::Line(Ok(line.into())),
            None => Incoming::Closed(CloseReason::EndOfInput),
        }
    }

    fn queue(&mut self, events: &[Event], _: &Session) {
        self.reply.extend(events.iter().map(|event| text::render(event) + "\n"));
    }

    async fn flush(&mut self) -> io::Result<()> {
        self.replies.send(std::mem::take(&mut self.reply)).await.map_err(io::Error::other)
    }
}

/// The other end of an [`InMemory`] transport.
struct Client {
    lines: Sender<&'static str>,
    replies: Receiver<String>,
}

impl Client {
    /// Sends a line, and returns the reply.
    async fn say(&mut self, line: &'static str) -> String {
        self.lines.send(line).await.unwrap();
        self.replies.recv().await.unwrap()
    }
}

/// Returns services with an idle timeout and a rate limit, but no lobby.
fn services() -> Services {
    let limits = Limits { idle_timeout: IDLE_TIMEOUT, move_timeout: FOREVER, max_rate: 200 };
    Services::new(Defaults::for_tests(), limits, Log::default())
}

/// Runs a session from 127.0.0.1 beside its client, which has been greeted.
async fn converse(services: &Services, client: impl AsyncFnOnce(Client)) {
    let (lines_in, lines) = mpsc::channel(1);
    let (replies, mut replies_out) = mpsc::channel(1);
    let mut transport = InMemory { lines, replies, reply: String::new() };
    let client = async {
        replies_out.recv().await;
        client(Client { lines: lines_in, replies: replies_out }).await;
    };
    let addresses = Addresses { peer: ([127, 0, 0, 1], 1).into(), server: None };
    tokio::join!(drive(services, Some(addresses), &mut transport), client);
}

#[tokio::test(start_paused = true)]
async fn a_game_is_played_and_the_idle_timeout_ends_the_session() {
    converse(&services(), async |mut client| {
        assert!(client.say("2").await.contains("2 left"));
        assert!(client.say("2").await.contains("You win / the computer loses!"));
        let start = Instant::now();
        assert!(client.replies.recv().await.unwrap().contains("idle for too long"));
        assert_eq!(start.elapsed().as_secs(), IDLE_TIMEOUT.as_secs());
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_shutdown_is_announced() {
    let services = services();
    converse(&services, async |mut client| {
        services.shutdown.begin();
        assert!(client.replies.recv().await.unwrap().contains("shutting down"));
    })
    .await;
}

#[tokio::test(start_paused = true)]
async fn a_peer_that_does_not_read_is_dropped_after_30_seconds() {
    let start = Instant::now();
    let mut kept = None;
    converse(&services(), async |client| {
        for _ in 0..2 {
            client.lines.send("help").await.unwrap();
        }
        kept = Some(client);
    })
    .await;
    assert_eq!(start.elapsed().as_secs(), 30);
}

#[tokio::test(start_paused = true)]
async fn reconnecting_after_each_game_is_no_faster_than_staying() {
    let services = services();
    let start = Instant::now();
    for _ in 0..700 {
        converse(&services, async |mut client| {
            for _ in 0..9 {
                client.say("").await;
            }
        })
        .await;
    }
    // With its close, each connection counts 10 times. That is 2,000 more than the burst.
    assert_eq!(start.elapsed().as_secs_f64().round(), 10.0);
}
