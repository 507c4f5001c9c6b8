//! Stands in for confinement on the systems that have none.

use std::ffi::OsString;
use std::io;
use std::path::Path;

use super::launch::Confinement;

fn unsupported() -> io::Error {
    io::Error::other("only Linux can confine a program")
}

/// Says why programs cannot be confined here.
pub fn try_confinement() -> io::Result<()> {
    Err(unsupported())
}

/// Runs nothing, and says why.
pub fn confine_and_run(_: &Confinement, _command: &[OsString]) -> io::Result<()> {
    Err(unsupported())
}

/// A stand-in for the watchdog. It has no values, as no confined program starts here.
pub enum Watchdog {}

impl Watchdog {
    /// Watches nothing, and says why.
    pub fn start(_pid: u32, _folder: &Path) -> io::Result<Self> {
        Err(unsupported())
    }

    /// Matches the real watchdog's method. It cannot be called, since no watchdog exists.
    pub fn has_killed(&self) -> bool {
        match *self {}
    }
}
