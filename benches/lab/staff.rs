//! What staff do: commands in the server's folder, and the Course tab's requests.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::client::dial;
use crate::page::Page;
use crate::server::{NIMLAB, Server};

/// What the page sends before a roster whose columns are as they were found.
pub const MENUS: &str = "{}\n";

pub fn nimlab(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(NIMLAB);
    command.args(args).current_dir(folder).stdout(Stdio::piped()).stderr(Stdio::null());
    command
}

/// What a command prints. It must succeed.
pub fn output(folder: &Path, args: &[&str]) -> String {
    let output = nimlab(folder, args).output().unwrap();
    assert!(output.status.success(), "{args:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// A class as Canvas exports it.
pub fn roster(students: u32) -> String {
    let rows = (0..students).map(|n| format!("\"Student, No. {n}\",{n},0{n},s{n},Lab A\n"));
    format!("Student,ID,SIS User ID,SIS Login ID,Section\n{}", String::from_iter(rows))
}

/// Returns the students' codes.
pub fn enrol(folder: &Path, students: u32) -> Vec<String> {
    std::fs::write(folder.join("export.csv"), roster(students)).unwrap();
    codes(&output(folder, &["roster", "export.csv"]))
}

fn codes(csv: &str) -> Vec<String> {
    csv.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().into()).collect()
}

/// A new instructor, logged in on a page.
pub struct Instructor {
    pub page: Page,
    web: SocketAddr,
}

impl Instructor {
    pub fn new(server: &Server) -> Self {
        let added = output(server.folder.path(), &["staff", "add", "ida", "--instructor"]);
        let login = format!("login {}", codes(&added)[0]);
        Self { page: Page::open(server.web, &[&login]), web: server.web }
    }

    /// Sends only a request's head.
    pub fn begin(&self, route: &str, length: usize) -> TcpStream {
        let (mut socket, token) = (dial(self.web), &self.page.token);
        socket.set_read_timeout(Some(Duration::from_secs(180))).unwrap();
        let head = format!(
            "POST /course/{route} HTTP/1.1\r\nHost: localhost\r\nX-Nimlab-Token: {token}\r\n\
             Content-Length: {length}\r\n\r\n"
        );
        socket.write_all(head.as_bytes()).unwrap();
        socket
    }

    /// Sends a whole request, unless the server refuses it first.
    pub fn send(&self, route: &str, body: &str) -> TcpStream {
        let mut socket = self.begin(route, body.len());
        let _ = socket.write_all(body.as_bytes());
        socket
    }

    /// For a request that must succeed. Returns the whole response.
    pub fn call(&self, route: &str, body: &str) -> String {
        let response = io::read_to_string(self.send(route, body)).unwrap();
        assert!(response.starts_with("HTTP/1.1 200"), "{response}");
        response
    }
}

/// Waits for a response, and reads only its status. None if the connection is reset first.
pub fn status(socket: &mut TcpStream) -> Option<u16> {
    let mut start = *b"HTTP/1.1 000";
    socket.read_exact(&mut start).ok()?;
    str::from_utf8(&start[9..]).ok()?.parse().ok()
}
