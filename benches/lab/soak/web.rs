//! Faults on the web port.

use std::io::{ErrorKind, Write};
use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::arena::Bots;
use crate::client::{Client, dial};
use crate::driver::Driver;
use crate::page::{Page, after, frame};
use crate::server::{MB, Server};

const LIMIT: Duration = Duration::from_secs(30);

/// Writes these bytes again and again, reads nothing, and says how long that was put up with.
fn until_dropped(mut socket: TcpStream, bytes: &[u8], pause: Duration) -> Duration {
    let start = Instant::now();
    socket.set_nonblocking(true).unwrap();
    let mut rest = bytes;
    while start.elapsed() < LIMIT * 2
        && socket.peek(&mut [0]).map_or_else(|e| e.kind() == ErrorKind::WouldBlock, |n| n > 0)
    {
        match socket.write(rest) {
            Ok(written) => rest = if written < rest.len() { &rest[written..] } else { bytes },
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            Err(_) => break,
        }
        thread::sleep(pause);
    }
    start.elapsed()
}

pub fn bad_peers() {
    let mut server = Server::nimlab();
    let mut honest = Driver::browsers(&server, 300);
    let alone = honest.play(Duration::from_secs(2)).reply_times;
    let (before, web) = (server.resident_bytes() / MB, server.web);
    let started = |head: &str| {
        let mut socket = dial(web);
        socket.write_all(head.as_bytes()).unwrap();
        socket
    };
    let (page, request) =
        (|| Page::open(web, &["play nim"]).socket, "GET / HTTP/1.1\r\nHost: localhost\r\n");
    let peers = [
        ("says nothing", dial(web), Vec::new()),
        ("drips a request", started(request), b"x".into()),
        ("never reads files", dial(web), format!("{request}\r\n").repeat(10).into()),
        ("never reads replies", page(), frame(r#"{"line":{"text":"help"}}"#).repeat(20)),
        ("sends an endless header", started(request), vec![b'x'; 100_000]),
        (
            "sends an oversized message",
            page(),
            [[0x81, 0xfe, 0xff, 0xff].as_slice(), &[0; 1000]].concat(),
        ),
    ];
    let (times, beside) = thread::scope(|scope| {
        let pause = Duration::from_millis(50);
        let peers = peers.map(|(what, socket, bytes)| {
            (what, scope.spawn(move || until_dropped(socket, &bytes, pause)))
        });
        let beside = honest.play(LIMIT).reply_times;
        (peers.map(|(what, peer)| (what, peer.join().unwrap())), beside)
    });
    for (index, (what, time)) in times.into_iter().enumerate() {
        println!("a peer that {what} is dropped after {time:.1?}");
        assert!(time < if index < 4 { LIMIT } else { Duration::from_secs(1) });
    }
    let [alone, beside] = [alone, beside].map(|times| times.value_at_quantile(0.99) as f64 / 1e3);
    let after = server.resident_bytes() / MB;
    println!(
        "p99 of 300 pages: {alone:.1} ms alone, {beside:.1} ms beside them; {before:.1} MB before, {after:.1} MB after"
    );
    assert!(after < before + 2.0);
    let rounds = honest.rounds;
    assert_eq!((server.stop(), server.logged_moves("classic")), (Some(0), rounds));
}

pub fn return_together() {
    let server = Server::nimlab();
    let play = |sticks| Page::open(server.web, &[&format!("play classic {sticks}"), "1"]);
    let pages: Vec<Page> = (1000..1300).map(play).collect();
    let board = |page: &Page| after(&page.first, r#""board":"#, '}').to_owned();
    // Half of the sockets stay open, as a locked phone's does.
    let (before, _open): (Vec<_>, Vec<_>) = (pages.into_iter().enumerate())
        .map(|(index, page)| ((page.token.clone(), board(&page)), (index % 2 == 0).then_some(page)))
        .unzip();
    let start = Instant::now();
    let back: Vec<Page> = before
        .iter()
        .map(|(token, _)| Page::greet(server.web, json!({ "token": token })))
        .collect();
    for ((page, before), sticks) in back.into_iter().map(Page::welcomed).zip(before).zip(1000..) {
        assert!(page.first.contains(&format!("Round 0: {sticks} at start human takes 1")));
        assert_eq!((page.token.clone(), board(&page)), before);
    }
    println!("300 pages came back, each to its own game, in {:.0?}", start.elapsed());
    assert_eq!(server.logged(&[" connected "]), 300);
}

/// The held sessions fill the server, and from then on each newcomer takes the place of one.
pub fn vanish() {
    let mut server = Server::nimlab();
    let mut player = Client::connect(server.addr);
    player.say("play stones 1000");
    let mut levels = Vec::new();
    for _ in 0..10 {
        (0..10_000).for_each(|_| drop(Page::open(server.web, &["1"])));
        assert!(player.say("1").contains("Round"));
        levels.push(server.resident_bytes() / MB);
    }
    println!(
        "after 20,000 pages that vanished: {:.1} MB; after 100,000: {:.1} MB",
        levels[1], levels[9]
    );
    assert!(levels[9] < levels[1] * 1.15, "{levels:?}");
    assert_eq!((server.stop(), server.logged(&[" game_over "])), (Some(0), 100_001));
}

pub fn sigterm() {
    let mut server = Server::nimlab();
    (0..2000).for_each(|_| drop(Page::open(server.web, &[])));
    let mut open: Vec<Page> = (0..2000).map(|_| Page::open(server.web, &[])).collect();
    let mut bots = Bots::start(&server, 1000);
    let (status, time) = thread::scope(|scope| {
        scope.spawn(|| bots.play(Duration::from_secs(20)));
        thread::sleep(Duration::from_secs(2));
        let start = Instant::now();
        (server.stop(), start.elapsed())
    });
    let is_told =
        |page: &mut Page| page.message().is_some_and(|last| last.contains("shutting down"));
    let told = open.iter_mut().map(is_told).filter(|&is_told| is_told).count();
    println!(
        "SIGTERM with 2,000 pages, 2,000 held sessions and 1,000 bots in an arena: {told} pages and {} bots \
         told, exit in {time:.1?}",
        bots.farewells
    );
    assert_eq!((status, told, bots.farewells), (Some(0), 2000, 1000));
    assert_eq!(server.logged(&[" game_over ", "classic", "reason=shutdown"]), 4000);
    assert_eq!(
        (server.logged_moves("stones"), 2 * server.logged(&[" game_over ", "stones"])),
        (bots.moves, bots.ends)
    );
    assert_eq!(server.logged(&[" game_over ", "stones", "reason=left"]), 0);
    assert!(time < Duration::from_secs(5));
}
