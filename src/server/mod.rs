//! Listens, admits players, and shuts down.

mod admission;
mod listener;
mod port;

use std::net::IpAddr;
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use crate::driver::Limits;
use crate::error::Error;
use crate::records::DatabaseError;
use crate::session::Defaults;
use crate::web::PublicUrl;
pub use listener::Server;

/// How a [`Server`] behaves.
#[derive(Clone, Debug)]
pub struct Config {
    pub(crate) host: String,
    /// The line port. A port of 0 picks a free one.
    pub(crate) port: u16,
    pub(crate) web_port: WebPort,
    pub(crate) public_url: Option<PublicUrl>,
    /// The address of this machine on its network. Without a public address, students are sent
    /// there.
    pub(crate) room_address: Option<IpAddr>,
    pub(crate) defaults: Defaults,
    pub(crate) max_connections: NonZeroU32,
    pub(crate) max_per_address: Option<NonZeroU32>,
    pub(crate) limits: Limits,
    pub(crate) database: PathBuf,
}

/// Which port the page is served on.
#[derive(Clone, Copy, Debug)]
pub enum WebPort {
    Off,
    /// The port follows from the line port. The server starts even if that port is taken.
    Default,
    /// The port was given, and the server does not start without it.
    Chosen(u16),
}

/// Returns an error that says why the database cannot be used and what to do, for the server and
/// for the commands.
pub fn unusable_database(path: &Path, cause: &DatabaseError) -> Error {
    let remedy = match cause {
        DatabaseError::Missing => {
            " Run nimlab roster first; if you did, go to that folder or give --db."
        }
        DatabaseError::NotOurs => " Give --db another file.",
        DatabaseError::Damaged => " Replace it with a backup: nimlab restore FILE.",
        DatabaseError::NoLocks => " Give its place there with --db.",
        _ => "",
    };
    Error::failure(format!("cannot use {}: {cause}.{remedy}", path.display()))
}
