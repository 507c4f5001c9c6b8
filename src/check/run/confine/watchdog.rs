//! Kills a confined program whose processes together use too much.
//!
//! The kernel's own limits hold for each process or each file alone, and root has none on
//! processes.

use std::fs;
use std::io::{self, ErrorKind};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::{MAX_MEMORY, MB};
use crate::check::run::linux::{Usage, children};

/// How often the watchdog looks. A program cannot get far past a limit in this time.
const INTERVAL: Duration = Duration::from_millis(20);
/// The most threads in all of a program's processes. Each process has at least one, and a JVM has
/// about 15.
const MAX_THREADS: u64 = 100;
/// The limits on the temporary folder, which holds the copy of the submission too.
const MAX_FILE_BYTES: u64 = 256 * MB;
const MAX_FILES: usize = 10_000;

/// A thread that watches one program until this is dropped.
pub struct Watchdog {
    has_killed: Arc<AtomicBool>,
    /// The channel whose closing ends the thread. Nothing is ever sent.
    _stop: Sender<()>,
}

impl Watchdog {
    /// Watches the leader of a process group, its descendants, and the folder that they write to.
    pub fn start(pid: u32, folder: &Path) -> io::Result<Self> {
        let group = Pid::from_raw(pid.cast_signed()).ok_or(ErrorKind::InvalidInput)?;
        let folder = folder.to_owned();
        let has_killed = Arc::new(AtomicBool::new(false));
        let (stop, stopped) = mpsc::channel();
        let watchdog = Self { has_killed: has_killed.clone(), _stop: stop };
        thread::Builder::new().spawn(move || {
            while is_within_limits(pid, &folder) {
                if stopped.recv_timeout(INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
            has_killed.store(true, Ordering::SeqCst);
            let _ = kill_process_group(group, Signal::KILL);
        })?;
        Ok(watchdog)
    }

    /// Whether the program went over a limit, and was killed for it.
    pub fn has_killed(&self) -> bool {
        self.has_killed.load(Ordering::SeqCst)
    }
}

/// What a program has been found to use so far.
#[derive(Default)]
struct Totals {
    threads: u64,
    memory: u64,
    files: usize,
    file_bytes: u64,
}

impl Totals {
    fn are_within_limits(&self) -> bool {
        self.threads <= MAX_THREADS
            && self.memory <= MAX_MEMORY
            && self.files <= MAX_FILES
            && self.file_bytes <= MAX_FILE_BYTES
    }

    /// Adds a process and its descendants. It stops early when a limit is passed.
    fn add_processes(&mut self, leader: u32) {
        let mut waiting = vec![leader];
        while let Some(pid) = waiting.pop()
            && self.are_within_limits()
        {
            let usage = Usage::read(pid).unwrap_or_default();
            self.threads += usage.threads;
            self.memory += usage.memory;
            self.add_deleted_files(pid);
            waiting.extend(children(pid));
        }
    }

    /// Adds the deleted files that a process has open, which take up room until they are closed.
    fn add_deleted_files(&mut self, pid: u32) {
        let Ok(descriptors) = fs::read_dir(format!("/proc/{pid}/fd")) else { return };
        for descriptor in descriptors.flatten() {
            if let Ok(file) = fs::metadata(descriptor.path())
                && file.nlink() == 0
            {
                self.file_bytes += file.len();
            }
        }
    }

    /// Adds what is in and below a folder. It stops early when a limit is passed.
    fn add_files(&mut self, folder: &Path) {
        let mut waiting = vec![folder.to_owned()];
        while let Some(folder) = waiting.pop()
            && self.are_within_limits()
        {
            let listing = match fs::read_dir(folder) {
                Ok(listing) => listing,
                Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
                // A folder that cannot be listed could hide any amount.
                Err(_) => {
                    self.files = usize::MAX;
                    return;
                }
            };
            for entry in listing.flatten().take(MAX_FILES + 1) {
                let Ok(metadata) = entry.metadata() else { continue };
                self.files += 1;
                self.file_bytes += metadata.len();
                if metadata.is_dir() {
                    waiting.push(entry.path());
                }
            }
        }
    }
}

/// Whether a process, its descendants and their folder together keep to every limit.
fn is_within_limits(leader: u32, folder: &Path) -> bool {
    let mut totals = Totals::default();
    totals.add_processes(leader);
    totals.add_files(folder);
    totals.are_within_limits()
}
