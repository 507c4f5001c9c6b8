//! The transport for `nc`, telnet and bots: lines in and out over a stream of bytes.
//!
//! TCP has no lines, and one read may bring half of one or ten. `FramedRead` keeps the bytes in a
//! buffer, and asks our codec for a whole frame each time that more have come.

use std::time::Duration;
use std::{io, mem};

use futures::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::task::yield_now;
use tokio::time::{Instant, timeout_at};
use tokio_util::codec::FramedRead;

use super::codec::{Frame, LineCodec, READ_SIZE, WONT_TIMING_MARK};
use super::{bot, pager};
use crate::driver::{Incoming, Transport};
use crate::language::text;
use crate::message::{CloseReason, Event};
use crate::session::{Pager, Session};

/// How long after Ctrl-C telnet's timing mark may take to arrive.
const TIMING_MARK_TIMEOUT: Duration = Duration::from_secs(1);
/// Room for the reply to a move.
const REPLY_SIZE: usize = 256;

pub struct LineTransport<S> {
    frames: FramedRead<S, LineCodec>,
    renderer: Renderer,
    reply: Vec<u8>,
    interrupted_at: Option<Instant>,
}

impl<S: AsyncRead + Unpin> LineTransport<S> {
    pub fn new(stream: S, line_end: &'static str) -> Self {
        Self {
            frames: FramedRead::with_capacity(stream, LineCodec::default(), READ_SIZE),
            renderer: Renderer::new(line_end),
            reply: Vec::new(),
            interrupted_at: None,
        }
    }

    pub fn stream(&mut self) -> &mut S {
        self.frames.get_mut()
    }

    /// telnet follows Ctrl-C with a timing mark, and hides the goodbye until that is answered.
    async fn finish_interrupt(&mut self, since: Instant) -> Incoming {
        let next = timeout_at(since + TIMING_MARK_TIMEOUT, self.frames.next()).await;
        if let Ok(Some(Ok(Frame::TimingMark))) = next {
            self.reply.extend(WONT_TIMING_MARK);
        }
        Incoming::Closed(CloseReason::Quit)
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Transport for LineTransport<S> {
    const PAGER: Pager = pager::page;
    const CARRIES_RELAYS: bool = true;

    async fn receive(&mut self) -> Incoming {
        // If more input may be ready, let other tasks run first, so that a flood gets only its
        // share. Otherwise the next read will wait, which lets them run anyway. A buffer with no
        // capacity left was filled by the last read, so the socket may hold more.
        let unread = self.frames.read_buffer();
        if !unread.is_empty() || unread.capacity() == 0 {
            yield_now().await;
        }
        loop {
            if let Some(since) = self.interrupted_at {
                return self.finish_interrupt(since).await;
            }
            return match self.frames.next().await {
                Some(Ok(Frame::Line(line))) => Incoming::Line(line),
                Some(Ok(Frame::TimingMark)) => {
                    // telnet has discarded the question, and a blank line has it asked again.
                    self.reply.extend(WONT_TIMING_MARK);
                    Incoming::Line(Ok(String::new()))
                }
                Some(Ok(Frame::Negotiation(answer))) => {
                    self.reply.extend(answer);
                    Incoming::Control
                }
                Some(Ok(Frame::Interrupt)) => {
                    self.interrupted_at = Some(Instant::now());
                    continue;
                }
                Some(Ok(Frame::WrongProtocol(protocol))) => {
                    Incoming::Closed(CloseReason::WrongProtocol(protocol))
                }
                Some(Ok(Frame::End)) | None => Incoming::Closed(CloseReason::EndOfInput),
                Some(Err(_)) => Incoming::Closed(CloseReason::Lost),
            };
        }
    }

    fn queue(&mut self, events: &[Event], _: &Session) {
        self.reply.reserve(REPLY_SIZE);
        self.renderer.render(events, &mut self.reply);
    }

    /// A reply goes out in one write. Its buffer is freed, so that one big screen costs no memory
    /// for the rest of the session.
    async fn flush(&mut self) -> io::Result<()> {
        let reply = mem::take(&mut self.reply);
        self.stream().write_all(&reply).await?;
        self.stream().flush().await
    }
}

/// Turns a reply's events into its lines, for a person or for a program.
pub struct Renderer {
    words: fn(&Event) -> String,
    line_end: &'static str,
}

impl Renderer {
    pub fn new(line_end: &'static str) -> Self {
        Self { words: text::render, line_end }
    }

    pub fn text(&mut self, events: &[Event]) -> String {
        let mut reply = Vec::new();
        self.render(events, &mut reply);
        String::from_utf8_lossy(&reply).into()
    }

    fn render(&mut self, events: &[Event], reply: &mut Vec<u8>) {
        for event in events {
            if matches!(event, Event::Hello) {
                self.words = bot::render;
            }
            // For lines this short, searching byte by byte is quicker than `lines`.
            for line in (self.words)(event).as_bytes().split_inclusive(|&byte| byte == b'\n') {
                reply.extend(line.strip_suffix(b"\n").unwrap_or(line));
                reply.extend(self.line_end.as_bytes());
            }
        }
    }
}
