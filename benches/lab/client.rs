//! A blocking client, for measurements that follow a script.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

/// It closes with a reset, so that many thousands leave no ports waiting.
pub fn dial(addr: SocketAddr) -> TcpStream {
    let socket = TcpStream::connect(addr).unwrap();
    socket.set_nodelay(true).unwrap();
    socket.set_read_timeout(Some(Duration::from_secs(10))).unwrap();
    socket2::SockRef::from(&socket).set_linger(Some(Duration::ZERO)).unwrap();
    socket
}

pub struct Client(BufReader<TcpStream>);

impl Client {
    pub fn connect(addr: SocketAddr) -> Self {
        let mut client = Self(BufReader::with_capacity(1024, dial(addr)));
        client.reply();
        client
    }

    pub fn bot(addr: SocketAddr) -> Self {
        let mut bot = Self::connect(addr);
        bot.say("bot 1");
        bot
    }

    pub fn into_socket(self) -> TcpStream {
        self.0.into_inner()
    }

    pub fn send(&mut self, line: &str) {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    pub fn say(&mut self, line: &str) -> String {
        self.send(line);
        self.reply()
    }

    pub fn reply(&mut self) -> String {
        let mut reply = String::new();
        loop {
            let start = reply.len();
            let is_closed = self.0.read_line(&mut reply).unwrap() == 0;
            let line = reply[start..].trim_end();
            let is_turn =
                line.strip_prefix("turn ").is_some_and(|heaps| heaps.starts_with(char::is_numeric));
            if is_closed
                || is_turn
                || line.ends_with('?')
                || line.ends_with("...")
                || ["ready", "wait"].contains(&line)
            {
                return reply;
            }
        }
    }
}
