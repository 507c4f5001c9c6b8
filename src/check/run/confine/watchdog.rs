//! Kills a confined program whose processes together use too much.
//!
//! The kernel's own limits hold for each process or each file alone, and root has none on
//! processes.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process_group};

use super::{MAX_MEMORY, MB};
use crate::check::run::linux::{Usage, children};

const INTERVAL: Duration = Duration::from_millis(20);
/// A process counts as one thread or more. A JVM has about 15.
const MAX_THREADS: u64 = 100;
/// The limits on the temporary folder, which holds the copy of the submission too.
const MAX_FOLDER_SIZE: u64 = 256 * MB;
const MAX_FOLDER_ENTRIES: usize = 10_000;

/// A thread that watches one program until this is dropped.
pub struct Watchdog {
    has_killed: Arc<AtomicBool>,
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
            while are_processes_within_limits(pid) && is_folder_within_limits(&folder) {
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

fn are_processes_within_limits(leader: u32) -> bool {
    let mut threads = 0;
    let mut memory = 0;
    let mut waiting = vec![leader];
    while let Some(pid) = waiting.pop() {
        let usage = Usage::of(pid).unwrap_or_default();
        threads += usage.threads;
        memory += usage.memory;
        if threads > MAX_THREADS || memory > MAX_MEMORY {
            return false;
        }
        waiting.extend(children(pid));
    }
    true
}

fn is_folder_within_limits(folder: &Path) -> bool {
    let mut entries = 0;
    let mut size = 0;
    let mut waiting = vec![PathBuf::from(folder)];
    while let Some(folder) = waiting.pop() {
        let listing = match fs::read_dir(folder) {
            Ok(listing) => listing,
            Err(cause) if cause.kind() == ErrorKind::NotFound => continue,
            // A folder that cannot be listed could hide any amount.
            Err(_) => return false,
        };
        for entry in listing.flatten() {
            let Ok(found) = entry.metadata() else { continue };
            entries += 1;
            size += found.len();
            if entries > MAX_FOLDER_ENTRIES || size > MAX_FOLDER_SIZE {
                return false;
            }
            if found.is_dir() {
                waiting.push(entry.path());
            }
        }
    }
    true
}
