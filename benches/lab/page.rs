//! What the page says over its WebSocket, without a browser.
//!
//! The frames are written by hand, so that the driver needs far less CPU than the server.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};

use crate::client;

const TEXT: u8 = 0x81;
const PING: u8 = 0x89;
const PONG: u8 = 0x8a;
const LAST_FRAGMENT: u8 = 0x80;

/// A blocking client, for measurements that follow a script.
pub struct Page {
    pub socket: TcpStream,
    pub token: String,
    /// The answer to its hello.
    pub first: String,
    received: Vec<u8>,
}

impl Page {
    pub fn open(addr: SocketAddr, lines: &[&str]) -> Self {
        Self::greet(addr, serde_json::json!({ "token": null, "lines": lines })).welcomed()
    }

    /// Asks for a session, or for one again, and does not wait for the answer.
    pub fn greet(addr: SocketAddr, hello: serde_json::Value) -> Self {
        let mut socket = client::dial(addr);
        let request = "GET /socket HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\n\
            Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
            Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";
        socket.write_all(request.as_bytes()).unwrap();
        let mut head = Vec::new();
        while !head.ends_with(b"\r\n\r\n") {
            assert!(read_more(&mut socket, &mut head).unwrap() > 0);
        }
        socket.write_all(&frame(&hello.to_string())).unwrap();
        Self { socket, token: String::new(), first: String::new(), received: Vec::new() }
    }

    pub fn welcomed(mut self) -> Self {
        self.first = self.message().unwrap();
        self.token = after(&self.first, r#""token":""#, '"').into();
        self
    }

    pub fn ask(&mut self, request: &str) -> String {
        self.socket.write_all(&frame(request)).unwrap();
        self.message().unwrap()
    }

    /// None once the server has closed.
    pub fn message(&mut self) -> Option<String> {
        loop {
            if let Some(message) = take_message(&mut self.received, &mut self.socket) {
                return Some(message);
            }
            read_more(&mut self.socket, &mut self.received).ok().filter(|&length| length > 0)?;
        }
    }
}

pub fn read_more(socket: &mut impl Read, received: &mut Vec<u8>) -> io::Result<usize> {
    let mut buffer = [0; 4096];
    socket.read(&mut buffer).inspect(|&length| received.extend(&buffer[..length]))
}

/// A short text, under a mask of zeros.
pub fn frame(text: &str) -> Vec<u8> {
    assert!(text.len() < 126);
    [&[TEXT, 0x80 | text.len() as u8, 0, 0, 0, 0], text.as_bytes()].concat()
}

/// Takes out the first message if it is whole, and answers any ping before it.
pub fn take_message(received: &mut Vec<u8>, socket: &mut impl Write) -> Option<String> {
    let (mut text, mut rest) = (Vec::new(), received.as_slice());
    loop {
        let (kind, length, body) = match *rest {
            [kind, 126, high, low, ref body @ ..] => (kind, u16::from_be_bytes([high, low]), body),
            [kind, length @ ..126, ref body @ ..] => (kind, length.into(), body),
            _ => return None,
        };
        let payload;
        (payload, rest) = body.split_at_checked(length.into())?;
        text.extend(payload);
        if kind & LAST_FRAGMENT != 0 {
            received.drain(..received.len() - rest.len());
            if kind != PING {
                return Some(String::from_utf8_lossy(&text).into());
            }
            let _ = socket.write_all(&[PONG, 0x80, 0, 0, 0, 0]);
            return take_message(received, socket);
        }
    }
}

/// What follows the last such key, up to that character.
pub fn after<'a>(message: &'a str, key: &str, end: char) -> &'a str {
    message.rsplit_once(key).and_then(|(_, rest)| rest.split(end).next()).unwrap_or_default()
}
