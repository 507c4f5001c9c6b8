//! The benchmark and the soak, on loopback. They need Linux, two cores, `taskset` and `prlimit`.
//!
//! `cargo bench` runs all seven parts, and `cargo bench -- load` one of them.
#![allow(clippy::print_stdout, reason = "this program's job is to print figures")]

mod arena;
mod check;
mod class;
mod client;
mod driver;
mod floor;
mod load;
mod page;
mod relay;
mod scale;
mod server;
mod soak;
mod staff;

use std::process::Command;

fn main() {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    rlimit::increase_nofile_limit(12_000).unwrap();
    match args[..] {
        ["serve-floor", size] => floor::serve(size.parse().unwrap()),
        _ if args.contains(&"--bench") => measure(&args),
        _ => {}
    }
}

fn measure(args: &[&str]) {
    build_release(&["--example", "small_server"]);
    // Cargo built nimlab with the tests' features turned on. Measure what users get.
    build_release(&[]);
    server::pin_driver();
    let parts: [(&str, fn()); 7] = [
        ("load", load::run),
        ("class", class::run),
        ("check", check::run),
        ("relay", relay::run),
        ("scale", scale::run),
        ("soak", soak::run),
        ("storage", soak::run_storage),
    ];
    for (name, run) in parts {
        if args.len() == 1 || args.contains(&name) {
            println!("\n## {name}");
            run();
        }
    }
}

fn build_release(args: &[&str]) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--quiet"]).args(args);
    assert!(cargo.status().unwrap().success());
}
