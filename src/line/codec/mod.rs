//! Bytes to lines, as real clients send them.
//!
//! Each byte passes the telnet filter, then the escape filter, then joins the line. All three keep
//! their state between calls, so the result cannot depend on how the bytes were split.

mod escape;
mod sniff;
mod telnet;
#[cfg(test)]
mod tests;

use std::{io, mem};

use tokio_util::bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use escape::Escape;
use sniff::Peer;
pub use telnet::WONT_TIMING_MARK;
use telnet::{Signal, Telnet};

use crate::message::{BadLine, MAX_LINE, Protocol};
use crate::unicode;

/// How much to read at once: room for several typed lines, yet cheap for 10,000 connections.
pub const READ_SIZE: usize = 128;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const DELETE: u8 = 0x7f;

/// The most bytes in one character of UTF-8.
const MAX_CHARACTER_BYTES: usize = 4;

/// One whole thing that a peer has sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    /// A line without its end, or the reason why it cannot be read.
    Line(Result<String, BadLine>),
    /// telnet hides all output until this is answered with [`WONT_TIMING_MARK`].
    TimingMark,
    /// telnet asked for an option, and must get this answer.
    Negotiation([u8; 3]),
    /// Ctrl-C on an empty line, or telnet's command for it.
    Interrupt,
    /// Ctrl-D on an empty line, or telnet's command for it.
    End,
    /// The first bytes were those of another protocol, such as HTTP.
    WrongProtocol(Protocol),
}

/// Turns one connection's bytes into frames.
#[derive(Default)]
pub struct LineCodec {
    /// Whether the first bytes have shown that the peer speaks no other protocol.
    is_player: bool,
    /// Whether the peer has ended its input. Any later bytes are ignored.
    has_ended: bool,
    /// The byte that has just ended a line. CR LF and LF CR are each one line end.
    line_end: Option<u8>,
    telnet: Telnet,
    escape: Escape,
    /// The line so far.
    line: Vec<u8>,
    /// Why the line is rejected. Once this is set, the rest of the line is thrown away as it comes.
    fault: Option<BadLine>,
}

impl LineCodec {
    /// Reads one byte from the peer, and returns the frame that it completes, if any.
    fn feed(&mut self, byte: u8) -> Option<Frame> {
        match self.telnet.feed(byte)? {
            Signal::Data(byte) => self.feed_data(byte),
            Signal::NotCommand(byte) => {
                self.reject_line(BadLine::NotText);
                self.feed_data(byte)
            }
            Signal::Refuse(answer) => Some(Frame::Negotiation(answer)),
            Signal::EraseCharacter => self.feed_data(BACKSPACE),
            Signal::EraseLine => self.feed_data(CTRL_U),
            Signal::TimingMark => Some(Frame::TimingMark),
            Signal::Interrupt => Some(Frame::Interrupt),
            Signal::End => {
                self.has_ended = true;
                self.finish_last_line()
            }
        }
    }

    /// Reads one byte that is no part of a telnet command. It may end the line, edit it, or join
    /// it.
    fn feed_data(&mut self, byte: u8) -> Option<Frame> {
        // telnet sends NUL after a CR that has no LF.
        if byte == 0 {
            return None;
        }
        let line_end = self.line_end.take();
        match byte {
            // The second byte of CR LF or LF CR ends no further line.
            b'\r' | b'\n' if line_end.is_some_and(|first| first != byte) => {}
            b'\r' | b'\n' => {
                self.line_end = Some(byte);
                return Some(self.finish_line());
            }
            _ if self.escape.consumes(byte, self.line.is_empty()) => {}
            CTRL_U => self.erase_line(),
            CTRL_W => self.erase_word(),
            CTRL_C if self.is_blank() => return Some(Frame::Interrupt),
            CTRL_D => self.has_ended = self.is_blank(),
            BACKSPACE | DELETE => self.erase_character(),
            // The rest of a rejected line is thrown away.
            _ if self.fault.is_some() => {}
            _ if self.line.len() == MAX_LINE => self.reject_line(BadLine::TooLong),
            _ => self.line.push(byte),
        }
        None
    }

    /// Returns the bytes of memory that an unfinished line holds.
    #[cfg(any(test, fuzzing))]
    pub fn line_capacity(&self) -> usize {
        self.line.capacity()
    }

    fn is_blank(&self) -> bool {
        self.line.is_empty() && self.fault.is_none()
    }

    /// Frees the line so far. The line's first fault is the one that is reported at its end.
    fn reject_line(&mut self, fault: BadLine) {
        self.fault.get_or_insert(fault);
        self.line = Vec::new();
    }

    /// Erases one UTF-8 character, or one byte where the line does not end in one.
    fn erase_character(&mut self) {
        let length = self.line.len();
        let size = (1..=length.min(MAX_CHARACTER_BYTES))
            .find(|size| str::from_utf8(&self.line[length - size..]).is_ok())
            .unwrap_or(1);
        self.line.truncate(length.saturating_sub(size));
    }

    /// Erases the last word and any spaces after it, so that `"take 2 "` becomes `"take "`.
    fn erase_word(&mut self) {
        let last_space = self.line.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
        self.line.truncate(last_space.map_or(0, |space| space + 1));
    }

    /// Erases all that was typed, so that even a line that was rejected starts afresh.
    fn erase_line(&mut self) {
        self.line = Vec::new();
        self.fault = None;
    }

    /// Returns the line so far as a frame, and starts the next.
    fn finish_line(&mut self) -> Frame {
        self.escape = Escape::default();
        let bytes = mem::take(&mut self.line);
        match self.fault.take() {
            Some(fault) => Frame::Line(Err(fault)),
            None => Frame::Line(to_text(&bytes)),
        }
    }

    /// Returns the line that the end of input has cut short, unless it is blank.
    fn finish_last_line(&mut self) -> Option<Frame> {
        if self.is_blank() { None } else { Some(self.finish_line()) }
    }
}

/// Turns a line's bytes into text. What keyboards, input methods and editors put in place of ASCII
/// is read as ASCII. Fails if the bytes are not UTF-8, or hold a control character.
pub fn to_text(bytes: &[u8]) -> Result<String, BadLine> {
    let text = str::from_utf8(bytes).map_err(|_| BadLine::NotText)?;
    let folded = text.chars().filter_map(unicode::fold);
    folded.map(|c| if c.is_control() { Err(BadLine::NotText) } else { Ok(c) }).collect()
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Frame>> {
        if !self.is_player {
            match sniff::recognise(source) {
                Peer::Undecided => return Ok(None),
                Peer::Player => self.is_player = true,
                Peer::WrongProtocol(protocol) => return Ok(Some(Frame::WrongProtocol(protocol))),
            }
        }
        while !self.has_ended && source.has_remaining() {
            if let Some(frame) = self.feed(source.get_u8()) {
                return Ok(Some(frame));
            }
        }
        // The buffer is empty, so this only reuses its memory from the start.
        source.clear();
        source.reserve(READ_SIZE);
        if self.has_ended { Ok(Some(Frame::End)) } else { Ok(None) }
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Frame>> {
        // No more bytes will come, so the start of a signature is only a player's short line.
        if sniff::recognise(source) == Peer::Undecided {
            self.is_player = true;
        }
        match self.decode(source)? {
            Some(frame) => Ok(Some(frame)),
            None => Ok(self.finish_last_line()),
        }
    }
}
