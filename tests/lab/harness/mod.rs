//! Servers to test, and players to test them with.

mod binary;
mod class;
mod player;

use std::net::SocketAddr;
use std::time::Duration;

use nimlab::{Config, Server};
use tokio_util::sync::{CancellationToken, DropGuard};

pub use binary::{Binary, Ran, nimlab, run, run_in, signal};
pub use class::{CANVAS_EXPORT, class_of, codes, enrol, marks};
pub use player::Player;

pub const STICKS: &str = "How many sticks to start with?";
pub const TAKE: &str = "How many do you take (1 or 2)?";
pub const AGAIN: &str = "Play again (y/n)?";
pub const WON: &str = "You win / the computer loses!";
pub const LOST: &str = "The computer wins / you lose!";

/// A server inside the test's own runtime, so that the test controls its clock.
pub struct Lab {
    pub addr: SocketAddr,
    _stop: DropGuard,
}

impl Lab {
    pub async fn start() -> Self {
        Self::with(&[]).await
    }

    pub async fn with(options: &[&str]) -> Self {
        let config = Config::from_args(["--port", "0"].iter().chain(options)).unwrap();
        let server = Server::bind(config).await.unwrap();
        let (addr, stop) = (server.local_addr(), CancellationToken::new());
        tokio::spawn(server.run(stop.clone().cancelled_owned()));
        Self { addr, _stop: stop.drop_guard() }
    }

    pub async fn connect(&self) -> Player {
        Player::greeted(self.addr).await
    }

    pub async fn bot(&self) -> Player {
        Player::bot(self.addr).await
    }
}

/// Moves the runtime's clock on. It runs freely otherwise, as real sockets need it to.
pub async fn pass(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// Turns a hang into a failure.
pub async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(90), work).await.expect("waited in vain")
}

/// Whether a program is installed. In CI it must be.
pub fn have(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    needs(program, std::env::split_paths(&path).any(|folder| folder.join(program).is_file()))
}

/// Passes `found` on, and says that a test is skipped without it. In CI nothing may be missing.
pub fn needs(program: &str, found: bool) -> bool {
    assert!(found || std::env::var_os("CI").is_none(), "CI needs {program}");
    if !found {
        // Not eprintln!, which the test runner hides when a test passes.
        let notice = format!("skipping a test: {program} is not installed\n");
        std::io::Write::write_all(&mut std::io::stderr(), notice.as_bytes()).unwrap();
    }
    found
}

/// Asserts that some line holds the text.
#[track_caller]
pub fn says(lines: &[String], text: &str) {
    assert!(lines.iter().any(|line| line.contains(text)), "no {text:?} in {lines:#?}");
}
