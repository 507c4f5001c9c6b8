//! Runs a session over any transport, and does all its waiting: for input, clocks and storage.

mod clock;
mod rate_limit;
mod run;
mod services;
mod shutdown;
#[cfg(test)]
mod tests;
mod transport;

pub use clock::{Clock, FOREVER};
pub use run::drive;
pub use services::{Limits, Services};
pub use shutdown::Shutdown;
pub use transport::{Incoming, Transport};
