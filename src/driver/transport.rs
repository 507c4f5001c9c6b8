//! What a kind of client has to provide.

use std::io;

use crate::message::{BadLine, CloseReason, Event};
use crate::session::Session;

/// Carries one session's input in and its events out.
///
/// The driver calls [`Self::queue`] once or more, then [`Self::flush`], then [`Self::receive`], and
/// starts again.
pub trait Transport {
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
    /// Something that the transport itself answers in its next flush. It counts towards the rate
    /// limit, and does not put off the idle timeout.
    Control,
    /// The peer has gone, and the transport waits for it to come back.
    Away,
    Closed(CloseReason),
}
