//! A server with a known web port, and a client that speaks as the page does.

use std::net::{SocketAddr, TcpListener};

use futures::{SinkExt, StreamExt};
use nimlab::{Config, Server};
use serde_json::{Map, Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{WebSocketStream, client_async};
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::harness::*;
use crate::teacher::WITH_KEY;

/// A server inside the test's own runtime, so that the test controls its clock.
pub struct Site {
    pub line: SocketAddr,
    pub web: SocketAddr,
    _stop: DropGuard,
}

/// Another test may take it before the caller does.
pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

impl Site {
    pub async fn with(options: &[&str]) -> Self {
        for _ in 0..20 {
            let port = free_port();
            let ports = ["--host", "127.0.0.1", "--port", "0", "--web-port", &port.to_string()];
            let config = Config::from_args(ports.iter().chain(options)).unwrap();
            let Ok(server) = Server::bind(config).await else { continue };
            let (line, stop) = (server.local_addr(), CancellationToken::new());
            tokio::spawn(server.run(stop.clone().cancelled_owned()));
            return Self { line, web: SocketAddr::new(line.ip(), port), _stop: stop.drop_guard() };
        }
        panic!("no port was free");
    }

    /// With the teacher's key and this roster. It returns the folder, and each `login CODE`.
    pub async fn with_class(roster: &str) -> (Self, TempDir, Vec<String>) {
        let folder = TempDir::new().unwrap();
        let codes = enrol(folder.path(), roster).await;
        let database = folder.path().join("nimlab.db");
        let site =
            Self::with(&[&WITH_KEY[..], &["--db", database.to_str().unwrap()]].concat()).await;
        (site, folder, codes.iter().map(|code| format!("login {code}")).collect())
    }

    /// Sends a request's first line and its headers, and returns the head and the body.
    pub async fn ask(&self, request: &str, headers: &[&str]) -> (String, Vec<u8>) {
        let mut stream = TcpStream::connect(self.web).await.unwrap();
        let head = format!("{request} HTTP/1.1\r\n{}\r\n\r\n", headers.join("\r\n"));
        // The server may refuse a request before it has all been sent.
        let _ = stream.write_all(head.as_bytes()).await;
        let _ = stream.shutdown().await;
        let response = read_to_close(&mut stream).await;
        let end = response.windows(4).position(|bytes| bytes == b"\r\n\r\n").unwrap_or(0);
        (
            String::from_utf8_lossy(&response[..end]).into(),
            response.into_iter().skip(end + 4).collect(),
        )
    }
}

/// Reads until the server closes or resets the connection.
pub async fn read_to_close(stream: &mut TcpStream) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = soon(stream.read_to_end(&mut bytes)).await;
    bytes
}

pub struct Tab {
    pub socket: WebSocketStream<TcpStream>,
    /// The latest of each part of an update.
    pub seen: Value,
}

impl Tab {
    pub async fn open(web: SocketAddr, lines: &[&str]) -> Self {
        Self::hello(web, json!({"token": null, "lines": lines})).await
    }

    pub async fn resume(web: SocketAddr, token: &Value) -> Self {
        Self::hello(web, json!({"token": token})).await
    }

    pub async fn silent(web: SocketAddr) -> Self {
        let stream = TcpStream::connect(web).await.unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) = soon(client_async(format!("ws://{web}/socket"), stream)).await.unwrap();
        Self { socket, seen: json!({}) }
    }

    pub async fn hello(web: SocketAddr, hello: Value) -> Self {
        let mut tab = Self::silent(web).await;
        tab.ask(hello).await;
        tab
    }

    pub async fn ask(&mut self, message: Value) -> Value {
        self.socket.send(Message::text(message.to_string())).await.unwrap();
        self.next().await.expect("the socket was closed")
    }

    /// Sends a line about the view that was last seen.
    pub async fn say(&mut self, text: &str) -> Value {
        self.ask(json!({"line": {"text": text, "view": self.seen["ask"]["view"]}})).await
    }

    /// Sends a line whatever the view, and reads past any news to its answer.
    pub async fn command(&mut self, text: &str) -> Value {
        self.answered(json!({"line": {"text": text}})).await
    }

    pub async fn press(&mut self, button: Value) -> Value {
        self.answered(json!({"press": {"button": button}})).await
    }

    async fn answered(&mut self, message: Value) -> Value {
        let mut update = self.ask(message).await;
        while update["answered"].is_null() {
            update = self.next().await.expect("the socket was closed");
        }
        update
    }

    pub fn status(&self) -> &Value {
        &self.seen["status"]
    }

    /// Gives the right answer to whatever lesson 1 or `exam classic` asks.
    pub async fn answer_rightly(&mut self) {
        let sticks: u64 =
            self.seen["board"]["heaps"][0].as_str().map_or(0, |it| it.parse().unwrap());
        let button = match self.seen["ask"]["kind"].as_str().unwrap() {
            "move" => json!({"move": [null, (sticks % 3).max(1).to_string()]}),
            "traps" => json!({"traps": [3, 6, 9, 12, 15]}),
            "write" => json!("skip"),
            kind => json!({"answer": kind == "continue" || !sticks.is_multiple_of(3)}),
        };
        self.press(button).await;
    }

    pub async fn pass(&mut self, lesson_or_exam: &str) {
        self.command(lesson_or_exam).await;
        while self.seen["ask"]["kind"] != "next" {
            self.answer_rightly().await;
        }
    }

    /// The next message, with its updates merged. None once the socket is closed.
    pub async fn next(&mut self) -> Option<Value> {
        loop {
            if let Message::Text(text) = soon(self.socket.next()).await?.ok()? {
                let updates =
                    text.lines().map(|line| serde_json::from_str::<Map<_, _>>(line).unwrap());
                let merged: Map<_, _> = updates.flatten().collect();
                self.seen.as_object_mut().unwrap().extend(merged.clone());
                return Some(merged.into());
            }
        }
    }

    /// Closes the socket, and returns the token once the server has seen that.
    pub async fn leave(mut self) -> Value {
        self.socket.close(None).await.unwrap();
        read_to_close(self.socket.get_mut()).await;
        self.seen["token"].take()
    }
}

#[track_caller]
pub fn holds(update: &Value, text: &str) {
    assert!(update.to_string().contains(text), "no {text:?} in {update:#}");
}
