//! `nimlab serve`: the server and its log.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::pin::Pin;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};

use super::options::Options;
use super::signals::{hangup_would_kill, stop_signal};
use crate::error::{Error, print_note};
use crate::log::{Format, Log};
use crate::server::{Config, Server};

/// The time from the signal that players and the log may use. We promise to exit within 5 s.
const EXIT_TIMEOUT: Duration = Duration::from_millis(4200);
/// How long the last note on stderr may take.
const STDERR_TIMEOUT: Duration = Duration::from_millis(200);

/// Starts the server, says on stderr how to reach it, and serves until a signal comes.
pub async fn run(mut options: Options) -> Result<(), Error> {
    let database = options.storage.path();
    let format = options.log_format;

    // A drawn key has to be shown, and a file or a journal would show it to other users too.
    let mut drawn_key = None;
    if options.teacher_key.is_none() && io::stderr().is_terminal() {
        drawn_key = Some(draw_key());
        options.teacher_key = drawn_key.clone();
    }
    let has_key = options.teacher_key.is_some();

    let started = Started::new(options.into_config()?, format).await?;
    print_note(how_to_connect(started.server.local_addr()));
    let page = announce_page(&started.server);
    if has_key {
        print_note(how_to_teach(drawn_key.as_deref(), page.as_deref()));
    } else {
        print_note(
            "for teachers: there is no key, as others might read it here. Get a login code with \
             nimlab staff add NAME --instructor, or start with --teacher-key",
        );
    }
    let absence = if database.exists() { "" } else { " (none yet, so everybody plays as a guest)" };
    print_note(format_args!("database: {}{absence}", database.display()));
    started.run().await
}

/// A server that listens, with its log.
pub struct Started {
    pub server: Server,
    log: Log,
    /// The future that completes when the server is told to stop.
    signal: Pin<Box<dyn Future<Output = ()>>>,
}

impl Started {
    /// Watches for signals, starts the log, and opens the server's ports.
    pub async fn new(config: Config, format: Format) -> Result<Self, Error> {
        let signal = Box::pin(stop_signal(hangup_would_kill())?);
        let log = Log::start(format)?;
        let server = Server::bind_with_log(config, log.clone()).await?;
        Ok(Self { server, log, signal })
    }

    /// Serves until a signal comes, and then finishes the log.
    pub async fn run(self) -> Result<(), Error> {
        let mut signalled_at = Instant::now();
        let stop = async {
            self.signal.await;
            signalled_at = Instant::now();
        };
        self.server.run(stop).await;

        let time_left = EXIT_TIMEOUT.saturating_sub(signalled_at.elapsed());
        let unwritten = self.log.finish(time_left).await;
        if unwritten > 0 {
            let warning =
                format!("{unwritten} log lines were left unwritten, as stdout was not being read");
            // stderr may be the same stalled pipe.
            let _ = timeout(STDERR_TIMEOUT, spawn_blocking(|| print_note(warning))).await;
        }
        Ok(())
    }
}

/// Says on stderr where the page is, or why its port could not be had. Returns the page's URL, if
/// there is a page.
fn announce_page(server: &Server) -> Option<String> {
    match server.web_addr() {
        Ok(Some(address)) => {
            let url = page_url(server, address);
            print_note(format_args!("in a browser, open {url}"));
            Some(url)
        }
        Ok(None) => None,
        Err(cause) => {
            print_note(format_args!("warning: there is no page for browsers: {cause}"));
            None
        }
    }
}

/// Returns what to open in a browser, with a slash at its end.
fn page_url(server: &Server, address: SocketAddr) -> String {
    match server.public_url() {
        Some(url) => url.to_string(),
        None if address.ip().is_unspecified() => format!("http://HOST:{}/", address.port()),
        None => format!("http://{address}/"),
    }
}

/// Draws a teacher's key. It has 80 random bits, and no character that could be taken for another.
fn draw_key() -> Box<str> {
    const SYMBOLS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
    let bytes: [u8; 16] = rand::random();
    bytes.into_iter().map(|byte| char::from(SYMBOLS[usize::from(byte) % SYMBOLS.len()])).collect()
}

/// Returns the line that says how to get a teacher's rights. A key that the instructor chose is not
/// shown, as it may be used again.
fn how_to_teach(drawn_key: Option<&str>, page: Option<&str>) -> String {
    let key = drawn_key.unwrap_or("KEY");
    let link = page.map(|url| format!("open {url}#teacher={key} or ")).unwrap_or_default();
    let remark =
        if drawn_key.is_some() { "keep this from the class" } else { "KEY is your --teacher-key" };
    format!("for teachers ({remark}): {link}type: teacher {key}")
}

/// Returns the lines that say the server is ready, and how to reach it with `nc`.
fn how_to_connect(address: SocketAddr) -> String {
    let ip = address.ip();
    let port = address.port();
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
