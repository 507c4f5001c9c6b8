//! What a TCP socket needs beyond tokio: closing it gently, and reading past urgent data.

use std::io::{self, ErrorKind, Read};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::timeout;

/// How long a peer may take to close its side.
pub const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);
/// How many bytes are read at once while the last input is thrown away.
const DRAIN_SIZE: usize = 1024;

/// Closes our side of a socket, and reads what still comes until the peer closes too or
/// `CLOSE_TIMEOUT` has passed. Closing a socket that has unread input would reset it, and the peer
/// might lose our last words.
pub async fn close(socket: &mut TcpStream) {
    let _ = socket.shutdown().await;
    let mut unread = vec![0; DRAIN_SIZE];
    let drain = async { while let Ok(1..) = socket.read(&mut unread).await {} };
    let _ = timeout(CLOSE_TIMEOUT, drain).await;
}

/// Returns the socket as a stream that telnet's Synch (RFC 854) cannot disturb.
///
/// A Synch is `IAC DM`, with one of the two bytes sent as urgent data. By default the kernel takes
/// that byte out of the stream, and the other one then spoils the next line. So urgent data is kept
/// in the stream, where the pair is a command with no effect: there is no backlog to skip.
pub fn telnet_stream(socket: &mut TcpStream) -> impl AsyncRead + AsyncWrite + Unpin {
    let _ = SockRef::from(&*socket).set_out_of_band_inline(true);
    let (half, writer) = socket.split();
    tokio::io::join(Reader { half, may_have_more: false }, writer)
}

/// The reading half of a socket, which reads on past urgent data. A read stops short at such data.
/// tokio takes any short read to mean that nothing is left, and would wait for the peer to send
/// again.
struct Reader<'a> {
    half: tokio::net::tcp::ReadHalf<'a>,
    /// Whether the last read stopped short inside a line, which ordinary clients seldom cause.
    may_have_more: bool,
}

impl AsyncRead for Reader<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        if std::mem::take(&mut self.may_have_more) {
            // This read goes straight to the socket, whatever tokio believes. It never waits.
            let outcome = (&*SockRef::from(self.half.as_ref())).read(buffer.initialize_unfilled());
            match outcome {
                Ok(length) => buffer.advance(length),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    return self.poll_read(context, buffer);
                }
                Err(error) => return Poll::Ready(Err(error)),
            }
        } else {
            ready!(Pin::new(&mut self.half).poll_read(context, buffer))?;
        }
        // After a full read, tokio knows to read again.
        self.may_have_more = buffer.remaining() > 0 && !buffer.filled().ends_with(b"\n");
        Poll::Ready(Ok(()))
    }
}
