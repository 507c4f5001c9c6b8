//! The connection to one relay, with the limits on the size and the rate of what it sends.

use std::time::{Duration, Instant};

use futures::StreamExt;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::time::{self, sleep_until, timeout};
use tokio_util::codec::{FramedRead, LinesCodec, LinesCodecError};

use super::protocol::{FromRelay, MAX_LINE, ToRelay};
use crate::driver::{RateLimit, Services};
use crate::message::CloseReason;

/// How often the relay is told that the server is still there.
const PING_INTERVAL: Duration = Duration::from_secs(2);
/// How long a relay may leave a line unread.
const WRITE_TIMEOUT: Duration = Duration::from_secs(10);

/// Why a check ends with no report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    /// The relay is for another version of the protocol.
    OtherVersion,
    /// The relay sent what no relay sends, or what it was not asked for.
    Garbled,
    /// The relay took too long to compile or to answer.
    TooSlow,
    /// The judge got no thread, or has panicked.
    JudgeFailed,
    /// The server is shutting down.
    Shutdown,
    /// The connection has closed, or the relay has stopped reading.
    Lost,
}

impl Interruption {
    /// Returns the reason for the log.
    pub fn close_reason(self) -> CloseReason {
        match self {
            Self::OtherVersion | Self::Garbled | Self::JudgeFailed => CloseReason::CheckFailed,
            Self::TooSlow => CloseReason::Idle,
            Self::Shutdown => CloseReason::Shutdown,
            Self::Lost => CloseReason::Lost,
        }
    }
}

/// Reads and writes a relay's lines.
pub struct Link<'a, S> {
    lines: FramedRead<S, LinesCodec>,
    services: &'a Services,
    rate_limit: RateLimit<'a>,
    /// The time at which the next line may be read, if the rate limit delays it.
    read_due: Option<time::Instant>,
    ping_due: time::Instant,
}

impl<'a, S: AsyncRead + AsyncWrite + Unpin> Link<'a, S> {
    /// Takes over a bot's connection. What it has sent so far still counts towards the rate limit.
    pub fn new(stream: S, rate_limit: RateLimit<'a>, services: &'a Services) -> Self {
        Self {
            lines: FramedRead::new(stream, LinesCodec::new_with_max_length(MAX_LINE)),
            services,
            rate_limit,
            read_due: None,
            ping_due: time::Instant::now() + PING_INTERVAL,
        }
    }

    /// Returns the time that limits run on.
    pub fn now(&self) -> Instant {
        self.services.clock.now()
    }

    /// Waits for the relay's next line. Returns `None` when a ping is due, which is also the time
    /// to look at the clock. No line is lost if the future is dropped.
    pub async fn receive(&mut self) -> Result<Option<FromRelay>, Interruption> {
        let next_line = async {
            if let Some(due) = self.read_due {
                sleep_until(due).await;
            }
            self.lines.next().await
        };
        let line = tokio::select! {
            biased;
            () = self.services.shutdown.wait() => return Err(Interruption::Shutdown),
            () = sleep_until(self.ping_due) => {
                self.ping_due = time::Instant::now() + PING_INTERVAL;
                return Ok(None);
            }
            line = next_line => line,
        };
        let line = match line {
            Some(Ok(line)) => line,
            Some(Err(LinesCodecError::MaxLineLengthExceeded)) => return Err(Interruption::Garbled),
            Some(Err(LinesCodecError::Io(_))) | None => return Err(Interruption::Lost),
        };
        self.read_due = self.rate_limit.count_line();
        FromRelay::parse(&line).map(Some).ok_or(Interruption::Garbled)
    }

    /// Sends one line.
    pub async fn send(&mut self, message: &ToRelay) -> Result<(), Interruption> {
        self.write(&format!("{message}\r\n")).await
    }

    /// Sends lines that need no answer, and ignores a failure, as the relay may have gone.
    pub async fn send_best_effort(&mut self, messages: &[ToRelay]) {
        let lines: String = messages.iter().map(|message| format!("{message}\r\n")).collect();
        let _ = self.write(&lines).await;
    }

    /// Writes the text, unless the relay does not read it in time or the server shuts down.
    async fn write(&mut self, lines: &str) -> Result<(), Interruption> {
        let written = timeout(WRITE_TIMEOUT, self.lines.get_mut().write_all(lines.as_bytes()));
        tokio::select! {
            biased;
            written = written => match written {
                Ok(Ok(())) => Ok(()),
                _ => Err(Interruption::Lost),
            },
            () = self.services.shutdown.wait() => Err(Interruption::Shutdown),
        }
    }
}
