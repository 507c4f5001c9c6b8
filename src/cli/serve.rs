//! `nimlab serve`: the server and its log.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::pin::Pin;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};

use super::options::Options;
use super::signals::{hangup_would_kill, stop_signal};
use crate::error::{Error, note};
use crate::log::{Format, Log};
use crate::server::{Config, Server};

/// The time from the signal that players and the log may use. We promise to exit within 5 s.
const EXIT_TIMEOUT: Duration = Duration::from_millis(4200);
/// How long the last note on stderr may take.
const STDERR_TIMEOUT: Duration = Duration::from_millis(200);

pub async fn run(mut options: Options) -> Result<(), Error> {
    let (database, format) = (options.storage.path(), options.log_format);
    // A drawn key has to be shown, and a file or a journal would show it to other users too.
    let drawn_key = (options.teacher_key.is_none() && io::stderr().is_terminal()).then(draw_key);
    options.teacher_key = options.teacher_key.or(drawn_key.clone());
    let has_key = options.teacher_key.is_some();
    let started = Started::new(options.config()?, format).await?;
    let server = &started.server;
    note(how_to_connect(server.local_addr()));
    let page = server.web_addr().map(|address| Some(page_url(server, address?)));
    match &page {
        Ok(Some(url)) => note(format_args!("in a browser, open {url}")),
        Ok(None) => {}
        Err(cause) => note(format_args!("warning: there is no page for browsers: {cause}")),
    }
    if has_key {
        note(how_to_teach(drawn_key.as_deref(), page.ok().flatten()));
    } else {
        note(
            "for teachers: there is no key, as others might read it here. Get a login code with \
             nimlab staff add NAME --instructor, or start with --teacher-key",
        );
    }
    let absence = if database.exists() { "" } else { " (none yet, so everybody plays as a guest)" };
    note(format_args!("database: {}{absence}", database.display()));
    started.run().await
}

/// A server that listens, with its log.
pub struct Started {
    pub server: Server,
    log: Log,
    signal: Pin<Box<dyn Future<Output = ()>>>,
}

impl Started {
    pub async fn new(config: Config, format: Format) -> Result<Self, Error> {
        let (signal, log) = (Box::pin(stop_signal(hangup_would_kill())?), Log::start(format)?);
        Ok(Self { server: Server::bind_with_log(config, log.clone()).await?, log, signal })
    }

    /// Serves until a signal comes, and then finishes the log.
    pub async fn run(self) -> Result<(), Error> {
        let mut signalled = Instant::now();
        let stop = async {
            self.signal.await;
            signalled = Instant::now();
        };
        self.server.run(stop).await;

        let unwritten = self.log.finish(EXIT_TIMEOUT.saturating_sub(signalled.elapsed())).await;
        if unwritten > 0 {
            let news =
                format!("{unwritten} log lines were left unwritten, as stdout was not being read");
            // stderr may be the same stalled pipe.
            let _ = timeout(STDERR_TIMEOUT, spawn_blocking(|| note(news))).await;
        }
        Ok(())
    }
}

/// What to open in a browser, with a slash at its end.
fn page_url(server: &Server, address: SocketAddr) -> String {
    match server.public_url() {
        Some(url) => url.to_string(),
        None if address.ip().is_unspecified() => format!("http://HOST:{}/", address.port()),
        None => format!("http://{address}/"),
    }
}

/// It has 80 random bits, and no character that could be taken for another.
fn draw_key() -> Box<str> {
    const SYMBOLS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    rand::random::<[u8; 16]>()
        .map(|byte| char::from(SYMBOLS[usize::from(byte % 32)]))
        .iter()
        .collect()
}

/// A key that the instructor chose is not shown, as it may be used again.
fn how_to_teach(drawn_key: Option<&str>, page: Option<impl Display>) -> String {
    let key = drawn_key.unwrap_or("KEY");
    let link = page.map(|url| format!("open {url}#teacher={key} or ")).unwrap_or_default();
    let whose =
        if drawn_key.is_some() { "keep this from the class" } else { "KEY is your --teacher-key" };
    format!("for teachers ({whose}): {link}type: teacher {key}")
}

fn how_to_connect(address: SocketAddr) -> String {
    let (ip, port) = (address.ip(), address.port());
    if ip.is_loopback() {
        format!(
            "ready. Play from another terminal with: nc {ip} {port}\n\
             Only this machine can connect. To share it with a class, add --host ::"
        )
    } else if ip.is_unspecified() {
        format!(
            "ready. Students play with: nc HOST {port}, where HOST is this machine's name or \
             address"
        )
    } else {
        format!("ready. Students play with: nc {ip} {port}")
    }
}
