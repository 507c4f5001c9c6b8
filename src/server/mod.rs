//! Listens, admits players, and shuts down.

mod accept;
mod admission;
mod browser;
mod config;
mod handler;
mod listen;
mod listener;

pub use config::{Config, WebPort};
pub use listener::Server;
