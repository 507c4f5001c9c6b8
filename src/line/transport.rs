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

/// Reads a player's lines from a stream, and writes the replies to it.
pub struct LineTransport<S> {
    frames: FramedRead<S, LineCodec>,
    renderer: Renderer,
    /// The bytes that wait for the next flush.
    reply: Vec<u8>,
    /// The time at which Ctrl-C came, if it has. It is kept here, since the driver may drop a
    /// `receive` that is waiting.
    interrupted_at: Option<Instant>,
}

impl<S: AsyncRead + Unpin> LineTransport<S> {
    /// Wraps a stream. Each line that is written ends with `line_end`.
    pub fn new(stream: S, line_end: &'static str) -> Self {
        Self {
            frames: FramedRead::with_capacity(stream, LineCodec::default(), READ_SIZE),
            renderer: Renderer::new(line_end),
            reply: Vec::new(),
            interrupted_at: None,
        }
    }

    /// Returns the stream underneath. Bytes that were read from it already stay in the transport.
    pub fn stream(&mut self) -> &mut S {
        self.frames.get_mut()
    }

    /// Returns what a frame means to the driver, and queues any answer that telnet needs. Ctrl-C
    /// gives `None`, as the session ends only after `finish_interrupt`.
    fn handle_frame(&mut self, frame: Frame) -> Option<Incoming> {
        match frame {
            Frame::Line(line) => Some(Incoming::Line(line)),
            Frame::TimingMark => {
                // telnet has discarded the question, and a blank line has it asked again.
                self.reply.extend(WONT_TIMING_MARK);
                Some(Incoming::Line(Ok(String::new())))
            }
            Frame::Negotiation(answer) => {
                self.reply.extend(answer);
                Some(Incoming::Control)
            }
            Frame::Interrupt => {
                self.interrupted_at = Some(Instant::now());
                None
            }
            Frame::WrongProtocol(protocol) => {
                Some(Incoming::Closed(CloseReason::WrongProtocol(protocol)))
            }
            Frame::End => Some(Incoming::Closed(CloseReason::EndOfInput)),
        }
    }

    /// Waits a moment for a timing mark, and then ends the session. telnet follows Ctrl-C with a
    /// timing mark, and hides the goodbye until that is answered.
    async fn finish_interrupt(&mut self, since: Instant) -> Incoming {
        let next = timeout_at(since + TIMING_MARK_TIMEOUT, self.frames.next()).await;
        if let Ok(Some(Ok(Frame::TimingMark))) = next {
            self.reply.extend(WONT_TIMING_MARK);
        }
        Incoming::Closed(CloseReason::Quit)
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Transport for LineTransport<S> {
    const PAGER: Pager = pager::fill_screen;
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
            let frame = match self.frames.next().await {
                Some(Ok(frame)) => frame,
                Some(Err(_)) => return Incoming::Closed(CloseReason::Lost),
                None => return Incoming::Closed(CloseReason::EndOfInput),
            };
            if let Some(incoming) = self.handle_frame(frame) {
                return incoming;
            }
        }
    }

    fn queue(&mut self, events: &[Event], _: &Session) {
        self.reply.reserve(REPLY_SIZE);
        self.renderer.render(events, &mut self.reply);
    }

    /// Sends the reply in one write. Its buffer is freed, so that one big screen costs no memory
    /// for the rest of the session.
    async fn flush(&mut self) -> io::Result<()> {
        let reply = mem::take(&mut self.reply);
        self.stream().write_all(&reply).await?;
        self.stream().flush().await
    }
}

/// Turns a reply's events into its lines, for a person or for a program.
pub struct Renderer {
    /// Gives an event's words: a person's at first, and a program's from `Event::Hello` on.
    render_event: fn(&Event) -> String,
    line_end: &'static str,
}

impl Renderer {
    /// Starts with the words for a person. Each line ends with `line_end`.
    pub fn new(line_end: &'static str) -> Self {
        Self { render_event: text::render, line_end }
    }

    /// Returns the lines of these events as one string.
    pub fn text(&mut self, events: &[Event]) -> String {
        let mut reply = Vec::new();
        self.render(events, &mut reply);
        String::from_utf8_lossy(&reply).into()
    }

    /// Adds the lines of these events to the reply.
    fn render(&mut self, events: &[Event], reply: &mut Vec<u8>) {
        for event in events {
            if matches!(event, Event::Hello) {
                self.render_event = bot::render;
            }
            let words = (self.render_event)(event);
            // For lines this short, searching byte by byte is quicker than `lines`.
            for line in words.as_bytes().split_inclusive(|&byte| byte == b'\n') {
                reply.extend(line.strip_suffix(b"\n").unwrap_or(line));
                reply.extend(self.line_end.as_bytes());
            }
        }
    }
}
