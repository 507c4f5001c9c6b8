//! Faults on the line port.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::client::Client;
use crate::driver::Driver;
use crate::scale::SLOWEST_TAKES;
use crate::server::{MB, Server};

/// Connections come, start something, and vanish. One in ten opens a lesson, and the lobby
/// remembers the last 10,000 guests who did, so memory is compared only once that list has long
/// been full.
pub fn churn() {
    let server = Server::nimlab();
    let commands = [
        "7",
        "host nim",
        "join",
        "exam nim",
        "lesson",
        "play nim second",
        "quit",
        "login x",
        "name n",
        "watch n",
    ];
    let mut levels = Vec::new();
    for _ in 0..30 {
        for _ in 0..100 {
            let mut crowd: Vec<Client> = (0..100).map(|_| Client::connect(server.addr)).collect();
            crowd
                .iter_mut()
                .zip(commands.iter().cycle())
                .for_each(|(client, command)| drop(client.say(command)));
        }
        let mut last = Client::connect(server.addr);
        assert!((0..10_000).any(|_| last.say("who").contains("1 person is online")));
        levels.push((server.resident_bytes() / MB, server.descriptors()));
    }
    let (first, last) = (levels[19], levels[29]);
    println!(
        "after 200,000 connections: {:.1} MB, {} descriptors; after 300,000: {:.1} MB, {}",
        first.0, first.1, last.0, last.1
    );
    assert!(last.0 < first.0 + 1.0 && last.1 <= first.1 + 2, "{levels:?}");
}

/// Honest players beside peers that never read, send an endless line, flood, or reset.
pub fn bad_peers() {
    let mut server = Server::nimlab();
    let mut honest = Driver::terminals(&server, 300);
    let alone = honest.play(Duration::from_secs(2)).reply_times;

    let costliest = format!(
        "solve nim{} {SLOWEST_TAKES}\nexam nim\nlesson\n",
        " 999999999999999999".repeat(26)
    );
    let (done, addr) = (AtomicBool::new(false), server.addr);
    let pester = |bytes: String, reads: bool, resets: bool| {
        while !done.load(Relaxed) {
            let mut socket = Client::connect(addr).into_socket();
            socket.set_nonblocking(true).unwrap();
            for _ in 0..if resets { 2 } else { usize::MAX } {
                let written = socket.write(bytes.as_bytes());
                if done.load(Relaxed)
                    || written.is_err_and(|e| e.kind() != io::ErrorKind::WouldBlock)
                {
                    break;
                }
                if reads {
                    let _ = io::copy(&mut socket, &mut io::sink());
                }
                // Leave the driver most of its core.
                thread::sleep(Duration::from_millis(5));
            }
        }
    };
    let peers = [
        ("help\n".repeat(1000), false, false),
        ("9".repeat(60_000), false, false),
        (costliest, true, false),
        ("games\n".repeat(500), false, true),
    ];
    let (levels, beside) = thread::scope(|scope| {
        for (bytes, reads, resets) in peers {
            scope.spawn(move || pester(bytes, reads, resets));
        }
        let mut play = |seconds| {
            (honest.play(Duration::from_secs(seconds)).reply_times, server.resident_bytes() / MB)
        };
        let ((_, early), (beside, late)) = (play(5), play(30));
        done.store(true, Relaxed);
        ([early, late], beside)
    });
    let [alone, beside] = [alone, beside].map(|times| times.value_at_quantile(0.99) as f64 / 1e3);
    println!(
        "p99 of 300 honest players: {alone:.1} ms alone, {beside:.1} ms beside four bad peers; \
         {:.1} MB after 5 s, {:.1} MB after 35 s",
        levels[0], levels[1]
    );
    assert!(levels[1] < levels[0] + 2.0);
    let rounds = honest.rounds;
    drop(honest);
    assert_eq!((server.stop(), server.logged_moves("classic")), (Some(0), rounds));
}

pub fn sigterm() {
    let mut server = Server::nimlab();
    let mut driver = Driver::terminals(&server, 10_000);
    let (status, time) = thread::scope(|scope| {
        scope.spawn(|| driver.play(Duration::from_secs(20)));
        thread::sleep(Duration::from_secs(2));
        let start = Instant::now();
        (server.stop(), start.elapsed())
    });
    println!(
        "SIGTERM under 10,000 busy players: {} told, {} moves logged, exit in {time:.1?}",
        driver.farewells, driver.rounds
    );
    assert_eq!(
        (status, driver.farewells, server.logged_moves("classic")),
        (Some(0), 10_000, driver.rounds)
    );
    assert!(time < Duration::from_secs(5));
}
