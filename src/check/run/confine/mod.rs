//! Keeps a student's program away from everything but its own files. It needs Linux, and no root.
//!
//! nimlab starts itself as `nimlab confine`. That process gives up its rights, and then becomes the
//! student's program. Landlock decides which files it can open, and a seccomp filter takes away the
//! network and other processes. Resource limits bound each process, and a watchdog bounds their
//! sum.

mod calls;
mod paths;
mod watchdog;

use std::ffi::OsString;
use std::fs;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::Command;

use rlimit::Resource;
use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities};
pub use watchdog::Watchdog;

use super::launch::Confinement;
use super::workspace::Workspace;

const MB: u64 = 1024 * 1024;
/// The most memory for one process, and for all of a program's processes together.
const MAX_MEMORY: u64 = 1024 * MB;
const MAX_FILE_SIZE: u64 = 16 * MB;
const MAX_OPEN_FILES: u64 = 128;
/// The processor time after which a process ends even if nimlab is no longer there to end it.
const MAX_PROCESSOR_SECONDS: u64 = 120;
/// How many threads may be added to those that the system has now. The kernel counts all of a
/// user's threads together. So that one program cannot use up the others' share, this is far more
/// than the watchdog allows.
const MAX_NEW_THREADS: u64 = 2000;

/// Confines a process that does nothing, to see whether this system can.
pub fn try_confinement() -> io::Result<()> {
    let workspace = Workspace::new()?;
    let confinement = Confinement { readable: Vec::new(), writable: workspace.path().into() };
    let trial = confinement.command().output()?;
    if trial.status.success() {
        return Ok(());
    }
    let cause = String::from_utf8_lossy(&trial.stderr);
    Err(io::Error::other(cause.trim_start_matches("nimlab: ").trim_end()))
}

/// Confines this process for good, and replaces it with the command if there is one.
pub fn confine_and_run(confinement: &Confinement, command: &[OsString]) -> io::Result<()> {
    set_limits()?;
    // A shell may have left files open for nimlab, and Landlock checks only what is opened later.
    close_fds::set_fds_cloexec(3, &[]);
    set_parent_process_death_signal(Some(Signal::KILL))?;
    // Orphans then stay below this process, where the watchdog counts them.
    set_child_subreaper(Some(getpid()))?;

    paths::restrict(confinement).map_err(|cause| {
        io::Error::other(format!("this kernel lacks the Landlock of Linux 6.2 or later: {cause}"))
    })?;
    // An autograder runs as root, so root's capabilities must go too.
    let none = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: none, permitted: none, inheritable: none })?;
    calls::restrict().map_err(|cause| {
        io::Error::other(format!("this system has no seccomp filters: {cause}"))
    })?;

    match command {
        [] => Ok(()),
        [program, arguments @ ..] => Err(Command::new(program).args(arguments).exec()),
    }
}

/// Sets the kernel's limits on this process, which its descendants inherit. A limit that is lower
/// already stays.
fn set_limits() -> io::Result<()> {
    // A limit on address space would stop the JVM, which reserves far more than it uses.
    for (resource, limit) in [
        (Resource::DATA, MAX_MEMORY),
        (Resource::FSIZE, MAX_FILE_SIZE),
        (Resource::NOFILE, MAX_OPEN_FILES),
        (Resource::CPU, MAX_PROCESSOR_SECONDS),
        (Resource::NPROC, threads_on_system()? + MAX_NEW_THREADS),
        (Resource::CORE, 0),
    ] {
        let limit = limit.min(resource.get_hard()?);
        resource.set(limit, limit)?;
    }
    Ok(())
}

/// Returns how many threads the whole system has, which is the number after the slash in
/// proc_loadavg(5). For `0.20 0.18 0.12 1/80 11206`, that is 80.
fn threads_on_system() -> io::Result<u64> {
    let load = fs::read_to_string("/proc/loadavg")?;
    let total = load.split([' ', '/']).nth(4).unwrap_or_default();
    total.parse().map_err(io::Error::other)
}
