//! The web port: through raw HTTP and WebSockets here, and through a real browser in `tests/page`.

mod browser;
mod class;
pub mod client;
mod crowd;
mod guests;
mod http;
mod limits;
mod presence;
mod restarts;
mod sessions;
mod starting;
mod students;
