//! What the live views, an upload and the arena cost, and how long a first visit takes.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use crate::arena::Bots;
use crate::client::{Client, dial};
use crate::driver::Driver;
use crate::page::{Page, after};
use crate::server::{KEY, Server};
use crate::staff::{Instructor, MENUS, enrol, roster};

const ROUNDS: usize = 9;
/// The teachers ask once in this time, and the projectors twice.
const SECOND: Duration = Duration::from_secs(1);

pub fn run() {
    viewers();
    unchanged_roster();
    upload();
    let rounds = Vec::from_iter((0..ROUNDS).map(|_| [100, 1000].map(arena_game)));
    print_ratio("CPU for an arena game of 100 bots, and of 1,000", "µs", &rounds);
    first_visit();
}

fn print_ratio(what: &str, unit: &str, rounds: &[[f64; 2]]) {
    let [one, other] = [0, 1].map(|at| median(rounds.iter().map(|round| round[at])));
    let ratio = median(rounds.iter().map(|[one, other]| other / one));
    println!("{what}: {one:.1} and {other:.1} {unit}; ratio {ratio:.2}");
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn arena_game(count: usize) -> f64 {
    let server = Server::nimlab();
    let mut bots = Bots::start(&server, count);
    bots.play(SECOND / 2);
    let (cpu, ends) = (server.cpu(), bots.ends);
    bots.play(SECOND * 2);
    (server.cpu() - cpu).as_micros() as f64 / ((bots.ends - ends) / 2) as f64
}

/// There is a roster of 1,000, and an arena with 200 names in it.
fn viewers() {
    let server = Server::nimlab();
    enrol(server.folder.path(), 1000);
    let mut entrants: Vec<Client> = (0..200).map(|_| Client::bot(server.addr)).collect();
    entrants.iter_mut().for_each(|bot| drop(bot.say("arena")));
    let mut players = Driver::terminals(&server, 1000);
    let mut cpu_per_turn = || {
        let cpu = server.cpu();
        let turns = players.play(SECOND * 2).reply_times.len();
        (server.cpu() - cpu).as_micros() as f64 / turns as f64
    };
    let round = |_| {
        let watched = with_viewers(&server, &mut cpu_per_turn);
        // The roster is read for a moment after the last teacher has gone.
        cpu_per_turn();
        [cpu_per_turn(), watched]
    };
    let what = "CPU for a turn of 1,000 players, alone and with 5 teachers and 50 projectors";
    print_ratio(what, "µs", &Vec::from_iter((0..ROUNDS).map(round)));
    let share = with_viewers(&server, || {
        let cpu = server.cpu();
        thread::sleep(SECOND * 5);
        (server.cpu() - cpu).div_duration_f64(SECOND * 5)
    });
    println!("those viewers alone use {:.1}% of a core", share * 100.0);
}

fn with_viewers<T>(server: &Server, work: impl FnOnce() -> T) -> T {
    let mut teachers: Vec<Page> =
        (0..5).map(|_| Page::open(server.web, &[&format!("teacher {KEY}")])).collect();
    let mut projectors: Vec<_> = (0..50).map(|_| BufReader::new(dial(server.web))).collect();
    let is_done = AtomicBool::new(false);
    // Real pages are not in step, so these are spread over the second.
    let look = || {
        let start = Instant::now();
        for tenth in (0..).take_while(|_| !is_done.load(Relaxed)) {
            thread::sleep((start + SECOND * tenth / 10).saturating_duration_since(Instant::now()));
            projectors.iter_mut().skip(tenth as usize % 5).step_by(5).for_each(ask_for_arena);
            projectors.iter_mut().skip(tenth as usize % 5).step_by(5).for_each(read_arena);
            if tenth % 2 == 0 {
                assert!(teachers[tenth as usize / 2 % 5].ask(r#""class""#).contains("time"));
            }
        }
    };
    let result = thread::scope(|scope| {
        scope.spawn(look);
        let result = work();
        is_done.store(true, Relaxed);
        result
    });
    teachers.iter_mut().for_each(|teacher| drop(teacher.ask(r#"{"line":{"text":"quit"}}"#)));
    result
}

fn ask_for_arena(projector: &mut BufReader<impl Write>) {
    projector.get_mut().write_all(b"GET /arena.json HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
}

fn read_arena(projector: &mut BufReader<impl Read>) {
    let body = projector.lines().map(Result::unwrap).find(|line| line.starts_with('{'));
    assert!(body.unwrap().contains(r#""players":200"#));
}

fn unchanged_roster() {
    let server = Server::nimlab();
    enrol(server.folder.path(), 10_000);
    let mut teacher = Instructor::new(&server);
    let mut poll_class = || {
        thread::sleep(SECOND);
        teacher.page.ask(r#""class""#).len()
    };
    let first: usize = (0..3).map(|_| poll_class()).sum();
    let cpu = server.cpu();
    let class = (0..10).map(|_| poll_class()).max().unwrap();
    let share = (server.cpu() - cpu).div_duration_f64(SECOND * 10);
    let grid = teacher.call("marks", "null");
    let course =
        teacher.call("marks", &format!("\"{}\"", after(&grid, r#""version":""#, '"'))).len();
    println!(
        "an unchanged roster of 10,000: the Class tab gets {first} bytes at first, then {class} a \
         second, for {:.1}% of a core; the Course tab gets {course} for each poll",
        share * 100.0
    );
    assert!(first > 10_000 * 20);
}

/// The upload shares the server's one core with the players.
fn upload() {
    let body = MENUS.to_owned() + &roster(10_000);
    let round = |_| {
        let server = Server::nimlab();
        let (teacher, mut players) = (Instructor::new(&server), Driver::terminals(&server, 300));
        players.play(SECOND / 2);
        let usual = players.play(SECOND * 2).reply_times;
        let during = thread::scope(|scope| {
            let upload = scope.spawn(|| {
                for (route, body) in [("preview", &*body), ("enrol", &body), ("marks", "null")] {
                    assert!(teacher.call(route, body).contains("s9999"));
                }
            });
            players.play_until(|_| upload.is_finished())
        });
        [usual, during.reply_times].map(|times| times.value_at_quantile(0.99) as f64 / 1e3)
    };
    let what = "p99 of 300 players, as a rule and while a roster of 10,000 is enrolled";
    print_ratio(what, "ms", &Vec::from_iter((0..ROUNDS).map(round)));
}

fn first_visit() {
    let server = Server::nimlab();
    let mut node = Command::new("node");
    let visit = node.arg("benches/first-visit.js").arg(format!("http://{}/", server.web)).status();
    assert!(visit.is_ok_and(|status| status.success()), "this needs Node, Chromium and npm ci");
}
