//! A Nim server for teaching labs.
//!
//! Most people want the `nimlab` program. To run the server inside another one:
//!
//! ```
//! # #[tokio::main(flavor = "current_thread")]
//! # async fn main() -> Result<(), nimlab::Error> {
//! let config = nimlab::Config::from_args(["--port", "0"])?;
//! let server = nimlab::Server::bind(config).await?;
//! assert_ne!(server.local_addr().port(), 0);
//! server.run(async { /* return when it is time to stop */ }).await;
//! # Ok(())
//! # }
//! ```
//!
//! # A tour
//!
//! At heart this is a tokio server with a task for each connection. `examples/small_server.rs` is
//! such a server in one file, so read that first. Here five files do the same job, and they too
//! are written for a reader who knows Rust but not tokio. Suppose that a student has run
//! `nc localhost 4000` and started a game of 7 sticks, and now types `2`.
//!
//! 1. **The listener**, `Server::run` in `server/listener.rs`, has accepted the connection and
//!    spawned a task for it.
//! 2. **The handler**, `Handler::serve_terminal` in the same file, is that task. It wraps the
//!    socket in the transport of `line/transport.rs`, which turns the bytes into the line `2`, and
//!    calls `drive`.
//! 3. **The driver**, `Driver::run` in `driver/mod.rs`, was waiting in `next_input` for that line
//!    or for anything else. It has the line read as a `Command`, and passes it on.
//! 4. **The session**, `Session::step` in `session/mod.rs`, plays the move and the computer's
//!    reply. It returns events, which the transport puts into words and writes to the socket.
//! 5. **The log**, `record` in `log/mod.rs`, gets both moves from the driver, and hands them to
//!    tracing.
//!
//! Everything else hangs off these, and can be skipped. The rules are in `game/`, and the English
//! in `language/`. `check/` judges a student's own program, which never runs on the server.
//! `docs/architecture.md` has the whole map.

mod check;
mod cli;
mod course;
mod driver;
mod error;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzz;
mod game;
mod language;
mod line;
mod lms;
mod lobby;
mod log;
mod message;
mod records;
mod relay;
mod server;
mod session;
mod sync;
mod unicode;
mod web;

pub use cli::main;
pub use error::Error;
pub use server::{Config, Server};
