//! Listens, admits players, and shuts down.

mod admission;
mod config;
mod listener;
mod port;

pub use config::{Config, WebPort};
pub use listener::Server;
