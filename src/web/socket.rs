//! One WebSocket: small buffers, and pings that find a peer who has gone.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::time::Duration;

use futures::{FutureExt, SinkExt, StreamExt};
use hyper::body::Bytes;
use tokio::net::TcpStream;
use tokio::sync::OwnedSemaphorePermit;
use tokio::task::yield_now;
use tokio::time::{Instant, Sleep, sleep, timeout};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use super::page_message::MAX_MESSAGE;
use crate::line;

/// The time between pings. A peer has this long to answer one, so a silent peer is gone within
/// twice the time.
const PING_INTERVAL: Duration = Duration::from_secs(12);
/// The most bytes in one frame. The write buffer never shrinks, so a long message is sent in parts.
const FRAGMENT_SIZE: usize = 768;
/// The size of the read buffer, which is small because every socket has one.
const READ_SIZE: usize = 256;

/// The server's end of one page's WebSocket.
pub struct Socket {
    stream: WebSocketStream<TcpStream>,
    next_ping: Pin<Box<Sleep>>,
    ping: Ping,
    /// Whether the last message needed no waiting for, so that more may be ready.
    may_have_more: bool,
    _descriptor: OwnedSemaphorePermit,
}

/// How far the latest ping has got.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ping {
    Answered,
    /// The next `send` is to send a ping.
    Due,
    Sent,
}

/// What a wait on the socket has brought.
pub enum Received {
    Text(Utf8Bytes),
    /// A ping or a pong has come, or it is time to send a ping. The next `send` writes whatever is
    /// owed.
    Control,
    /// The peer has closed, is silent, or has broken the protocol.
    Gone,
}

impl Socket {
    /// Takes over a stream after its HTTP handshake. `unread` is what was read beyond the
    /// handshake.
    pub async fn new(
        stream: TcpStream,
        unread: Vec<u8>,
        descriptor: OwnedSemaphorePermit,
    ) -> Box<Self> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_SIZE)
            .write_buffer_size(0)
            .max_frame_size(Some(MAX_MESSAGE))
            .max_message_size(Some(MAX_MESSAGE));
        let stream =
            WebSocketStream::from_partially_read(stream, unread, Role::Server, Some(config)).await;
        Box::new(Self {
            stream,
            next_ping: Box::pin(sleep(PING_INTERVAL)),
            ping: Ping::Answered,
            may_have_more: false,
            _descriptor: descriptor,
        })
    }

    /// Waits for the peer's next message, or for the time of the next ping. Dropping this future
    /// loses nothing.
    pub async fn receive(&mut self) -> Received {
        // Other tasks run first, so that a flood gets only its share of the time.
        if self.may_have_more {
            yield_now().await;
        }
        self.may_have_more = true;
        let next = poll_fn(|context| {
            let polled = self.stream.poll_next_unpin(context);
            if polled.is_pending() {
                self.may_have_more = false;
            }
            polled
        });

        tokio::select! {
            biased;
            message = next => match message {
                Some(Ok(Message::Text(text))) => Received::Text(text),
                Some(Ok(Message::Ping(_))) => Received::Control,
                Some(Ok(Message::Pong(_))) => {
                    self.ping = Ping::Answered;
                    Received::Control
                }
                Some(Ok(Message::Close(_))) => {
                    // The answering Close frame is queued already.
                    let _ = self.stream.flush().now_or_never();
                    Received::Gone
                }
                _ => Received::Gone,
            },
            () = &mut self.next_ping => {
                self.next_ping.as_mut().reset(Instant::now() + PING_INTERVAL);
                let was_answered = self.ping == Ping::Answered;
                self.ping = Ping::Due;
                if was_answered { Received::Control } else { Received::Gone }
            }
        }
    }

    /// Sends a ping if one is due, and the text unless it is empty.
    pub async fn send(&mut self, text: Vec<u8>) -> io::Result<()> {
        if self.ping == Ping::Due {
            self.ping = Ping::Sent;
            self.stream.feed(Message::Ping(Bytes::new())).await.map_err(io::Error::other)?;
        }

        let mut rest = Bytes::from(text);
        let mut kind = Data::Text;
        while !rest.is_empty() {
            let part = rest.split_to(rest.len().min(FRAGMENT_SIZE));
            let is_final = rest.is_empty();
            let frame = Frame::message(part, OpCode::Data(kind), is_final);
            self.stream.feed(Message::Frame(frame)).await.map_err(io::Error::other)?;
            kind = Data::Continue;
        }
        self.stream.flush().await.map_err(io::Error::other)
    }

    /// Sends a last message if that takes no waiting, and closes.
    pub fn abandon(mut self: Box<Self>, last: Vec<u8>) {
        let _ = self.send(last).now_or_never();
        let _ = self.stream.close(None).now_or_never();
    }

    /// Sends a last message and closes, giving the peer a moment to read the message.
    pub async fn close(mut self: Box<Self>, last: Vec<u8>) {
        let closing = async {
            self.send(last).await?;
            self.stream.close(None).await.map_err(io::Error::other)
        };
        let _ = timeout(line::CLOSE_TIMEOUT, closing).await;
        line::close(self.stream.get_mut()).await;
    }
}
