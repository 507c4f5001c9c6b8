//! Staff, the Course tab's requests, revoking, the history, a new term and `teach`.

mod course_tab;
mod history;
mod revoking;
mod rights;
mod teach;
mod term;

use std::net::SocketAddr;
use std::path::Path;

use serde_json::Value;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::harness::*;
use crate::web::client::{Tab, read_to_close};

/// Returns `login CODE`.
pub async fn add_staff(folder: &Path, args: &[&str]) -> String {
    let ran = run_in(folder, &[&["staff", "add"], args].concat(), "").await;
    assert_eq!(ran.status, Some(0), "{ran:?}");
    format!("login {}", codes(&ran.stdout)[0])
}

/// Runs a command that must succeed, and returns what it prints.
pub async fn output(folder: &Path, args: &[&str]) -> String {
    let ran = run_in(folder, args, "").await;
    assert_eq!(ran.status, Some(0), "{ran:?}");
    ran.stdout
}

/// A student's history without its times, with single spaces.
pub async fn history(folder: &Path, login: &str) -> Vec<String> {
    let table = output(folder, &["results", "--student", login]).await;
    let words = |line: &str| {
        let skipped = if line.starts_with(' ') { 0 } else { 3 };
        Vec::from_iter(line.split_whitespace().skip(skipped)).join(" ")
    };
    table.lines().skip(1).map(words).collect()
}

/// A page, and its way to the Course tab's routes.
pub struct Caller {
    pub tab: Tab,
    pub web: SocketAddr,
    pub origin: String,
}

pub struct Answer {
    pub status: u16,
    pub json: Value,
    pub file: Vec<u8>,
}

impl Caller {
    pub async fn open(web: SocketAddr, lines: &[&str]) -> Self {
        Self { tab: Tab::open(web, lines).await, web, origin: format!("http://{web}") }
    }

    pub async fn post(&self, route: &str, json: Value, file: &[u8]) -> Answer {
        let body = [format!("{json}\n").as_bytes(), file].concat();
        let mut stream = self.begin(route, body.len()).await;
        // The server may refuse a request before it has all been sent.
        let _ = stream.write_all(&body).await;
        Answer::read(&mut stream).await
    }

    /// Sends only a request's head.
    pub async fn begin(&self, route: &str, length: usize) -> TcpStream {
        let Self { tab, web, origin } = self;
        let token = tab.seen["token"].as_str().unwrap();
        let head = format!(
            "POST /course/{route} HTTP/1.1\r\nHost: {web}\r\nOrigin: {origin}\r\n\
             X-Nimlab-Token: {token}\r\nContent-Length: {length}\r\n\r\n"
        );
        let mut stream = TcpStream::connect(web).await.unwrap();
        stream.write_all(head.as_bytes()).await.unwrap();
        stream
    }

    /// For a request that must succeed.
    pub async fn call(&self, route: &str, json: Value, file: &[u8]) -> Answer {
        let answer = self.post(route, json, file).await;
        assert_eq!(answer.status, 200, "{route}: {}", answer.json);
        answer
    }
}

impl Answer {
    pub async fn read(stream: &mut TcpStream) -> Self {
        let response = read_to_close(stream).await;
        let start = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap() + 4;
        let mut parts = response[start..].splitn(2, |&byte| byte == b'\n');
        Self {
            status: str::from_utf8(&response[9..12]).unwrap().parse().unwrap(),
            json: serde_json::from_slice(parts.next().unwrap()).unwrap_or_default(),
            file: parts.next().unwrap_or_default().into(),
        }
    }
}
