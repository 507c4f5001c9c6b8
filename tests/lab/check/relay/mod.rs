//! `Check.java` and `check.py`, and the server's side of their checks.

mod files;
mod limits;
mod results;
mod stand_in;

use std::net::SocketAddr;
use std::process::Stdio;

use self::stand_in::StandIn;
use super::*;
use crate::web::client::Site;

/// A student's folder, with both relays as the server gives them out.
struct Student {
    folder: tempfile::TempDir,
    /// Where the relays make their temporary folders.
    temporary: tempfile::TempDir,
    port: u16,
}

impl Student {
    async fn of(site: &Site) -> Self {
        require_program("javac");
        require_program("python3");
        let folder = tempdir().unwrap();
        for name in ["Check.java", "check.py"] {
            let (_, file) = site.ask(&format!("GET /{name}"), &["Host: localhost"]).await;
            write(folder.path(), name, file);
        }
        Self { folder, temporary: tempdir().unwrap(), port: site.line.port() }
    }

    fn save(&self, name: &str, text: impl AsRef<[u8]>) {
        write(self.folder.path(), name, text);
    }

    /// The relay for `java` or `python3`, with these arguments after the port.
    fn relay(&self, language: &str, args: &[&str]) -> Command {
        // Tests that run in the background inherit an ignored Ctrl-C, which a terminal would not.
        const WITH_CTRL_C: &str = "import os, signal, sys; \
            signal.signal(signal.SIGINT, signal.SIG_DFL); os.execvp(sys.argv[1], sys.argv[1:])";
        let mut command = Command::new("python3");
        command.args(["-I", "-c", WITH_CTRL_C, language]);
        if language == "java" {
            let temporary = format!("-Djava.io.tmpdir={}", self.temporary.path().display());
            command.args([&temporary, "-XX:TieredStopAtLevel=1", "Check.java"]);
        } else {
            command.arg("check.py").env("TMPDIR", self.temporary.path());
        }
        command.args(["127.0.0.1", &self.port.to_string()]).args(args);
        command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
        command.current_dir(&self.folder).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a relay to its end, which must leave no temporary folder.
    async fn check(&self, language: &str, args: &[&str]) -> Ran {
        let ran = Ran::of(self.relay(language, args), "").await;
        assert_eq!(self.temporary.path().read_dir().unwrap().count(), 0, "{ran:#?}");
        ran
    }
}

/// Connects as a relay does, up to the point at which it compiles its program.
async fn accepted(addr: SocketAddr, login: Option<&str>) -> Player {
    let mut relay = Player::bot(addr).await;
    if let Some(login) = login {
        says(&relay.say(login).await, "logged in");
    }
    relay.write("relay 1\n").await;
    assert_eq!(relay.line().await.unwrap(), "hello relay");
    assert_eq!(relay.line().await.unwrap(), "accepted");
    relay
}

/// Reads up to a line that starts like this, and returns that.
async fn line_starting(relay: &mut Player, start: &str) -> String {
    loop {
        let line = relay.line().await.unwrap_or_else(|| panic!("closed before {start:?}"));
        if line.starts_with(start) {
            return line;
        }
    }
}

/// Answers the judge until it has finished, and returns the notes, the report and the exit.
async fn play(relay: &mut Player, mut stand_in: StandIn) -> Vec<String> {
    let mut told = Vec::new();
    while let Some(line) = relay.line().await {
        match stand_in.answer(&line) {
            Some(answer) => relay.write(answer + "\n").await,
            None if line == "ping" || line.starts_with("stop ") => {}
            None => told.push(line),
        }
    }
    told
}

/// Has a stand-in checked from beginning to end.
async fn check_stand_in(addr: SocketAddr, login: Option<&str>, has_fault: bool) -> Vec<String> {
    let mut relay = accepted(addr, login).await;
    relay.write("ready\n").await;
    play(&mut relay, StandIn { has_fault, ..Default::default() }).await
}
