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
mod server;
mod session;
mod unicode;
mod web;

pub use cli::main;
pub use error::Error;
pub use server::{Config, Server};
