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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Line(Result<String, BadLine>),
    /// telnet hides all output until this is answered with [`WONT_TIMING_MARK`].
    TimingMark,
    /// telnet asked for an option, and must get this answer.
    Negotiation([u8; 3]),
    /// Ctrl-C.
    Interrupt,
    /// Ctrl-D.
    End,
    WrongProtocol(Protocol),
}

#[derive(Default)]
pub struct LineCodec {
    opened: bool,
    ended: bool,
    /// The byte that has just ended a line. CR LF and LF CR are each one line end.
    line_end: Option<u8>,
    telnet: Telnet,
    escape: Escape,
    line: Vec<u8>,
    /// Once this is set, the rest of the line is thrown away as it comes.
    fault: Option<BadLine>,
}

impl LineCodec {
    fn feed(&mut self, byte: u8) -> Option<Frame> {
        match self.telnet.feed(byte)? {
            Signal::Data(byte) => self.data(byte),
            Signal::NotCommand(byte) => {
                self.reject_line(BadLine::NotText);
                self.data(byte)
            }
            Signal::Refuse(answer) => Some(Frame::Negotiation(answer)),
            Signal::EraseCharacter => self.data(BACKSPACE),
            Signal::EraseLine => self.data(CTRL_U),
            Signal::TimingMark => Some(Frame::TimingMark),
            Signal::Interrupt => Some(Frame::Interrupt),
            Signal::End => {
                self.ended = true;
                self.unfinished_line()
            }
        }
    }

    fn data(&mut self, byte: u8) -> Option<Frame> {
        if byte == 0 {
            return None;
        }
        let line_end = self.line_end.take();
        match byte {
            b'\r' | b'\n' if line_end.is_some_and(|first| first != byte) => {}
            b'\r' | b'\n' => {
                self.line_end = Some(byte);
                return Some(self.finish_line());
            }
            _ if self.escape.consumes(byte, self.line.is_empty()) => {}
            CTRL_U => (self.line, self.fault) = (Vec::new(), None),
            CTRL_W => self.erase_word(),
            CTRL_C if self.is_blank() => return Some(Frame::Interrupt),
            CTRL_D => self.ended = self.is_blank(),
            BACKSPACE | DELETE => self.erase_character(),
            _ if self.fault.is_some() => {}
            _ if self.line.len() == MAX_LINE => self.reject_line(BadLine::TooLong),
            _ => self.line.push(byte),
        }
        None
    }

    /// The bytes of memory that an unfinished line holds.
    #[cfg(any(test, fuzzing))]
    pub fn held(&self) -> usize {
        self.line.capacity()
    }

    fn is_blank(&self) -> bool {
        self.line.is_empty() && self.fault.is_none()
    }

    fn reject_line(&mut self, fault: BadLine) {
        self.fault.get_or_insert(fault);
        self.line = Vec::new();
    }

    /// Erases one UTF-8 character, or one byte where the line does not end in one.
    fn erase_character(&mut self) {
        let length = self.line.len();
        let is_character = |size: &usize| str::from_utf8(&self.line[length - size..]).is_ok();
        let size = (1..=length.min(4)).find(is_character).unwrap_or(1);
        self.line.truncate(length.saturating_sub(size));
    }

    fn erase_word(&mut self) {
        let last_space = self.line.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
        self.line.truncate(last_space.map_or(0, |space| space + 1));
    }

    fn finish_line(&mut self) -> Frame {
        self.escape = Escape::default();
        let bytes = mem::take(&mut self.line);
        Frame::Line(self.fault.take().map_or_else(|| to_text(&bytes), Err))
    }

    fn unfinished_line(&mut self) -> Option<Frame> {
        (!self.is_blank()).then(|| self.finish_line())
    }
}

/// Reads what keyboards, input methods and editors put in place of ASCII as ASCII.
pub fn to_text(bytes: &[u8]) -> Result<String, BadLine> {
    let text = str::from_utf8(bytes).map_err(|_| BadLine::NotText)?;
    let folded = text.chars().filter_map(unicode::fold);
    folded.map(|c| if c.is_control() { Err(BadLine::NotText) } else { Ok(c) }).collect()
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, source: &mut BytesMut) -> io::Result<Option<Frame>> {
        if !self.opened {
            match sniff::recognise(source) {
                Peer::Undecided => return Ok(None),
                Peer::Player => self.opened = true,
                Peer::WrongProtocol(protocol) => return Ok(Some(Frame::WrongProtocol(protocol))),
            }
        }
        while !self.ended && source.has_remaining() {
            if let Some(frame) = self.feed(source.get_u8()) {
                return Ok(Some(frame));
            }
        }
        // The buffer is empty, so this only reuses its memory from the start.
        source.clear();
        source.reserve(READ_SIZE);
        Ok(self.ended.then_some(Frame::End))
    }

    fn decode_eof(&mut self, source: &mut BytesMut) -> io::Result<Option<Frame>> {
        self.opened |= sniff::recognise(source) == Peer::Undecided;
        Ok(self.decode(source)?.or_else(|| self.unfinished_line()))
    }
}
