//! `nimlab teach`, and the Linux archive that runs it.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, Lines};
use tokio::process::{Child, ChildStderr, Command};

use super::*;
use crate::web::client::holds;

/// Loopback alone, since a test shares nothing with the network.
const HERE: [&str; 4] = ["--host", "127.0.0.1", "--port", "0"];

struct Teaching {
    child: Child,
    notes: Lines<BufReader<ChildStderr>>,
    said: String,
}

impl Teaching {
    fn start(mut command: Command) -> Self {
        let mut child = command.process_group(0).spawn().unwrap();
        Self {
            notes: BufReader::new(child.stderr.take().unwrap()).lines(),
            child,
            said: String::new(),
        }
    }

    /// The next link's address, and its `login CODE`.
    async fn link(&mut self) -> (SocketAddr, String) {
        loop {
            let note = soon(self.notes.next_line()).await.unwrap().expect(&self.said);
            self.said += &note;
            if let Some((start, code)) = note.split_once("/#login=") {
                return (
                    start.rsplit('/').next().unwrap().parse().unwrap(),
                    format!("login {code}"),
                );
            }
        }
    }
}

/// As closing its window does, this also ends what a script has started.
impl Drop for Teaching {
    fn drop(&mut self) {
        let kill = format!("kill -KILL -{}", self.child.id().unwrap());
        let _ = std::process::Command::new("/bin/sh").args(["-c", &kill]).status();
    }
}

#[tokio::test]
async fn a_file_that_gets_the_instructors_code_is_made_private() {
    let class = tempfile::tempdir().unwrap();
    let args = [&["teach", "--no-open"], &HERE[..]].concat();
    let _server = nimlab(class.path(), "umask 022; exec 2>notes", &args).spawn().unwrap();
    let notes = class.path().join("notes");
    soon(async {
        while !fs::read_to_string(&notes).is_ok_and(|text| text.contains("your login code")) {
            tokio::task::yield_now().await;
        }
    })
    .await;
    assert_eq!(notes.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[tokio::test]
async fn teach_makes_one_instructor_whose_link_works_once_and_loopback_grants_nothing() {
    let class = tempfile::tempdir().unwrap();
    let mut earlier = String::new();
    for is_first in [true, false] {
        let args = [&["teach", "--no-open"], &HERE[..]].concat();
        let mut teaching = Teaching::start(nimlab(class.path(), "", &args));
        let (web, login) = teaching.link().await;
        assert_eq!(teaching.said.contains("your login code"), is_first);
        assert!(teaching.said.contains("only on this computer"));

        let mut guest = Caller::open(web, &[]).await;
        assert_eq!(guest.post("marks", json!(null), b"").await.status, 403);
        holds(
            &guest.tab.command(&login.replace("login", "teacher")).await,
            "not the teacher's key",
        );
        if !is_first {
            // With no students, nobody is told to log in.
            assert!(!guest.tab.command("lesson 1").await.to_string().contains("You are a guest"));
            holds(&guest.tab.command(&earlier).await, "not on the roster");
        }
        let teacher = Caller::open(web, &[&login]).await;
        assert_eq!(
            teacher.tab.status()["staff"],
            json!({"name": "instructor", "role": "instructor"})
        );
        holds(&guest.tab.command(&login).await, "works once");
        teacher.call("staff", json!(null), b"").await;
        earlier = login;
    }
    assert_eq!(
        output(class.path(), &["staff", "list"]).await,
        "name,role\ninstructor,instructor\n"
    );
}

#[tokio::test]
async fn without_a_page_it_makes_nothing_and_by_default_it_is_shared() {
    let (class, taken) =
        (tempfile::tempdir().unwrap(), std::net::TcpListener::bind("127.0.0.1:0").unwrap());
    run_in(class.path(), &["teach", "--no-web"], "").await.refused(2, "--no-web");
    let port = taken.local_addr().unwrap().port().to_string();
    let args = [&["teach", "--no-open", "--web-port", &port], &HERE[..]].concat();
    run_in(class.path(), &args, "").await.refused(1, "--web-port");
    assert_eq!(class.path().read_dir().unwrap().count(), 0);
    assert!(output(class.path(), &["teach", "--help"]).await.contains("[default: ::]"));
    assert!(output(class.path(), &["--help"]).await.contains("[default: localhost]"));
}

#[tokio::test]
async fn the_linux_archive_opens_a_browser_and_enter_opens_another() {
    let place = tempfile::tempdir().unwrap();
    let (folder, root) = (place.path().join("My classes"), env!("CARGO_MANIFEST_DIR"));
    // In place of a browser, this passes its link on through a pipe.
    let browser = place.path().join("xdg-open");
    fs::write(&browser, "#!/bin/sh\necho \"$1\" > \"$(dirname \"$0\")/opened\"\n").unwrap();
    fs::set_permissions(&browser, fs::Permissions::from_mode(0o755)).unwrap();
    let (folder, start) = (folder.display(), HERE.join(" "));
    let script = format!(
        "set -e; export PATH=\"$PWD:/usr/bin:/bin\"; mkfifo opened
         '{root}/release/pack' linux \"$0\" '{folder}'
         tar -C '{folder}' -xf '{folder}/nimlab-linux.tar.gz'
         exec '{folder}/nimlab/start-nimlab.sh' {start}"
    );
    let mut teaching = Teaching::start(nimlab(place.path(), &script, &[]));
    for presses in ["", "\n"] {
        teaching.child.stdin.as_mut().unwrap().write_all(presses.as_bytes()).await.unwrap();
        let (web, login) = teaching.link().await;
        let pipe = place.path().join("opened");
        let opened =
            soon(tokio::task::spawn_blocking(|| fs::read_to_string(pipe))).await.unwrap().unwrap();
        assert_eq!(opened, format!("http://{web}/#{}\n", login.replace(' ', "=")));
        let teacher = Caller::open(web, &[&login]).await;
        // The next link is for whoever is the first instructor by then.
        if presses.is_empty() {
            let added = teacher
                .call("add-staff", json!({"name": "Ida", "isInstructor": true}), b"")
                .await
                .json;
            let ida =
                Caller::open(web, &[&format!("login {}", added["code"].as_str().unwrap())]).await;
            ida.call("remove-staff", json!({"name": "instructor"}), b"").await;
        } else {
            assert_eq!(teacher.tab.status()["staff"]["name"], "Ida");
        }
    }
    let files = ["nimlab.db", "nimlab.log"]
        .map(|name| Path::new(&folder.to_string()).join("nimlab").join(name).exists());
    assert_eq!(files, [true, true]);
}
