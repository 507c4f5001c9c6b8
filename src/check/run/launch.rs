//! A command line that can be started many times, confined or not.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use tokio_util::sync::CancellationToken;

use super::process::{Process, Received};
use super::streams::Streams;

/// The variables that every program gets. Python then prints at once and in UTF-8, and no program
/// draws on the terminal.
const GIVEN_VARIABLES: [(&str, &str); 3] =
    [("PYTHONUNBUFFERED", "1"), ("PYTHONUTF8", "1"), ("TERM", "dumb")];
/// The variables that not even an unconfined program gets. With them it would know the teacher's
/// key, open windows, or print a line about Java's options.
const WITHHELD_VARIABLES: [&str; 6] = [
    "NIMLAB_TEACHER_KEY",
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "JAVA_TOOL_OPTIONS",
    "_JAVA_OPTIONS",
    "JDK_JAVA_OPTIONS",
];

/// How often we look whether a tool has ended.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// What a confined program may touch, beside reading the system's files.
#[derive(Clone, clap::Args)]
pub struct Confinement {
    /// Files and folders that it may read and run
    #[arg(long = "read")]
    pub readable: Vec<PathBuf>,
    /// The one folder that it may change
    #[arg(long = "write")]
    pub writable: PathBuf,
}

/// How to start a compiler or a student's program.
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<OsString>,
    /// The folder in which the program starts.
    pub folder: PathBuf,
    /// What the program may touch, or `None` if it runs with all the user's rights.
    pub confinement: Option<Confinement>,
}

/// How a compiler or another tool has ended.
pub struct Finished {
    pub is_success: bool,
    /// All that the tool printed, on stdout and stderr.
    pub output: String,
}

/// The point at which the work on one program must stop: after some time, or at Ctrl-C.
pub struct Deadline {
    pub time: Instant,
    pub interrupt: CancellationToken,
}

impl Deadline {
    /// Whether the time is up, or the check was interrupted.
    pub fn has_passed(&self) -> bool {
        self.interrupt.is_cancelled() || Instant::now() > self.time
    }
}

impl Launch {
    /// Starts the program on those streams.
    pub fn spawn(&self, streams: Streams) -> io::Result<Process> {
        let mut command = match &self.confinement {
            Some(confinement) => {
                let mut command = confinement.command();
                command.arg(&self.program);
                command
            }
            None => Command::new(&self.program),
        };
        command.args(&self.arguments).current_dir(&self.folder).envs(GIVEN_VARIABLES);
        for name in WITHHELD_VARIABLES {
            command.env_remove(name);
        }
        Process::spawn(command, streams, self.confinement.as_ref())
    }

    /// Runs a tool that needs no input, until it ends. It fails with `TimedOut` at the deadline,
    /// and a tool that prints too much counts as having failed.
    pub fn run_to_end(&self, deadline: &Deadline) -> io::Result<Finished> {
        let mut process = self.spawn(Streams::pipes()?)?;
        while !deadline.has_passed() {
            if process.receive(POLL_INTERVAL) == Received::TooMuch {
                return Ok(Finished { is_success: false, output: process.take_output() });
            }
            if let Some(status) = process.exit_status()? {
                process.catch_up();
                return Ok(Finished {
                    is_success: status.success(),
                    output: process.take_output(),
                });
            }
        }
        Err(ErrorKind::TimedOut.into())
    }
}

impl Confinement {
    /// Returns a `nimlab confine` with a small, fixed environment. The caller adds the program and
    /// its arguments.
    pub(super) fn command(&self) -> Command {
        // This names our own binary even after its file was replaced.
        let mut command = Command::new("/proc/self/exe");
        command.arg("confine").arg("--write").arg(&self.writable);
        for path in &self.readable {
            command.arg("--read").arg(path);
        }
        command.arg("--").env_clear();
        command.env("PATH", "/usr/local/bin:/usr/bin:/bin").env("LANG", "C.UTF-8");
        command.env("HOME", &self.writable).env("TMPDIR", &self.writable);
        command
    }
}
