//! The system calls that a confined program can make.
//!
//! Landlock guards the contents of files. It does not guard their modes and times, nor UDP and Unix
//! sockets, and before Linux 6.12 it does not guard signals. So only the calls below are allowed.
//! All others fail as if the kernel lacked them, which makes a C library try an older call.

use std::collections::BTreeMap;
use std::env::consts::ARCH;

use libc::*;
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule,
};

/// Calls that reach only the process itself, its children, its open files, or paths that Landlock
/// guards. `setsid` and `setpgid` are not here, so every descendant dies with the process group.
#[rustfmt::skip]
const ALLOWED: &[c_long] = &[
    // Files
    SYS_chdir, SYS_close, SYS_close_range, SYS_copy_file_range, SYS_dup, SYS_dup3, SYS_faccessat,
    SYS_fchdir, SYS_fdatasync, SYS_fstat, SYS_fstatfs, SYS_fsync, SYS_ftruncate, SYS_getcwd,
    SYS_getdents64, SYS_lseek, SYS_mkdirat, SYS_newfstatat, SYS_openat, SYS_pipe2, SYS_pread64,
    SYS_pwrite64, SYS_read, SYS_readlinkat, SYS_readv, SYS_renameat2, SYS_statfs, SYS_statx,
    SYS_symlinkat, SYS_umask, SYS_unlinkat, SYS_write, SYS_writev,
    // Waiting, and the two ends of a `socketpair`
    SYS_epoll_create1, SYS_epoll_ctl, SYS_epoll_pwait, SYS_eventfd2, SYS_futex, SYS_getsockname,
    SYS_getsockopt, SYS_ppoll, SYS_pselect6, SYS_recvfrom, SYS_sendto, SYS_shutdown,
    // Memory
    SYS_brk, SYS_madvise, SYS_membarrier, SYS_mincore, SYS_mmap, SYS_mprotect, SYS_mremap,
    SYS_msync, SYS_munmap,
    // Processes and threads
    SYS_execve, SYS_exit, SYS_exit_group, SYS_getegid, SYS_geteuid, SYS_getgid, SYS_getgroups,
    SYS_getpgid, SYS_getpid, SYS_getppid, SYS_getpriority, SYS_getresgid, SYS_getresuid,
    SYS_getrusage, SYS_gettid, SYS_getuid, SYS_rseq, SYS_sched_getaffinity, SYS_sched_getparam,
    SYS_sched_getscheduler, SYS_sched_yield, SYS_set_robust_list, SYS_set_tid_address, SYS_wait4,
    SYS_waitid,
    // Handling signals
    SYS_restart_syscall, SYS_rt_sigaction, SYS_rt_sigpending, SYS_rt_sigprocmask, SYS_rt_sigreturn,
    SYS_rt_sigsuspend, SYS_rt_sigtimedwait, SYS_sigaltstack,
    // Time, chance and facts about the system
    SYS_clock_getres, SYS_clock_gettime, SYS_clock_nanosleep, SYS_getcpu, SYS_getitimer,
    SYS_getrandom, SYS_gettimeofday, SYS_nanosleep, SYS_setitimer, SYS_sysinfo, SYS_timer_create,
    SYS_timer_delete, SYS_timer_settime, SYS_timerfd_create, SYS_timerfd_settime, SYS_times,
    SYS_uname,
];

/// Older forms of the same calls, which newer processors never had.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const OLDER_FORMS: &[c_long] = &[
    SYS_access, SYS_alarm, SYS_arch_prctl, SYS_creat, SYS_dup2, SYS_epoll_create, SYS_epoll_wait,
    SYS_fork, SYS_getdents, SYS_getpgrp, SYS_getrlimit, SYS_lstat, SYS_mkdir, SYS_open, SYS_pause,
    SYS_pipe, SYS_poll, SYS_readlink, SYS_rename, SYS_renameat, SYS_rmdir, SYS_select,
    SYS_sendfile, SYS_stat, SYS_symlink, SYS_time, SYS_unlink, SYS_vfork,
];
#[cfg(not(target_arch = "x86_64"))]
const OLDER_FORMS: &[c_long] = &[];

/// The flags of `clone` with which a child would get a namespace of its own, or leave the
/// watchdog's sight.
const FORBIDDEN_CLONES: c_int = CLONE_NEWCGROUP
    | CLONE_NEWIPC
    | CLONE_NEWNET
    | CLONE_NEWNS
    | CLONE_NEWPID
    | CLONE_NEWUSER
    | CLONE_NEWUTS
    | CLONE_PARENT;
/// What may be done to an open file. `F_SETOWN` is not here, as it can signal any process.
const FILE_COMMANDS: [c_int; 9] =
    [F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW];
/// What may be asked of a pipe or of the program's own terminal.
#[rustfmt::skip]
const DEVICE_REQUESTS: [Ioctl; 14] = [
    FIOCLEX, FIONBIO, FIONCLEX, FIONREAD, TCGETS, TCGETS2, TCSETS, TCSETS2, TCSETSF, TCSETSF2,
    TCSETSW, TCSETSW2, TIOCGPGRP, TIOCGWINSZ,
];

/// Limits this process and all its descendants to the allowed calls.
pub fn restrict() -> Result<(), seccompiler::Error> {
    // A call with no rules is allowed with any arguments.
    let mut calls: BTreeMap<_, _> =
        ALLOWED.iter().chain(OLDER_FORMS).map(|&call| (call, Vec::new())).collect();

    // These calls are allowed only with certain arguments.
    let own_id = std::process::id();
    calls.extend([
        (SYS_kill, argument_in(0, &[own_id])?),
        (SYS_tgkill, argument_in(0, &[own_id])?),
        // To `prlimit64`, the id 0 means the calling process.
        (SYS_prlimit64, argument_in(0, &[0])?),
        (SYS_prctl, argument_in(0, &[PR_GET_NAME, PR_SET_NAME].map(|option| option as u32))?),
        (SYS_fcntl, argument_in(1, &FILE_COMMANDS.map(|command| command as u32))?),
        (SYS_ioctl, argument_in(1, &DEVICE_REQUESTS.map(|request| request as u32))?),
        (SYS_clone, masked_argument(0, FORBIDDEN_CLONES, 0)?),
        // The JVM needs a pair. Unlike one for datagrams, a stream cannot send to an address.
        (SYS_socketpair, masked_argument(1, !(SOCK_CLOEXEC | SOCK_NONBLOCK), SOCK_STREAM)?),
    ]);

    let refusal = SeccompAction::Errno(ENOSYS as u32);
    let filter = SeccompFilter::new(calls, refusal, SeccompAction::Allow, ARCH.try_into()?)?;
    seccompiler::apply_filter(&BpfProgram::try_from(filter)?)
}

/// Allows a call if the argument at that index has one of the values.
fn argument_in(index: u8, values: &[u32]) -> Result<Vec<SeccompRule>, BackendError> {
    values.iter().map(|&value| rule(index, SeccompCmpOp::Eq, value)).collect()
}

/// Allows a call if those bits of the argument at that index have the value.
fn masked_argument(index: u8, bits: c_int, value: c_int) -> Result<Vec<SeccompRule>, BackendError> {
    let comparison = SeccompCmpOp::MaskedEq(u64::from(bits as u32));
    Ok(vec![rule(index, comparison, value as u32)?])
}

/// Makes a rule that compares the low 32 bits of the argument at that index with the value.
fn rule(index: u8, comparison: SeccompCmpOp, value: u32) -> Result<SeccompRule, BackendError> {
    let condition = SeccompCondition::new(index, SeccompCmpArgLen::Dword, comparison, value.into());
    SeccompRule::new(vec![condition?])
}
