//! Whether cost grows faster than the work, and what the costliest commands take.

use std::time::{Duration, Instant};

use crate::client::Client;
use crate::server::Server;
use crate::staff::enrol;

/// The take list whose nimbers need longest to repeat.
pub const SLOWEST_TAKES: &str = "take 1,4,5,6,10,11,13,14,15,19,20,21,22,24,25";

pub fn run() {
    type Scenario = fn(&Server, u32) -> Duration;
    let scenarios: [(&str, [u32; 2], Scenario); 7] = [
        ("CPU to show one watcher one move, by watchers", [100, 1000], watching),
        ("CPU for an exam answer, by exams at once", [30, 300], exams),
        ("CPU for a turn, by sticks", [1000, 10_000], |server, sticks| long_game(server, sticks).0),
        ("time for the review, by sticks", [1000, 10_000], |server, sticks| {
            long_game(server, sticks).1
        }),
        ("time for who and join, by open tables", [50, 5000], tables),
        ("time to import a roster, by students", [1000, 10_000], |server, students| {
            timed(|| assert_eq!(enrol(server.folder.path(), students).len(), students as usize))
        }),
        ("time until all are logged in, by students at once", [30, 300], logins),
    ];
    for (what, sizes, scenario) in scenarios {
        let [small, large] =
            sizes.map(|size| (0..5).map(|_| scenario(&Server::nimlab(), size)).min().unwrap());
        println!("{what:52}{:6}: {small:9.1?}{:8}: {large:9.1?}", sizes[0], sizes[1]);
    }

    let heaps: String = (0..26).map(|heap| format!(" {}", 10_u64.pow(18) - 7919 * heap)).collect();
    let positions = [
        (
            "26 heaps near 10^18, the slowest take list",
            format!("nim{heaps} {SLOWEST_TAKES} misere"),
        ),
        ("26 heaps near 10^18", format!("nim{heaps}")),
        ("fibonacci near 10^18, times 10", "fibonacci 999999999999999999 times 10".into()),
        ("the largest prime", "primes 999999937".into()),
        ("xor of 26 numbers near 10^18", format!("xor{heaps}")),
    ];
    let server = Server::nimlab();
    let mut student = Client::connect(server.addr);
    for (what, position) in positions {
        let solve = |_| {
            timed(|| assert!(student.say(&format!("solve {position}")).contains("winning move")))
        };
        let mut times: Vec<Duration> = (0..101).map(solve).collect();
        times.sort();
        println!("time to solve {what:44} median {:9.1?}, worst {:9.1?}", times[50], times[100]);
    }
}

pub fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

fn cpu(server: &Server, work: impl FnOnce()) -> Duration {
    let before = server.cpu();
    work();
    server.cpu() - before
}

fn bots(server: &Server, count: u32) -> Vec<Client> {
    (0..count).map(|_| Client::bot(server.addr)).collect()
}

fn watching(server: &Server, watchers: u32) -> Duration {
    let mut all = bots(server, 2 + watchers);
    all[0].say("host classic 1000");
    all[1].say("join");
    all[0].reply();
    all[2..].iter_mut().for_each(|watcher| drop(watcher.say("watch player-1")));
    let play = || {
        for round in 0..100 {
            all[round % 2].send("1");
            all.iter_mut().for_each(|viewer| assert!(viewer.reply().starts_with("moved")));
        }
    };
    cpu(server, play) / (100 * (2 + watchers))
}

fn exams(server: &Server, count: u32) -> Duration {
    let (mut students, mut answers) = (bots(server, count), 0);
    let sit = || {
        students.iter_mut().for_each(|student| student.send("exam nim"));
        while !students.is_empty() {
            students.retain_mut(|student| {
                let reply = student.reply();
                let Some((_, heaps)) = reply.trim_end().split_once("turn ") else {
                    assert!(reply.starts_with("exam pass"));
                    return false;
                };
                let heaps: Vec<u32> = heaps.split(',').map(|heap| heap.parse().unwrap()).collect();
                let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
                let heap = heaps.iter().position(|&heap| heap > 0 && heap ^ sum <= heap).unwrap();
                student.send(&format!(
                    "take {} from {}",
                    (heaps[heap] - (heaps[heap] ^ sum)).max(1),
                    heap + 1
                ));
                answers += 1;
                true
            });
        }
    };
    cpu(server, sit) / answers
}

fn long_game(server: &Server, sticks: u32) -> (Duration, Duration) {
    let (mut student, mut turns) = (Client::connect(server.addr), 1);
    student.say(&sticks.to_string());
    let play = || {
        while !student.say("1").contains("Play again") {
            turns += 1;
        }
    };
    (cpu(server, play) / turns, timed(|| assert!(student.say("review").contains("In round"))))
}

fn tables(server: &Server, open: u32) -> Duration {
    let (mut hosts, mut guests) = (bots(server, open), bots(server, 25));
    hosts.iter_mut().for_each(|host| drop(host.say("host")));
    let sit_down = |guest: &mut Client| {
        assert!(guest.say("who").contains("Open") && guest.say("join").starts_with("game"))
    };
    timed(|| guests.iter_mut().for_each(sit_down)) / 25
}

fn logins(server: &Server, count: u32) -> Duration {
    let (mut students, codes) = (bots(server, count), enrol(server.folder.path(), count));
    timed(|| {
        students
            .iter_mut()
            .zip(codes)
            .for_each(|(student, code)| student.send(&format!("login {code}")));
        students.iter_mut().for_each(|student| assert!(student.reply().contains("logged in as")));
    })
}
