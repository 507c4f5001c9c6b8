//! The loop that every session runs in.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use futures::future::OptionFuture;
use tokio::sync::Notify;
use tokio::task::yield_now;

use super::rate_limit::RateLimit;
use super::{FOREVER, Incoming, Services, Transport};
use crate::lobby::PersonId;
use crate::log;
use crate::message::CloseReason;
use crate::records::{Reply, Request, StorageFault};
use crate::session::{Input, Session};

/// How long a peer may leave a reply unread.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// The same, from when a shutdown begins.
const SHUTDOWN_WRITE_TIMEOUT: Duration = Duration::from_secs(1);
/// How long into a shutdown a session waits for storage, so that there is time for its goodbye.
const SHUTDOWN_STORAGE_TIMEOUT: Duration = Duration::from_secs(2);

/// Runs a new session to its end. The terminal has no peer.
pub async fn drive(services: &Services, peer: Option<SocketAddr>, transport: &mut impl Transport) {
    let mut driver = Driver::new(services, peer, transport);
    let reason = driver.run().await;
    log::disconnected(driver.id, reason);
}

struct Driver<'a, T> {
    id: PersonId,
    session: Session,
    transport: &'a mut T,
    services: &'a Services,
    rate_limit: RateLimit<'a>,
    /// When the reply in hand may be sent, if the rate limit delays it.
    reply_due: Option<tokio::time::Instant>,
    idle_since: Instant,
}

impl<'a, T: Transport> Driver<'a, T> {
    fn new(services: &'a Services, peer: Option<SocketAddr>, transport: &'a mut T) -> Self {
        let (id, now) = (services.next_id(), services.clock.now());
        if let Some(peer) = peer {
            log::connected(id, peer);
        }
        let member = services.lobby.as_ref().map(|lobby| lobby.enter(id));
        let session = Session::new(services.defaults.clone(), member, rand::random(), now);
        let rate_limit = services.rate_limiter.limit_for(peer.map(|peer| peer.ip()));
        Self { id, session, transport, services, rate_limit, reply_due: None, idle_since: now }
    }

    async fn run(&mut self) -> CloseReason {
        let (mut request, mut can_send) = (self.step(Input::Arrived), true);
        loop {
            self.serve_requests(request).await;
            let sent = if can_send { self.send().await } else { Ok(()) };
            request = match (self.session.close_reason(), sent) {
                (Some(reason), _) => return reason,
                (None, Err(reason)) => {
                    // Nobody will read the answer to this, but it ends the game and saves the marks.
                    can_send = false;
                    self.step(Input::Close(reason))
                }
                (None, Ok(())) => self.next_input().await.and_then(|input| self.step(input)),
            };
        }
    }

    fn step(&mut self, input: Input) -> Option<Request> {
        let now = self.services.clock.now();
        let (is_command, is_news) =
            (matches!(input, Input::Command(_)), matches!(input, Input::News));
        let output = self.session.step(input, now);
        output.log.iter().for_each(|entry| log::record(self.id, entry));
        // Whoever has been waiting for others starts afresh when they have something to answer.
        if is_command || (is_news && !output.events.is_empty()) {
            self.idle_since = now;
        }
        self.transport.queue(&output.events, &self.session);
        output.request
    }

    async fn serve_requests(&mut self, mut request: Option<Request>) {
        while let Some((asked, store)) = request.zip(self.services.store.as_ref()) {
            let timeout = self.services.shutdown.after(SHUTDOWN_STORAGE_TIMEOUT);
            let reply = Box::pin(async {
                tokio::select! {
                    biased;
                    reply = store.ask(asked) => reply,
                    () = timeout => Reply::Failed(StorageFault::Locked),
                }
            });
            let reply = reply.await;
            request = self.step(Input::Stored(reply));
        }
    }

    async fn send(&mut self) -> Result<(), CloseReason> {
        let Services { clock, shutdown, .. } = self.services;
        // The reply waits and not the next read, so that a close is seen before the peer is back.
        if let Some(due) = self.reply_due.take().filter(|_| self.session.close_reason().is_none()) {
            let _ = Box::pin(tokio::time::timeout_at(due, shutdown.begun())).await;
        }
        // This is boxed since it is seldom needed, and would make every session's task larger.
        let timeout = async {
            Box::pin(async {
                tokio::select! {
                    () = clock.sleep_until(clock.now() + WRITE_TIMEOUT) => {}
                    () = shutdown.after(SHUTDOWN_WRITE_TIMEOUT) => {}
                }
            })
            .await;
        };
        let reason = tokio::select! {
            biased;
            flushed = self.transport.flush() => match flushed {
                Ok(()) => return Ok(()),
                Err(_) => CloseReason::Lost,
            },
            () = timeout => CloseReason::Stalled,
        };
        Err(if shutdown.has_begun() { CloseReason::Shutdown } else { reason })
    }

    /// None if what came was only for the transport.
    async fn next_input(&mut self) -> Option<Input> {
        let Services { clock, log, shutdown, limits, .. } = self.services;
        let idle_timeout = if self.session.awaits_others() { FOREVER } else { limits.idle_timeout };
        let idle_at = self.idle_since + idle_timeout;
        let deadline = self.session.deadline().filter(|&deadline| deadline < idle_at);
        let wakeup = OptionFuture::from(self.session.lobby_wakeup().map(Notify::notified));
        let receive = async {
            log.room().await;
            self.transport.receive().await
        };
        let incoming = tokio::select! {
            biased;
            () = shutdown.begun() => return Some(Input::Close(CloseReason::Shutdown)),
            Some(()) = wakeup => {
                // A watcher who is catching up is woken again at once, so let others run first.
                yield_now().await;
                return Some(Input::News);
            }
            () = clock.sleep_until(deadline.unwrap_or(idle_at)) => {
                return Some(deadline.map_or(Input::Close(CloseReason::Idle), |_| Input::News));
            }
            incoming = receive => incoming,
        };
        self.reply_due = self.rate_limit.count_line();
        match incoming {
            Incoming::Line(line) => Some(Input::Command(self.session.read(line))),
            Incoming::Control => {
                self.transport.queue(&[], &self.session);
                None
            }
            Incoming::Away => {
                self.rate_limit.leave_debt();
                None
            }
            Incoming::Closed(reason) => Some(Input::Close(reason)),
        }
    }
}
