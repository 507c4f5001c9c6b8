//! Stop 3 of the tour: the driver, which is the loop that every session runs in.
//!
//! A [`Session`] decides what happens, but cannot wait for anything. A [`Transport`] reads and
//! writes, but knows no rule. The driver joins the two, and does all the waiting: for the player,
//! for classmates, for the clock and for storage.
//!
//! Begin at [`Driver::run`]. It repeats three things until the session closes: send the reply, wait
//! for the next input, and give that input to the session.
//!
//! Two facts about `async` explain the rest. A future, which is what an `async fn` returns, does
//! nothing until it is awaited. And `select!` awaits several futures at once: it runs the branch of
//! the first that completes, and drops the others, which cancels them.

mod clock;
mod guessing;
mod rate_limit;
mod services;
mod shutdown;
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
/// How long into a shutdown a peer may leave a reply unread.
const SHUTDOWN_WRITE_TIMEOUT: Duration = Duration::from_secs(1);
/// How long into a shutdown a session waits for storage, so that there is time for its goodbye.
const SHUTDOWN_STORAGE_TIMEOUT: Duration = Duration::from_secs(2);

/// Carries one session's input in and its events out. There is one for lines, and one for pages.
///
/// The driver calls [`Self::queue`] once or more, then [`Self::flush`], then [`Self::receive`], and
/// starts again.
pub trait Transport {
    /// Decides how much of a lesson the client shows at once. The default shows all of it, which
    /// suits a client that scrolls.
    const PAGER: Pager = |reply, unread, _exercise| {
        reply.extend(unread.drain(..));
        true
    };

    /// Whether the connection can be handed over to `relay/`.
    const CARRIES_RELAYS: bool = false;

    /// Waits for the next thing that the peer sends or does.
    ///
    /// The driver cancels this future when something else happens first. So it must keep a line
    /// that it has half read in `self`, where that is not lost, and it must not write.
    async fn receive(&mut self) -> Incoming;

    /// Adds the events to the reply, and sends nothing yet. The session is as the events left it.
    fn queue(&mut self, events: &[Event], session: &Session);

    /// Sends the reply, if there is one.
    async fn flush(&mut self) -> io::Result<()>;
}

/// What a transport has received from its peer.
pub enum Incoming {
    /// A line as the player typed it.
    Line(Result<String, BadLine>),
    /// A line from a link or a form. It is read as a command, even while a lesson asks the student
    /// to write a rule in their own words.
    CommandLine(Result<String, BadLine>),
    /// A button, which needs no reading.
    Command(Command),
    /// Something that the transport itself answers in its next flush. It counts towards the rate
    /// limit, and does not put off the idle timeout.
    Control,
    /// The peer has gone, and the transport waits for it to come back.
    Away,
    /// The peer that was away has come back.
    Back,
    /// The peer has gone for good.
    Closed(CloseReason),
}

/// The addresses at the two ends of a connection.
#[derive(Clone, Copy)]
pub struct Addresses {
    /// The address that the player connects from.
    pub peer: SocketAddr,
    /// The address that the peer has connected to, where the session needs that.
    pub server: Option<IpAddr>,
}

/// What is left of a session whose peer has turned out to be a relay, for `relay/` to go on with.
pub struct Handover<'a> {
    /// The session's number in the log.
    pub id: SessionId,
    /// The version of the protocol that the relay speaks.
    pub version: u64,
    /// The student whom the relay has logged in as, or `None` for a guest or staff.
    pub student: Option<StudentLogin>,
    /// The connection's rate limit, which goes on counting.
    pub rate_limit: RateLimit<'a>,
}

/// Runs a new session to its end. `addresses` is `None` under `nimlab play`, which has no
/// connection.
///
/// Returns a [`Handover`] if the peer is a relay, whose connection outlives the session.
pub async fn drive<'a, T: Transport>(
    services: &'a Services,
    addresses: Option<Addresses>,
    transport: &mut T,
) -> Option<Handover<'a>> {
    let mut driver = Driver::start(services, addresses, transport);
    match driver.run().await {
        CloseReason::Relay(version) if T::CARRIES_RELAYS => {
            let student = driver.session.account.owner_of_work().cloned();
            Some(Handover { id: driver.id, version, student, rate_limit: driver.rate_limit })
        }
        reason => {
            log::disconnected(driver.id, reason);
            None
        }
    }
}

/// One session, its transport, and what the loop between them has to remember.
struct Driver<'a, 't, T> {
    id: SessionId,
    session: Session,
    transport: &'t mut T,
    services: &'a Services,
    rate_limit: RateLimit<'a>,
    /// The time before which the next reply may not be sent, if the rate limit delays it.
    reply_due: Option<tokio::time::Instant>,
    /// The time from which the idle timeout counts.
    idle_since: Instant,
}

impl<'a, 't, T: Transport> Driver<'a, 't, T> {
    /// Enters the lobby, logs the connection, and makes a session that has not yet said anything.
    fn start(services: &'a Services, addresses: Option<Addresses>, transport: &'t mut T) -> Self {
        let member = services.lobby.as_ref().map(|lobby| lobby.enter());
        let id = member.as_ref().map_or(SessionId::NOBODY, Member::id);
        let now = services.clock.now();
        if let Some(addresses) = addresses {
            log::connected(id, addresses.peer);
        }

        let defaults = services.defaults.clone();
        let mut session = Session::new(defaults, member, T::PAGER, rand::random(), now);
        session.cx.server_ip = addresses.and_then(|addresses| addresses.server);

        let rate_limit =
            services.rate_limiter.limit_for(addresses.map(|addresses| addresses.peer.ip()));
        Self { id, session, transport, services, rate_limit, reply_due: None, idle_since: now }
    }

    /// Runs the session until it closes, and returns why it did.
    ///
    /// One turn of the loop is one line from the player and its reply, or one piece of news.
    async fn run(&mut self) -> CloseReason {
        self.step(Input::Arrived).await;
        loop {
            // The reply goes out before we look for a close, since it may be the goodbye.
            let sent = self.send_reply().await;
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

    /// Waits for a shutdown, news from the lobby, a time limit or the peer, whichever comes first.
    ///
    /// Returns `None` if what came was only for the transport.
    async fn next_input(&mut self) -> Option<Input> {
        let Services { clock, log, shutdown, limits, .. } = self.services;

        // One timer serves both time limits, so a move's deadline matters only if it is the sooner.
        let idle_timeout = if self.session.awaits_others() { FOREVER } else { limits.idle_timeout };
        let idle_at = self.idle_since + idle_timeout;
        let move_due = self.session.mode.deadline().filter(|&deadline| deadline < idle_at);

        // These two futures only describe what to wait for. A `Notify` is a bell that another task
        // can ring. Without a lobby there is none, and then `news` gives `None` at once.
        let news = OptionFuture::from(self.session.lobby_wakeup().map(Notify::notified));
        let receive = async {
            // If the log is full, we stop reading from this player until it has room. Other tasks
            // keep running.
            log.wait_for_room().await;
            self.transport.receive().await
        };

        // The task sleeps here between moves, and costs no time at all. Each branch reads
        // `pattern = future => what to do`, and is left out if its result does not fit the pattern.
        // `biased` checks them in this order, so a player who floods us cannot put off a shutdown.
        let incoming = tokio::select! {
            biased;
            () = shutdown.wait() => return Some(Input::Close(CloseReason::Shutdown)),
            Some(()) = news => {
                // A watcher who is catching up is woken again at once, so let others run first.
                yield_now().await;
                return Some(Input::News);
            }
            () = clock.sleep_until(move_due.unwrap_or(idle_at)) => {
                return Some(match move_due {
                    // Asking the lobby for news is what ends a game whose time has run out.
                    Some(_) => Input::News,
                    None => Input::Close(CloseReason::Idle),
                });
            }
            incoming = receive => incoming,
        };

        self.reply_due = self.rate_limit.count_line();
        self.read_incoming(incoming)
    }

    /// Turns what the transport has received into the session's input, if it is for the session.
    fn read_incoming(&mut self, incoming: Incoming) -> Option<Input> {
        let input = match incoming {
            Incoming::Line(line) => {
                Input::Command(language::read(line, self.session.question_to_person()))
            }
            Incoming::CommandLine(line) => {
                Input::Command(language::read_command(line, self.session.question_to_person()))
            }
            Incoming::Command(command) => Input::Command(command),
            Incoming::Closed(reason) => Input::Close(reason),
            Incoming::Back => Input::Presence(Presence::Here),
            Incoming::Away => {
                self.rate_limit.leave_debt();
                Input::Presence(Presence::Away { since: self.services.clock.now() })
            }
            Incoming::Control => {
                // There are no events, but the transport may need the session for its answer.
                self.transport.queue(&[], &self.session);
                return None;
            }
        };
        Some(input)
    }

    /// Gives the session one input. What it has to log goes to the log, and what it has to say
    /// goes to the transport.
    ///
    /// A move needs one turn of the loop, and no waiting. If the session asks for storage, we wait
    /// for the answer, and that is the input of another turn.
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
            self.services.record_step(self.id, &output, &self.session);
            self.transport.queue(&output.events, &self.session);

            // The idle timeout starts again with each line, and with news that may need an answer.
            if is_command || (is_news && matches!(output.events.last(), Some(Event::Ask(_)))) {
                self.idle_since = now;
            }

            let Some(request) = output.request else { return };
            let Some(store) = store else { return };
            // SQLite blocks, which would stop every task on this thread. So it has a thread of its
            // own, and this task only awaits the answer.
            input = Input::Stored(tokio::select! {
                biased;
                reply = store.ask(request) => reply,
                () = shutdown.wait_until_after(SHUTDOWN_STORAGE_TIMEOUT) => {
                    StoreReply::Failed(StorageFault::Locked)
                }
            });
        }
    }

    /// Sends the reply. Returns a reason to close if the peer has gone or has stopped reading.
    async fn send_reply(&mut self) -> Result<(), CloseReason> {
        let Services { clock, shutdown, .. } = self.services;

        // The rate limit delays the reply and not the next read. So we see a close at once, and
        // a peer cannot escape the delay by connecting again. A goodbye is never delayed.
        if let Some(due) = self.reply_due.take()
            && self.session.close_reason().is_none()
        {
            // This sleeps until the reply is due, unless a shutdown begins first.
            let _ = timeout_at(due, shutdown.wait()).await;
        }

        // A write waits only when the peer has left so much unread that the socket's buffer is
        // full. Most end at once, and then this block never runs and the clock is not read.
        let timeout = async { clock.sleep_until(clock.now() + WRITE_TIMEOUT).await };
        let reason = tokio::select! {
            biased;
            flushed = self.transport.flush() => match flushed {
                Ok(()) => return Ok(()),
                Err(_) => CloseReason::Lost,
            },
            () = timeout => CloseReason::Stalled,
            () = shutdown.wait_until_after(SHUTDOWN_WRITE_TIMEOUT) => CloseReason::Stalled,
        };
        if shutdown.has_begun() { Err(CloseReason::Shutdown) } else { Err(reason) }
    }
}
