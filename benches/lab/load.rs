//! nimlab, for terminals and for pages, beside the two baselines. Only ratios from one run mean anything.

use std::time::Duration;

use crate::driver::Driver;
use crate::server::Server;

/// The servers take turns, and each figure is the median of this many rounds. A ratio is taken
/// within each round, since a shared host can change its speed from one round to the next.
const ROUNDS: usize = 15;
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

type Figure = fn(Figures) -> f64;

pub fn run() {
    println!("sessions  server  CPU/turn   turns/s     median        p99  memory/session");
    for (sessions, time) in [(300, Duration::from_millis(400)), (10_000, Duration::from_secs(1))] {
        let round = |_| {
            let terminals = |server| measure(server, Driver::terminals, sessions, time);
            let nimlab = terminals(Server::nimlab());
            let browser = measure(Server::nimlab(), Driver::browsers, sessions, time);
            let plain = terminals(Server::baseline(&["serve-plain"]));
            let floor =
                terminals(Server::baseline(&["serve-floor", &nimlab.reply_size.to_string()]));
            [nimlab, browser, plain, floor]
        };
        let rounds = Vec::from_iter((0..ROUNDS).map(round));
        for (server, name) in ["nimlab", "page", "plain", "floor"].into_iter().enumerate() {
            let of = |figure: Figure| median(rounds.iter().map(|round| figure(round[server])));
            println!(
                "{sessions:8}  {name:6}  {:5.2} us  {:8.0}  {:6.2} ms  {:6.2} ms  {:12.0} B",
                of(|it| it.cpu_micros),
                of(|it| it.turns_a_second),
                of(|it| it.median_millis),
                of(|it| it.p99_millis),
                of(|it| it.bytes_a_session),
            );
        }
        let [nimlab, page, plain, floor] = [0, 1, 2, 3];
        let ratio = |one: usize, other: usize, figure: Figure| {
            median(rounds.iter().map(|round| figure(round[one]) / figure(round[other])))
        };
        println!(
            "          nimlab's CPU is {:.2} of plain and {:.2} of the floor; its p99 is {:.2} \
             of the floor; a page's CPU is {:.2} of a terminal's",
            ratio(nimlab, plain, |it| it.cpu_micros),
            ratio(nimlab, floor, |it| it.cpu_micros),
            ratio(nimlab, floor, |it| it.p99_millis),
            ratio(page, nimlab, |it| it.cpu_micros),
        );
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values = Vec::from_iter(values);
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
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
