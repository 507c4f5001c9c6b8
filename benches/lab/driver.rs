//! Plays classic games on many connections, with one line in flight on each.

use std::io::Write;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};

use crate::client::Client;
use crate::page::{Page, after, frame, read_more, take_message};
use crate::server::Server;

/// Returns the reply once it is whole, and prepares the next line.
type Read = fn(&mut Player) -> Option<String>;

pub struct Driver {
    poll: Poll,
    players: Vec<Player>,
    read: Read,
    /// The round lines received, on all connections and in all runs.
    pub rounds: u64,
    /// The players who were told of a shutdown.
    pub farewells: usize,
}

struct Player {
    socket: TcpStream,
    received: Vec<u8>,
    next_line: Vec<u8>,
    sent_at: Instant,
}

pub struct Run {
    /// In microseconds, one for each turn.
    pub reply_times: Histogram<u64>,
    pub reply_bytes: u64,
    pub elapsed: Duration,
}

impl Driver {
    pub fn terminals(server: &Server, count: usize) -> Self {
        let connect = |_| (Client::connect(server.addr).into_socket(), b"21\n".into());
        Self::new((0..count).map(connect), Player::read_terminal)
    }

    pub fn browsers(server: &Server, count: usize) -> Self {
        let connect = |_| {
            let page = Page::open(server.web, &[]);
            (page.socket, page_line(&page.first))
        };
        Self::new((0..count).map(connect), Player::read_page)
    }

    /// Each socket comes with its first line.
    fn new(sockets: impl Iterator<Item = (std::net::TcpStream, Vec<u8>)>, read: Read) -> Self {
        let poll = Poll::new().unwrap();
        let player = |(index, (socket, next_line))| {
            let socket = register(socket, index, &poll);
            Player { socket, received: Vec::new(), next_line, sent_at: Instant::now() }
        };
        Self {
            players: sockets.enumerate().map(player).collect(),
            poll,
            read,
            rounds: 0,
            farewells: 0,
        }
    }

    pub fn play(&mut self, time: Duration) -> Run {
        self.play_until(|elapsed| elapsed >= time)
    }

    /// Afterwards it waits for the replies still to come.
    pub fn play_until(&mut self, is_done: impl Fn(Duration) -> bool) -> Run {
        let (start, mut in_flight) = (Instant::now(), self.players.len());
        let (mut reply_times, mut reply_bytes) = (Histogram::new(3).unwrap(), 0);
        let mut events = Events::with_capacity(1024);
        self.players.iter_mut().for_each(Player::send);
        while in_flight > 0 {
            self.poll.poll(&mut events, Some(Duration::from_secs(10))).unwrap();
            assert!(!events.is_empty(), "the server has stopped answering");
            for event in &events {
                let player = &mut self.players[event.token().0];
                let _ = read_more(&mut player.socket, &mut player.received);
                let Some(reply) = (self.read)(player) else { continue };
                let now = Instant::now();
                reply_times.record((now - player.sent_at).as_micros() as u64).unwrap();
                reply_bytes += reply.len() as u64;
                self.rounds += reply.matches("Round ").count() as u64;
                let is_farewell = reply.contains("Goodbye!");
                self.farewells += usize::from(is_farewell);
                if is_done(now - start) || is_farewell { in_flight -= 1 } else { player.send() }
            }
        }
        Run { reply_times, reply_bytes, elapsed: start.elapsed() }
    }
}

impl Player {
    fn send(&mut self) {
        self.sent_at = Instant::now();
        self.socket.write_all(&self.next_line).unwrap();
    }

    fn read_terminal(&mut self) -> Option<String> {
        let next_line: &[u8] = match &self.received {
            reply if reply.ends_with(b"start with?\r\n") => b"21\n",
            reply if reply.ends_with(b"(y/n)?\r\n") => b"y\n",
            reply if reply.ends_with(b"?\r\n") || reply.ends_with(b"Goodbye!\r\n") => b"1\n",
            _ => return None,
        };
        next_line.clone_into(&mut self.next_line);
        String::from_utf8(std::mem::take(&mut self.received)).ok()
    }

    fn read_page(&mut self) -> Option<String> {
        let reply = take_message(&mut self.received, &mut self.socket)?;
        self.next_line = page_line(&reply);
        Some(reply)
    }
}

/// The same games as on a terminal. A move is a button, and the rest is typed.
fn page_line(reply: &str) -> Vec<u8> {
    let ask = reply.rsplit_once(r#""ask":"#).map_or("", |(_, ask)| ask);
    let view = after(ask, r#""view":"#, ',');
    let typed = |text| format!(r#"{{"line":{{"text":"{text}","view":{view},"typed":true}}}}"#);
    frame(&match ask.split_once(r#""kind":""#).map_or("", |(_, kind)| kind) {
        kind if kind.starts_with("number") => typed("21"),
        kind if kind.starts_with("again") => typed("y"),
        _ => format!(r#"{{"press":{{"button":{{"move":[null,"1"]}},"view":{view}}}}}"#),
    })
}

pub fn register(socket: std::net::TcpStream, index: usize, poll: &Poll) -> TcpStream {
    socket.set_nonblocking(true).unwrap();
    let mut socket = TcpStream::from_std(socket);
    poll.registry().register(&mut socket, Token(index), Interest::READABLE).unwrap();
    socket
}
