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

impl Activity {
    /// Looks at every thread of a process and of its descendants. `input` is their standard input.
    pub fn of(pid: u32, input: &File) -> Option<Self> {
        let input_name = fs::read_link(format!("/proc/self/fd/{}", input.as_raw_fd())).ok()?;
        // This comes first, or a read that is about to return would count as waiting.
        let mut unread = [PollFd::new(input, PollFlags::IN)];
        let is_all_read = poll(&mut unread, Some(&Timespec::default())).ok()? == 0;

        let mut activity = Self::default();
        let mut processes = vec![pid];
        while let Some(pid) = processes.pop() {
            activity.processor_time += Usage::of(pid).unwrap_or_default().processor_time;
            processes.extend(children(pid));
            for thread in threads(pid) {
                let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
                activity.is_running |= call.starts_with("running");
                activity.is_reading |=
                    is_all_read && file_being_read(pid, &call).as_ref() == Some(&input_name);
            }
        }
        Some(activity)
    }
}

/// Returns the file that a thread waits for, given its line from proc_pid_syscall(5).
fn file_being_read(pid: u32, call: &str) -> Option<PathBuf> {
    let mut fields = call.split(" 0x");
    if fields.next()?.parse() != Ok(libc::SYS_read) {
        return None;
    }
    let descriptor = u32::from_str_radix(fields.next()?, 16).ok()?;
    fs::read_link(format!("/proc/{pid}/fd/{descriptor}")).ok()
}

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
    /// The bytes that it has in memory.
    pub memory: u64,
}

impl Usage {
    /// Reads proc_pid_stat(5), whose numbers for the fields are used here.
    pub fn of(pid: u32) -> Option<Self> {
        // The second field is a name, which may hold any byte.
        let stat = fs::read(format!("/proc/{pid}/stat")).ok()?;
        let stat = String::from_utf8_lossy(&stat);
        let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)?;
        Some(Self {
            processor_time: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: field(20)?,
            memory: field(24)? * page_size() as u64,
        })
    }
}

/// While this lives, a process whose parent has died becomes our child. Dropping it kills every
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
}

impl Drop for Orphans {
    fn drop(&mut self) {
        // Each death may hand us more children.
        while let Some(orphan) =
            children(std::process::id()).into_iter().find(|pid| !self.spared.contains(pid))
            && let Some(orphan) = Pid::from_raw(orphan.cast_signed())
            && kill_process(orphan, Signal::KILL).is_ok()
        {
            let _ = waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}
