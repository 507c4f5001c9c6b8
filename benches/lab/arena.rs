//! Bots in the arena, which answer every turn at once.

use std::io::Write;
use std::time::{Duration, Instant};

use mio::net::TcpStream;
use mio::{Events, Poll};

use crate::client::Client;
use crate::driver::register;
use crate::page::read_more;
use crate::server::{KEY, Server};

pub struct Bots {
    poll: Poll,
    bots: Vec<(TcpStream, Vec<u8>)>,
    /// Each is counted by the bot that made it.
    pub moves: u64,
    /// Each is counted by both of its players.
    pub ends: u64,
    pub farewells: usize,
}

impl Bots {
    /// They join, and a teacher starts an arena of stones.
    pub fn start(server: &Server, count: usize) -> Self {
        let poll = Poll::new().unwrap();
        let join = |index| {
            let mut bot = Client::bot(server.addr);
            bot.say("arena");
            (register(bot.into_socket(), index, &poll), Vec::new())
        };
        let bots = (0..count).map(join).collect();
        let mut teacher = Client::connect(server.addr);
        teacher.say(&format!("teacher {KEY}"));
        assert!(teacher.say("arena start stones for 1h").contains("has started"));
        Self { poll, bots, moves: 0, ends: 0, farewells: 0 }
    }

    /// Plays for that long, or until all have been sent away.
    pub fn play(&mut self, time: Duration) {
        let (start, mut events) = (Instant::now(), Events::with_capacity(1024));
        while start.elapsed() < time && self.farewells < self.bots.len() {
            self.poll.poll(&mut events, Some(time)).unwrap();
            for event in &events {
                let (socket, received) = &mut self.bots[event.token().0];
                let _ = read_more(socket, received);
                let whole = received.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
                for line in received.drain(..whole).as_slice().split(|&byte| byte == b'\n') {
                    self.moves += u64::from(line.starts_with(b"moved you"));
                    self.ends += u64::from(line.starts_with(b"end "));
                    self.farewells += usize::from(line.starts_with(b"bye shutdown"));
                    if line.starts_with(b"turn ") {
                        let _ = socket.write_all(b"1\n");
                    }
                }
            }
        }
    }
}
