//! nimlab, for terminals and for pages, beside the two baselines. Only ratios from one run mean
//! anything.

use std::time::Duration;

use crate::driver::Driver;
use crate::server::Server;

/// The servers take turns, and each figure is the best of this many rounds.
const ROUNDS: usize = 12;
const WARM_UP: Duration = Duration::from_millis(100);

#[derive(Clone, Copy)]
struct Figures {
    cpu_micros: f64,
    turns_a_second: f64,
    median_millis: f64,
    p99_millis: f64,
    bytes_a_session: f64,
    reply_size: u64,
}

pub fn run() {
    println!("sessions  server  CPU/turn   turns/s     median        p99  memory/session");
    for (sessions, time) in [(300, Duration::from_millis(400)), (10_000, Duration::from_secs(1))] {
        let round = |_| {
            let terminals = |server| measure(server, Driver::terminals, sessions, time);
            let nimlab = terminals(Server::nimlab());
            let browser = measure(Server::nimlab(), Driver::browsers, sessions, time);
            let plain = terminals(Server::plain());
            let floor = terminals(Server::floor(nimlab.reply_size));
            [nimlab, browser, plain, floor]
        };
        let best =
            (0..ROUNDS).map(round).reduce(|a, b| [0, 1, 2, 3].map(|i| a[i].best(b[i]))).unwrap();
        for (name, f) in ["nimlab", "page", "plain", "floor"].into_iter().zip(best) {
            println!(
                "{sessions:8}  {name:6}  {:5.2} us  {:8.0}  {:6.2} ms  {:6.2} ms  {:12.0} B",
                f.cpu_micros, f.turns_a_second, f.median_millis, f.p99_millis, f.bytes_a_session
            );
        }
        let [nimlab, browser, plain, floor] = best;
        println!(
            "          nimlab's CPU is {:.2} of plain and {:.2} of the floor; its p99 is {:.2} \
             of the floor; a page's CPU is {:.2} of a terminal's",
            nimlab.cpu_micros / plain.cpu_micros,
            nimlab.cpu_micros / floor.cpu_micros,
            nimlab.p99_millis / floor.p99_millis,
            browser.cpu_micros / nimlab.cpu_micros,
        );
    }
}

fn measure(
    mut server: Server,
    connect: fn(&Server, usize) -> Driver,
    sessions: usize,
    time: Duration,
) -> Figures {
    let empty = server.resident_bytes();
    let mut driver = connect(&server, sessions);
    driver.play(WARM_UP);
    let cpu = server.cpu();
    let run = driver.play(time);
    let (cpu, turns) = (server.cpu() - cpu, run.reply_times.len());
    let figures = Figures {
        cpu_micros: cpu.as_secs_f64() * 1e6 / turns as f64,
        turns_a_second: turns as f64 / run.elapsed.as_secs_f64(),
        median_millis: run.reply_times.value_at_quantile(0.5) as f64 / 1e3,
        p99_millis: run.reply_times.value_at_quantile(0.99) as f64 / 1e3,
        bytes_a_session: (server.resident_bytes() - empty) / sessions as f64,
        reply_size: run.reply_bytes / turns,
    };
    let rounds = driver.rounds;
    drop(driver);
    server.stop();
    assert_eq!(server.logged_moves("classic"), rounds, "every move must be logged");
    figures
}

impl Figures {
    fn best(self, other: Self) -> Self {
        Self {
            cpu_micros: self.cpu_micros.min(other.cpu_micros),
            turns_a_second: self.turns_a_second.max(other.turns_a_second),
            median_millis: self.median_millis.min(other.median_millis),
            p99_millis: self.p99_millis.min(other.p99_millis),
            bytes_a_session: self.bytes_a_session.min(other.bytes_a_session),
            ..self
        }
    }
}
