//! What it costs to check students' programs through the server.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::process::Command;
use std::sync::mpsc;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::client::{Client, dial};
use crate::driver::Driver;
use crate::server::{MB, Server};
use crate::staff::enrol;

#[path = "../../tests/lab/check/relay/stand_in.rs"]
mod stand_in;

const ROUND_TRIP: Duration = Duration::from_millis(50);
const STUDENTS: u32 = 300;
/// How long the players are timed alone, before the checks and again after them.
const USUAL_TIME: Duration = Duration::from_secs(10);
const ROUNDS: usize = 3;

pub fn run() {
    far_away();
    whole_class();
}

/// Times `java Check.java` with a right program, on a slow link.
fn far_away() {
    let server = Server::nimlab();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Check.java"), download(server.web, "/Check.java")).unwrap();
    let program = include_str!("../../tests/data/programs/Sticks.java");
    fs::write(folder.path().join("Nim.java"), program).unwrap();
    let port = slow_link(server.addr).to_string();
    let mut slowest = Duration::ZERO;
    for _ in 0..ROUNDS {
        let start = Instant::now();
        let mut java = Command::new("taskset");
        java.args(["-c", "0,1", "java", "Check.java", "127.0.0.1", &port]).current_dir(&folder);
        assert!(java.output().unwrap().stdout.ends_with(b"\n9 passed.\n"));
        slowest = slowest.max(start.elapsed());
    }
    println!("java Check.java takes at most {slowest:.1?}, with a round trip of {ROUND_TRIP:?}");
}

/// Has a class check at once, while as many others play.
fn whole_class() {
    let mut ratios = Vec::new();
    let mut longest = Duration::ZERO;
    let mut most_memory: f64 = 0.0;
    for _ in 0..ROUNDS {
        let server = Server::nimlab();
        let codes = enrol(server.folder.path(), STUDENTS);
        let mut players = Driver::terminals(&server, STUDENTS as usize);
        players.play(Duration::from_millis(500));
        let mut usual = players.play(USUAL_TIME).reply_times;
        let during = thread::scope(|scope| {
            let mut checks = Vec::new();
            for (number, code) in codes.iter().enumerate() {
                checks.push(scope.spawn(move || check(server.addr, code, number % 3 == 0)));
            }
            players.play_until(|_| checks.iter().all(|check| check.is_finished()))
        });
        usual += players.play(USUAL_TIME).reply_times;
        let [usual_p99, p99] = [&usual, &during.reply_times].map(|it| it.value_at_quantile(0.99));
        ratios.push(p99 as f64 / usual_p99 as f64);
        longest = longest.max(during.elapsed);
        most_memory = most_memory.max(server.peak_bytes());
    }
    ratios.sort_by(f64::total_cmp);
    println!(
        "{STUDENTS} checks at once take at most {longest:.1?} and {:.1} MB; the p99 of as many \
         players, against their usual: {ratios:.2?}",
        most_memory / MB
    );
}

/// Logs in, and has a stand-in for a program checked. Its result must be right, and be saved.
fn check(server: SocketAddr, code: &str, has_fault: bool) {
    let mut client = Client::bot(server);
    client.say(&format!("login {code}"));
    client.send("relay 1");
    let socket = client.into_socket();
    let mut stand_in = stand_in::StandIn { has_fault, ..Default::default() };
    let mut told = String::new();
    for line in BufReader::new(&socket).lines().map(Result::unwrap) {
        match stand_in.answer(&line) {
            Some(answer) => (&socket).write_all(format!("{answer}\n").as_bytes()).unwrap(),
            None => told += &line,
        }
    }
    let verdict = if has_fault { "8 passed, 1 failed." } else { "9 passed." };
    assert!(told.contains(verdict) && told.contains("Saved for"), "{told}");
}

fn download(web: SocketAddr, path: &str) -> String {
    let mut socket = dial(web);
    write!(socket, "GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n").unwrap();
    io::read_to_string(socket).unwrap().split_once("\r\n\r\n").unwrap().1.into()
}

/// Returns the port of a proxy that delays all bytes by half a round trip.
fn slow_link(server: SocketAddr) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    thread::spawn(move || {
        for near in listener.incoming().map(Result::unwrap) {
            let far = dial(server);
            near.set_nodelay(true).unwrap();
            delay(near.try_clone().unwrap(), far.try_clone().unwrap());
            delay(far, near);
        }
    });
    port
}

fn delay(mut from: TcpStream, mut to: TcpStream) {
    let (sender, under_way) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut chunk) {
            let _ = sender.send((Instant::now() + ROUND_TRIP / 2, chunk[..length].to_vec()));
        }
    });
    thread::spawn(move || {
        for (due, bytes) in under_way {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            let _ = to.write_all(&bytes);
        }
        let _ = to.shutdown(Shutdown::Write);
    });
}
