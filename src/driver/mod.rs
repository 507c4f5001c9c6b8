//! Stop 3 of the tour: the driver, which is the loop that every session runs in.
//!
//! A [`Session`] decides what happens, but cannot wait for anything. A [`Transport`] reads and
//! writes, but knows no rule. The driver joins the two, and does all the waiting: for the player,
//! for classmates, for the clock and for storage.

mod clock;
mod rate_limit;
mod services;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::time::{Duration, Instant, SystemTime};

use futures::future::OptionFuture;
use tokio::sync::Notify;
use tokio::task::yield_now;
use tokio::time::timeout_at;

pub use self::clock::FOREVER;
pub use self::rate_limit::RateLimit;
pub use self::services::{Limits, Services};
use crate::lobby::{Member, Presence, SessionId};
use crate::message::{BadLine, CloseReason, Command, Event};
use crate::records::{StorageFault, StoreReply, StudentLogin};
use crate::session::{Input, Pager, Session};
use crate::{language, log};

/// How long a peer may leave a reply unread.
const WRITE_TIMEOUT: Duration = Duration::from_secs(30);
/// The same, from when a shutdown begins.
const SHUTDOWN_WRITE_TIMEOUT: Duration = Duration::from_secs(1);
/// How long into a shutdown a session waits for storage, so that there is time for its goodbye.
const SHUTDOWN_STORAGE_TIMEOUT: Duration = Duration::from_secs(2);

/// Carries one session's input in and its events out. There is one for lines, and one for pages.
///
/// The driver calls [`Self::queue`] once or more, then [`Self::flush`], then [`Self::receive`], and
/// starts again.
pub trait Transport {
    /// How much of a lesson the client shows at once. Unless it says otherwise, it scrolls.
    const PAGER: Pager = |reply, unread, _| {
        reply.extend(unread.drain(..));
        true
    };

    /// Whether its connection can be handed over to `relay/`.
    const CARRIES_RELAYS: bool = false;

    /// Waits for the peer. The driver drops this future when something else happens first, so it
    /// must lose no input then, and must not write.
    async fn receive(&mut self) -> Incoming;

    /// Adds to the reply. The session is as the events left it.
    fn queue(&mut self, events: &[Event], session: &Session);

    /// Sends the reply, if there is one.
    async fn flush(&mut self) -> io::Result<()>;
}

pub enum Incoming {
    /// A line as the player typed it.
    Line(Result<String, BadLine>),
    /// A line from a link or a form, which is never what a student writes as their rule.
    CommandLine(Result<String, BadLine>),
    /// A button, which needs no reading.
    Command(Command),
    /// Something that the transport itself answers in its next flush. It counts towards the rate
    /// limit, and does not put off the idle timeout.
    Control,
    /// The peer has gone, and the transport waits for it to come back.
    Away,
    Back,
    Closed(CloseReason),
}

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub struct Ends {
    pub peer: SocketAddr,
    /// The address that the peer has connected to, where the session needs that.
    pub server: Option<IpAddr>,
}

/// What is left of a session whose peer has turned out to be a relay, for `relay/` to go on with.
pub struct Handover<'a> {
    pub id: SessionId,
    pub version: u64,
    pub student: Option<StudentLogin>,
    pub rate_limit: RateLimit<'a>,
}

/// Runs a new session to its end. Under `nimlab play` there is no connection.
pub async fn drive<'a, T: Transport>(
    services: &'a Services,
    ends: Option<Ends>,
    transport: &mut T,
) -> Option<Handover<'a>> {
    let member = services.lobby.as_ref().map(|lobby| lobby.enter());
    let (id, now) = (member.as_ref().map_or(SessionId::NOBODY, Member::id), services.clock.now());
    if let Some(ends) = ends {
        log::connected(id, ends.peer);
    }
    let mut driver = Driver {
        id,
        session: Session::new(services.defaults.clone(), member, T::PAGER, rand::random(), now),
        transport,
        services,
        rate_limit: services.rate_limiter.limit_for(ends.map(|ends| ends.peer.ip())),
        reply_due: None,
        idle_since: now,
    };
    driver.session.cx.server_ip = ends.and_then(|ends| ends.server);
    match driver.run().await {
        CloseReason::Relay(version) if T::CARRIES_RELAYS => {
            let student = driver.session.account.owner_of_work().cloned();
            Some(Handover { id, version, student, rate_limit: driver.rate_limit })
        }
        reason => {
            log::disconnected(id, reason);
            None
        }
    }
}

struct Driver<'a, 't, T> {
    id: SessionId,
    session: Session,
    transport: &'t mut T,
    services: &'a Services,
    rate_limit: RateLimit<'a>,
    /// When the reply in hand may be sent, if the rate limit delays it.
    reply_due: Option<tokio::time::Instant>,
    idle_since: Instant,
}

impl<T: Transport> Driver<'_, '_, T> {
    /// One turn of this loop is one line from the player and its reply, or one piece of news.
    async fn run(&mut self) -> CloseReason {
        self.step(Input::Arrived).await;
        loop {
            let sent = self.send().await;
            if let Some(reason) = self.session.close_reason() {
                return reason;
            }
            if let Err(reason) = sent {
                // Nobody will read the answer to this, but it ends the game and saves the marks.
                self.step(Input::Close(reason)).await;
                return reason;
            }
            if let Some(input) = self.next_input().await {
                self.step(input).await;
            }
        }
    }

    /// Waits for whatever comes first. None if that was only for the transport.
    async fn next_input(&mut self) -> Option<Input> {
        let Services { clock, log, shutdown, limits, .. } = self.services;
        let idle_timeout = if self.session.awaits_others() { FOREVER } else { limits.idle_timeout };
        let idle_at = self.idle_since + idle_timeout;
        let deadline = self.session.mode.deadline().filter(|&deadline| deadline < idle_at);

        // A future does nothing until it is awaited, so these two only describe what to wait for.
        let news = OptionFuture::from(self.session.lobby_wakeup().map(Notify::notified));
        let receive = async {
            // If the log is full, we stop reading from this player until it has room. Other tasks
            // keep running.
            log.room().await;
            self.transport.receive().await
        };

        // The task sleeps here between moves, and costs no time at all. `biased` checks the
        // branches in this order, so a player who floods us cannot put off a shutdown.
        let incoming = tokio::select! {
            biased;
            () = shutdown.begun() => return Some(Input::Close(CloseReason::Shutdown)),
            Some(()) = news => {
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
        let question = || self.session.question_to_person();
        Some(match incoming {
            Incoming::Line(line) => Input::Command(language::read(line, question())),
            Incoming::CommandLine(line) => Input::Command(language::read_command(line, question())),
            Incoming::Command(command) => Input::Command(command),
            Incoming::Closed(reason) => Input::Close(reason),
            Incoming::Back => Input::Presence(Presence::Here),
            Incoming::Away => {
                self.rate_limit.leave_debt();
                Input::Presence(Presence::Away { since: clock.now() })
            }
            Incoming::Control => {
                self.transport.queue(&[], &self.session);
                return None;
            }
        })
    }

    /// Gives the session one input. What it has to log goes to the log, and what it has to say
    /// goes to the transport. Only if it asks for storage is there anything to wait for.
    async fn step(&mut self, mut input: Input) {
        let Services { clock, store, shutdown, .. } = self.services;
        loop {
            let now = clock.now();
            let is_command = matches!(input, Input::Command(_));
            let is_news = matches!(input, Input::News);
            let output = self.session.step(input, now, SystemTime::now());
            for entry in &output.log {
                log::record(self.id, entry);
            }
            self.services.take_note(self.id, &output, &self.session);
            self.transport.queue(&output.events, &self.session);
            // The idle timeout starts again with each line, and with news that may need an answer.
            if is_command || (is_news && matches!(output.events.last(), Some(Event::Ask(_)))) {
                self.idle_since = now;
            }

            let Some((request, store)) = output.request.zip(store.as_ref()) else { return };
            // SQLite blocks, so it has a thread of its own. This task only awaits the answer.
            input = Input::Stored(tokio::select! {
                biased;
                reply = store.ask(request) => reply,
                () = shutdown.after(SHUTDOWN_STORAGE_TIMEOUT) => StoreReply::Failed(StorageFault::Locked),
            });
        }
    }

    /// Sends the reply, unless the peer has gone or has stopped reading.
    async fn send(&mut self) -> Result<(), CloseReason> {
        let Services { clock, shutdown, .. } = self.services;
        // The rate limit delays the reply and not the next read. So we see a close at once, and
        // a peer cannot escape the delay by connecting again.
        if let Some(due) = self.reply_due.take().filter(|_| self.session.close_reason().is_none()) {
            let _ = timeout_at(due, shutdown.begun()).await;
        }
        let timeout = async { clock.sleep_until(clock.now() + WRITE_TIMEOUT).await };
        let reason = tokio::select! {
            biased;
            flushed = self.transport.flush() => match flushed {
                Ok(()) => return Ok(()),
                Err(_) => CloseReason::Lost,
            },
            () = timeout => CloseReason::Stalled,
            () = shutdown.after(SHUTDOWN_WRITE_TIMEOUT) => CloseReason::Stalled,
        };
        Err(if shutdown.has_begun() { CloseReason::Shutdown } else { reason })
    }
}
