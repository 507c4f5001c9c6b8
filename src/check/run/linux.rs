//! What only Linux tells about a process, and the processes that have left their group.

use std::fs;
use std::io::PipeWriter;
use std::os::fd::AsRawFd;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process};
use rustix::process::{set_child_subreaper, waitpid};

use super::process::Activity;

impl Activity {
    pub fn of(pid: u32, input: &PipeWriter) -> Option<Self> {
        // The number of `read` differs between processors. Reading our own file shows it.
        let own_call = fs::read_to_string("/proc/thread-self/syscall").ok()?;
        let read = own_call.split(' ').next()?;
        let pipe = fs::read_link(format!("/proc/self/fd/{}", input.as_raw_fd())).ok()?;
        // This comes first, or a read that is about to return would count as waiting.
        let is_pipe_empty = rustix::io::ioctl_fionread(input).ok()? == 0;

        let (mut activity, mut processes) = (Self::default(), vec![pid]);
        while let Some(pid) = processes.pop() {
            activity.processor_time += processor_time(pid).unwrap_or_default();
            processes.extend(children(pid));
            for thread in threads(pid) {
                let call = fs::read_to_string(thread.join("syscall")).unwrap_or_default();
                activity.is_running |= call.starts_with("running");
                if let [number, file, ..] = call.split(" 0x").collect::<Vec<_>>()[..]
                    && number == read
                    && let Ok(file) = u32::from_str_radix(file, 16)
                    && let Ok(file) = fs::read_link(format!("/proc/{pid}/fd/{file}"))
                {
                    activity.is_reading |= is_pipe_empty && file == pipe;
                }
            }
        }
        Some(activity)
    }
}

fn threads(pid: u32) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn children(pid: u32) -> Vec<u32> {
    let lists = threads(pid).flat_map(|thread| fs::read_to_string(thread.join("children")));
    String::from_iter(lists).split_whitespace().flat_map(str::parse).collect()
}

/// `utime` and `stime` in proc_pid_stat(5). The name before them may hold spaces.
fn processor_time(pid: u32) -> Option<Duration> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
    let fields = stat.rsplit_once(") ")?.1.split(' ');
    let ticks: u64 = fields.skip(11).take(2).flat_map(str::parse::<u64>).sum();
    Some(Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()))
}

/// While this lives, a process whose parent has died becomes our child. Dropping it kills every
/// child, so not even one that started a process group of its own stays behind.
pub struct Orphans {
    /// Children that we inherited, such as the `tee` in `nimlab check > >(tee log)`.
    spared: Vec<u32>,
}

impl Orphans {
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
