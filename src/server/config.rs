//! The server's settings.

use std::num::NonZeroU32;
use std::path::PathBuf;

use crate::driver::Limits;
use crate::session::Defaults;

/// How a [`Server`](super::Server) behaves.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) host: String,
    pub(crate) port: u16,
    pub(crate) defaults: Defaults,
    pub(crate) max_connections: NonZeroU32,
    pub(crate) max_per_address: Option<NonZeroU32>,
    pub(crate) limits: Limits,
    pub(crate) database: PathBuf,
}
