use std::net::SocketAddr;
use std::path::Path;
use std::process::Stdio;

use serde_json::Value;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStdout, Command};
use tokio::task::JoinHandle;

use super::{Player, soon};

/// The program, run in `folder` after a line of shell, with none of the caller's variables.
pub fn nimlab(folder: &Path, shell: &str, args: &[&str]) -> Command {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", &format!("{shell}\nexec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_nimlab")]);
    command.args(args).current_dir(folder).env_clear().kill_on_drop(true);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub async fn of(mut command: Command, input: &str) -> Self {
        let mut child = command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // A program that refuses its arguments does not read its input.
        let feed = async move { drop(stdin.write_all(input.as_bytes()).await) };
        let output = soon(async { tokio::join!(feed, child.wait_with_output()) }).await.1.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Asserts that the program failed with this status, and names this cause.
    #[track_caller]
    pub fn refused(&self, status: i32, cause: &str) {
        assert!(
            self.status == Some(status) && self.stderr.contains(cause),
            "no {cause:?}: {self:#?}"
        );
        assert_eq!(self.stdout, "");
    }
}

/// Runs the program to its end in an empty folder.
pub async fn run(args: &[&str], input: &str) -> Ran {
    run_in(TempDir::new().unwrap().path(), args, input).await
}

pub async fn run_in(folder: &Path, args: &[&str], input: &str) -> Ran {
    Ran::of(nimlab(folder, "", args), input).await
}

pub async fn signal(pid: u32, name: &str) {
    let kill = format!("kill -{name} {pid}");
    assert!(Command::new("/bin/sh").args(["-c", &kill]).status().await.unwrap().success());
}

/// The program as a server, with its log in JSON.
pub struct Binary {
    pub addr: SocketAddr,
    pub folder: TempDir,
    /// The log, for as long as nobody reads it.
    pub unread_log: Option<Lines<BufReader<ChildStdout>>>,
    reader: Option<JoinHandle<Vec<Value>>>,
    child: Child,
}

pub struct Stopped {
    pub status: Option<i32>,
    pub log: Vec<Value>,
    pub stderr: String,
}

impl Stopped {
    pub fn events(&self, message: &str) -> Vec<&Value> {
        self.log.iter().filter(|event| event["message"] == message).collect()
    }
}

impl Binary {
    pub async fn start(options: &[&str]) -> Self {
        let mut binary = Self::unread("", options).await;
        binary.read_log();
        binary
    }

    /// Starts a server whose log nobody reads yet.
    pub async fn unread(shell: &str, options: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let args = [&["--port", "0", "--log-format", "json"], options].concat();
        let mut child = nimlab(folder.path(), shell, &args).spawn().unwrap();
        let mut log = BufReader::new(child.stdout.take().unwrap()).lines();
        let first = soon(log.next_line()).await.unwrap().expect("the server did not start");
        let first: Value = serde_json::from_str(&first).unwrap();
        assert_eq!(first["message"], "listening");
        let addr = first["addr"].as_str().unwrap().parse().unwrap();
        Self { addr, folder, unread_log: Some(log), reader: None, child }
    }

    pub fn read_log(&mut self) {
        let Some(log) = self.unread_log.take() else { return };
        self.reader = Some(tokio::spawn(async move {
            // It parses afterwards, since a server that is stopping waits only briefly for us.
            let mut text = String::new();
            log.into_inner().read_to_string(&mut text).await.unwrap();
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
        }));
    }

    /// Reads the unread log up to the next such event.
    pub async fn logged(&mut self, message: &str) -> Value {
        loop {
            let line = soon(self.unread_log.as_mut().unwrap().next_line()).await.unwrap().unwrap();
            let event: Value = serde_json::from_str(&line).unwrap();
            if event["message"] == message {
                return event;
            }
        }
    }

    pub async fn connect(&self) -> Player {
        Player::greeted(self.addr).await
    }

    pub async fn bot(&self) -> Player {
        Player::bot(self.addr).await
    }

    pub fn pid(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub async fn signal(&self, name: &str) {
        signal(self.pid(), name).await;
    }

    /// Makes the server stand still until it gets `CONT`. A signal takes a moment to arrive, so
    /// this waits until it has, where the system shows that.
    pub async fn suspend(&self) {
        self.signal("STOP").await;
        let state = format!("/proc/{}/stat", self.pid());
        soon(async {
            while std::fs::read_to_string(&state).is_ok_and(|state| !state.contains(") T ")) {
                tokio::task::yield_now().await;
            }
        })
        .await;
    }

    pub async fn stop(&mut self) -> Stopped {
        self.signal("TERM").await;
        self.exit().await
    }

    /// Waits for the exit, and only then reads what is left of the log.
    pub async fn exit(&mut self) -> Stopped {
        let status = soon(self.child.wait()).await.unwrap().code();
        self.read_log();
        let log = match self.reader.take() {
            Some(reader) => reader.await.unwrap(),
            None => Vec::new(),
        };
        let mut stderr = String::new();
        self.child.stderr.take().unwrap().read_to_string(&mut stderr).await.unwrap();
        Stopped { status, log, stderr }
    }
}
