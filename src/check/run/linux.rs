//! What only Linux tells about a process, and the processes that have left their group.

use std::fs::{self, File};
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process};
use rustix::process::{set_child_subreaper, waitpid};

use super::process::Activity;

// The numbers that proc_pid_stat(5) gives to the fields that we read.
const STAT_FIRST_AFTER_NAME: usize = 3;
const STAT_USER_TICKS: usize = 14;
const STAT_SYSTEM_TICKS: usize = 15;
const STAT_THREADS: usize = 20;
const STAT_RESIDENT_PAGES: usize = 24;

impl Activity {
    /// Looks at every thread of a process and of its descendants. `input` is their standard input.
    pub fn read(pid: u32, input: &File) -> Option<Self> {
        let input_name = fs::read_link(format!("/proc/self/fd/{}", input.as_raw_fd())).ok()?;
        // This comes first, or a read that is about to return would count as waiting.
        let mut unread = [PollFd::new(input, PollFlags::IN)];
        let is_all_read = poll(&mut unread, Some(&Timespec::default())).ok()? == 0;

        let mut activity = Self::default();
        let mut processes = vec![pid];
        while let Some(pid) = processes.pop() {
            activity.processor_time += Usage::read(pid).unwrap_or_default().processor_time;
            processes.extend(children(pid));
            for thread in threads(pid) {
                let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
                if call.starts_with("running") {
                    activity.is_running = true;
                }
                if is_all_read && file_being_read(pid, &call).as_ref() == Some(&input_name) {
                    activity.is_reading = true;
                }
            }
        }
        Some(activity)
    }
}

/// Returns the file that a thread waits for, given its line from proc_pid_syscall(5).
fn file_being_read(pid: u32, call: &str) -> Option<PathBuf> {
    // The line has the number of the system call, and then its arguments in hex. On x86-64,
    // `0 0x3 0x7ffd10 ...` is a `read` of descriptor 3.
    let mut fields = call.split(" 0x");
    if fields.next()?.parse() != Ok(libc::SYS_read) {
        return None;
    }
    let descriptor = u32::from_str_radix(fields.next()?, 16).ok()?;
    fs::read_link(format!("/proc/{pid}/fd/{descriptor}")).ok()
}

/// Lists the folder in `/proc` of each thread of a process. A process that has gone has none.
fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// Lists the ids of a process's children.
pub fn children(pid: u32) -> Vec<u32> {
    let lists: String =
        threads(pid).flat_map(|thread| fs::read_to_string(thread.join("children"))).collect();
    lists.split_whitespace().flat_map(str::parse).collect()
}

/// What one process uses.
#[derive(Default)]
pub struct Usage {
    pub processor_time: Duration,
    pub threads: u64,
    /// The bytes that the process has in memory.
    pub memory: u64,
}

impl Usage {
    /// Reads what a process uses from proc_pid_stat(5). Returns `None` if the process has gone.
    pub fn read(pid: u32) -> Option<Self> {
        // The second field is a name, which may hold any byte.
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let (_, after_name) = stat.rsplit_once(") ")?;
        let fields: Vec<&str> = after_name.split(' ').collect();

        let ticks = stat_field(&fields, STAT_USER_TICKS)? + stat_field(&fields, STAT_SYSTEM_TICKS)?;
        Some(Self {
            processor_time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: stat_field(&fields, STAT_THREADS)?,
            memory: stat_field(&fields, STAT_RESIDENT_PAGES)? * page_size() as u64,
        })
    }
}

/// Returns the field with that number in proc_pid_stat(5), given the fields that follow the name.
fn stat_field(fields_after_name: &[&str], number: usize) -> Option<u64> {
    fields_after_name.get(number - STAT_FIRST_AFTER_NAME)?.parse().ok()
}

/// A guard that makes each descendant whose parent has died our own child. Dropping it kills every
/// child, so not even one that started a process group of its own stays behind.
pub struct Orphans {
    /// Children that we inherited, such as the `tee` in `nimlab check > >(tee log)`.
    spared: Vec<u32>,
}

impl Orphans {
    /// Makes this process the parent of all orphans among its descendants.
    pub fn adopt() -> Self {
        let _ = set_child_subreaper(Some(getpid()));
        Self { spared: children(std::process::id()) }
    }

    /// Returns one of our children that is not spared, if any is left.
    fn next_orphan(&self) -> Option<Pid> {
        let pid =
            children(std::process::id()).into_iter().find(|pid| !self.spared.contains(pid))?;
        Pid::from_raw(pid.cast_signed())
    }
}

impl Drop for Orphans {
    fn drop(&mut self) {
        // Each death may hand us more children.
        while let Some(orphan) = self.next_orphan()
            && kill_process(orphan, Signal::KILL).is_ok()
        {
            let _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}
