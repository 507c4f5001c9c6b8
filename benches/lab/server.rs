//! A server process on a core of its own, and what it has used.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

pub const NIMLAB: &str = env!("CARGO_BIN_EXE_nimlab");
pub const MB: f64 = 1e6;
pub const KEY: &str = "benchmark-key";

pub fn pin_driver() {
    let pid = std::process::id().to_string();
    assert!(Command::new("taskset").args(["-pc", "1", &pid]).output().unwrap().status.success());
}

pub struct Server {
    pub addr: SocketAddr,
    /// The web port, which only nimlab has.
    pub web: SocketAddr,
    pub folder: TempDir,
    child: Child,
    stderr: BufReader<ChildStderr>,
}

impl Server {
    pub fn nimlab() -> Self {
        Self::capped("unlimited")
    }

    /// The cap is on its heap and its stacks, in bytes. An allocation beyond it aborts the server.
    pub fn capped(cap: impl Display) -> Self {
        let limit = [&format!("--data={cap}"), NIMLAB];
        let options =
            ["--host", "127.0.0.1", "--port", "0", "--max-rate", "0", "--teacher-key", KEY];
        let mut server = Self::start("prlimit".as_ref(), &[&limit[..], &options].concat());
        let mut notes = (&mut server.stderr).lines().map(Result::unwrap);
        let address = |note: String| note.split_once("http://")?.1.split('/').next()?.parse().ok();
        server.web = notes.find_map(address).unwrap();
        server
    }

    /// Starts the *plain* baseline, which is `examples/small_server.rs`.
    pub fn plain() -> Self {
        Self::start(&Path::new(NIMLAB).with_file_name("examples/small_server"), &["0"])
    }

    /// Starts the *floor* baseline, whose every reply has that many bytes.
    pub fn floor(reply_size: u64) -> Self {
        Self::start(&std::env::current_exe().unwrap(), &["serve-floor", &reply_size.to_string()])
    }

    /// Each server logs to a file, and ends its first line on stderr with its port.
    fn start(program: &Path, args: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let log = File::create(folder.path().join("log")).unwrap();
        let mut command = Command::new("taskset");
        command
            .args(["-c", "0"])
            .arg(program)
            .args(args)
            .current_dir(&folder)
            .env_remove("RUST_LOG");
        let mut child = command.stdout(log).stderr(Stdio::piped()).spawn().unwrap();
        let (mut stderr, mut line) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        stderr.read_line(&mut line).unwrap();
        let port = line.split_whitespace().last().and_then(|port| port.parse().ok()).expect(&line);
        let addr = ([127, 0, 0, 1], port).into();
        Self { addr, web: addr, folder, child, stderr }
    }

    fn proc(&self, entry: &str) -> String {
        format!("/proc/{}/{entry}", self.child.id())
    }

    /// The time that all of its threads have run, in user and kernel code.
    pub fn cpu(&self) -> Duration {
        let of_thread = |thread: fs::DirEntry| {
            let schedstat = fs::read_to_string(thread.path().join("schedstat")).unwrap();
            Duration::from_nanos(schedstat.split(' ').next().unwrap().parse().unwrap())
        };
        fs::read_dir(self.proc("task")).unwrap().map(Result::unwrap).map(of_thread).sum()
    }

    pub fn resident_bytes(&self) -> f64 {
        bytes(&self.proc("smaps_rollup"), "Rss:").unwrap()
    }

    pub fn peak_bytes(&self) -> f64 {
        peak_bytes(&self.child).unwrap()
    }

    pub fn descriptors(&self) -> usize {
        fs::read_dir(self.proc("fd")).unwrap().count()
    }

    /// Sends SIGTERM, and returns the exit status.
    pub fn stop(&mut self) -> Option<i32> {
        Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status().unwrap();
        self.child.wait().unwrap().code()
    }

    pub fn kill(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    pub fn logged_moves(&self, game: &str) -> u64 {
        self.logged(&[" move ", game])
    }

    /// How many lines of the log have all of these.
    pub fn logged(&self, parts: &[&str]) -> u64 {
        let log = BufReader::new(File::open(self.folder.path().join("log")).unwrap());
        let lines = log.lines().map(Result::unwrap);
        lines.filter(|line| parts.iter().all(|part| line.contains(part))).count() as u64
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The most that a process has had resident. None once it has ended.
pub fn peak_bytes(process: &Child) -> Option<f64> {
    bytes(&format!("/proc/{}/status", process.id()), "VmHWM:")
}

fn bytes(file: &str, field: &str) -> Option<f64> {
    let text = fs::read_to_string(file).ok()?;
    let kibibytes = text.lines().find_map(|line| line.strip_prefix(field))?;
    Some(kibibytes.trim_end_matches("kB").trim().parse::<f64>().ok()? * 1024.0)
}
