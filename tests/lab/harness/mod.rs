//! Servers to test, and players to test them with.

mod binary;
mod class;
mod player;

use std::net::SocketAddr;
use std::sync::mpsc;
use std::time::Duration;

use nimlab::{Config, Server};
use tokio_util::sync::{CancellationToken, DropGuard};

pub use binary::{Binary, Ran, nimlab, run, run_in, signal};
pub use class::{CANVAS_EXPORT, any_answer, class_of, codes, enrol, marks, sticks_shown};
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

/// Moves a [`Frozen`] clock on.
pub async fn advance(seconds: u64) {
    tokio::time::advance(Duration::from_secs(seconds)).await;
}

/// Holds the runtime's clock still while it lives, so only `tokio::time::advance` moves it.
pub struct Frozen(#[expect(dead_code, reason = "dropping it ends the wait")] mpsc::Sender<()>);

impl Frozen {
    /// A paused clock jumps ahead whenever all tasks wait, except during a blocking call. This one
    /// gives up in the end, so that [`soon`] still turns a hang into a failure.
    pub fn now() -> Self {
        tokio::time::pause();
        let (sender, receiver) = mpsc::channel();
        tokio::task::spawn_blocking(move || receiver.recv_timeout(Duration::from_secs(90)));
        Self(sender)
    }
}

/// Turns a hang into a failure.
pub async fn soon<T>(work: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(90), work).await.expect("waited in vain")
}

/// Fails a test that lacks what it needs, so that nobody takes it for one that passed. Such a test
/// is marked `ignore`, so a plain `cargo test` leaves it out.
#[track_caller]
pub fn require(what: &str, is_there: bool) {
    assert!(is_there, "this test needs {what}. See Testing in the README");
}

/// Fails the test unless the program is on the `PATH`.
#[track_caller]
pub fn require_program(program: &str) {
    let path = std::env::var_os("PATH").unwrap_or_default();
    require(program, std::env::split_paths(&path).any(|folder| folder.join(program).is_file()));
}

/// Asserts that some line holds the text.
#[track_caller]
pub fn says(lines: &[String], text: &str) {
    assert!(lines.iter().any(|line| line.contains(text)), "no {text:?} in {lines:#?}");
}
