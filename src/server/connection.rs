//! Carries one session's lines in and its replies out, over a socket or a terminal.

use std::time::Duration;
use std::{io, mem};

use futures::StreamExt;
use futures::future::OptionFuture;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::Notify;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::codec::FramedRead;
use tokio_util::sync::CancellationToken;

use super::config::{FOREVER, Options};
use super::pace::Pace;
use crate::line::Renderer;
use crate::line::codec::{Frame, LineCodec, READ_SIZE, WONT_TIMING_MARK};
use crate::log;
use crate::message::{CloseReason, Command};
use crate::records::{Request, Store};
use crate::session::{Input, Session};

/// How long a peer may leave a reply unread.
const STALL: Duration = Duration::from_secs(30);
/// The same, once the server is stopping.
const LAST_CALL: Duration = Duration::from_secs(1);
/// How long after Ctrl-C telnet's timing mark may take to arrive.
const MARK_DELAY: Duration = Duration::from_secs(1);

/// What a connection needs from the program around it.
pub struct Shared {
    pub shutdown: CancellationToken,
    idle_timeout: Duration,
    max_rate: u32,
    store: Option<Store>,
}

impl Shared {
    pub fn for_server(options: &Options, store: Store) -> Self {
        let Options { idle_timeout, max_rate, .. } = *options;
        Self { shutdown: CancellationToken::new(), idle_timeout, max_rate, store: Some(store) }
    }

    pub fn for_terminal() -> Self {
        Self { shutdown: CancellationToken::new(), idle_timeout: FOREVER, max_rate: 0, store: None }
    }
}

pub struct Connection<'a, S> {
    id: u64,
    frames: FramedRead<S, LineCodec>,
    session: Session,
    renderer: Renderer,
    shared: &'a Shared,
    pace: Pace,
    idle_since: Instant,
    owes_timing_mark: bool,
}

/// A clock that stands still while play waits for the log, so that nobody runs out of time for
/// that.
fn play_time() -> Instant {
    Instant::now() - log::held_up()
}

impl<'a, S: AsyncRead + AsyncWrite + Unpin> Connection<'a, S> {
    pub fn new(
        id: u64,
        stream: S,
        session: Session,
        renderer: Renderer,
        shared: &'a Shared,
    ) -> Self {
        Self {
            id,
            frames: FramedRead::with_capacity(stream, LineCodec::default(), READ_SIZE),
            session,
            renderer,
            shared,
            pace: Pace::new(shared.max_rate),
            idle_since: play_time(),
            owes_timing_mark: false,
        }
    }

    /// Runs the session to its end, and says why it ended.
    pub async fn converse(&mut self) -> CloseReason {
        let mut input = Input::Arrived;
        loop {
            let reply = self.answer(input).await;
            let sent = self.send(reply).await;
            input = match (self.session.close_reason(), sent) {
                (Some(reason), _) => return reason,
                (None, Err(reason)) => {
                    // Nobody hears this answer, but it ends the game and saves the marks.
                    self.answer(Input::Close(reason)).await;
                    return reason;
                }
                (None, Ok(())) => self.next_input().await,
            };
        }
    }

    /// The reply is a new buffer each time, so that one big screen is not paid for ever after.
    async fn answer(&mut self, input: Input) -> String {
        let mut reply = String::with_capacity(256);
        let mut request = self.step(input, &mut reply);
        while let Some(stored) =
            request.zip(self.shared.store.as_ref()).map(|(r, store)| store.ask(r))
        {
            let input = Input::Stored(stored.await);
            request = self.step(input, &mut reply);
        }
        reply
    }

    fn step(&mut self, input: Input, reply: &mut String) -> Option<Request> {
        let now = play_time();
        let is_news = matches!(input, Input::News);
        let output = self.session.step(input, now.into_std());
        output.log.iter().for_each(|entry| log::record(self.id, entry));
        self.renderer.render(&output.events, reply);
        // Whoever has been waiting for others starts afresh when they have something to answer.
        if is_news && !reply.is_empty() {
            self.idle_since = now;
        }
        output.request
    }

    /// Sends a reply in one write.
    async fn send(&mut self, reply: String) -> Result<(), CloseReason> {
        let mut bytes = reply.into_bytes();
        if mem::take(&mut self.owes_timing_mark) {
            bytes.splice(..0, WONT_TIMING_MARK);
        }
        let (stream, shutdown) = (self.frames.get_mut(), &self.shared.shutdown);
        let write = async {
            stream.write_all(&bytes).await?;
            stream.flush().await
        };
        let patience = async {
            if timeout(STALL, shutdown.cancelled()).await.is_ok() {
                sleep(LAST_CALL).await;
            }
        };
        let reason = tokio::select! {
            biased;
            written = write => match written {
                Ok(()) => return Ok(()),
                Err(_) => CloseReason::Lost,
            },
            () = patience => CloseReason::Stalled,
        };
        Err(if shutdown.is_cancelled() { CloseReason::Shutdown } else { reason })
    }

    async fn next_input(&mut self) -> Input {
        // Typed-ahead lines take turns with other players'. After a read that was short and is
        // spent, the socket is dry, so waiting on it gives them their turn anyway.
        let unread = self.frames.read_buffer();
        if !unread.is_empty() || unread.capacity() == 0 {
            yield_now().await;
        }
        let patience = if self.session.awaits_move() { FOREVER } else { self.shared.idle_timeout };
        let idle_at = self.idle_since + patience;
        let due = self.session.deadline().map_or(idle_at, |deadline| idle_at.min(deadline.into()));
        let alarm = async {
            sleep_until(due + log::held_up()).await;
            log::room().await;
            if due == idle_at && play_time() >= idle_at {
                Input::Close(CloseReason::Idle)
            } else {
                Input::News
            }
        };
        let wakeup = OptionFuture::from(self.session.wakeup().map(Notify::notified));
        let next_frame = async {
            self.pace.wait(Instant::now()).await;
            log::room().await;
            self.frames.next().await
        };
        let frame = tokio::select! {
            biased;
            () = self.shared.shutdown.cancelled() => return Input::Close(CloseReason::Shutdown),
            Some(()) = wakeup => {
                // The wakeup rings again at once while a watcher catches up.
                yield_now().await;
                return Input::News;
            }
            input = alarm => return input,
            frame = next_frame => frame,
        };
        self.receive(frame).await
    }

    async fn receive(&mut self, frame: Option<io::Result<Frame>>) -> Input {
        let now = Instant::now();
        self.pace.count_line(now);
        match frame {
            Some(Ok(Frame::Line(line))) => {
                self.idle_since = now - log::held_up();
                Input::Command(crate::language::read(line))
            }
            Some(Ok(Frame::TimingMark)) => {
                self.owes_timing_mark = true;
                Input::Command(Command::Blank)
            }
            Some(Ok(Frame::Interrupt)) => {
                let next = timeout(MARK_DELAY, self.frames.next()).await;
                self.owes_timing_mark = matches!(next, Ok(Some(Ok(Frame::TimingMark))));
                Input::Close(CloseReason::Quit)
            }
            Some(Ok(Frame::WrongProtocol(stranger))) => {
                Input::Close(CloseReason::WrongProtocol(stranger))
            }
            Some(Ok(Frame::End)) | None => Input::Close(CloseReason::EndOfInput),
            Some(Err(_)) => Input::Close(CloseReason::Lost),
        }
    }
}
