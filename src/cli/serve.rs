//! `nimlab serve`: the server and its log.

use std::fmt::Display;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::task::spawn_blocking;
use tokio::time::{Instant, timeout};

use super::options::Options;
use super::signals::{hangup_would_kill, stop_signal};
use crate::error::{Error, note};
use crate::log::Log;
use crate::server::Server;

/// The time from the signal that players and the log may use. We promise to exit within 5 s.
const EXIT_TIMEOUT: Duration = Duration::from_millis(4200);
/// How long the last note on stderr may take.
const STDERR_TIMEOUT: Duration = Duration::from_millis(200);

pub async fn run(mut options: Options) -> Result<(), Error> {
    let signal = stop_signal(hangup_would_kill())?;
    let log = Log::start(options.log_format)?;
    let database = options.storage.path();
    let drawn_key = options.teacher_key.is_none().then(draw_key);
    options.teacher_key = options.teacher_key.or(drawn_key.clone());
    let server = Server::bind_with_log(options.config()?, log.clone()).await?;
    note(how_to_connect(server.local_addr()));
    match server.page_url() {
        Ok(Some(url)) => note(format_args!("in a browser, open {url}")),
        Ok(None) => {}
        Err(cause) => note(format_args!("warning: there is no page for browsers: {cause}")),
    }
    note(how_to_teach(drawn_key.as_deref(), server.page_url().ok().flatten()));
    let absence = if database.exists() { "" } else { " (none yet, so everybody plays as a guest)" };
    note(format_args!("database: {}{absence}", database.display()));

    let mut signalled = Instant::now();
    let stop = async {
        signal.await;
        signalled = Instant::now();
    };
    server.run(stop).await;

    let unwritten = log.finish(EXIT_TIMEOUT.saturating_sub(signalled.elapsed())).await;
    if unwritten > 0 {
        let news =
            format!("{unwritten} log lines were left unwritten, as stdout was not being read");
        // stderr may be the same stalled pipe.
        let _ = timeout(STDERR_TIMEOUT, spawn_blocking(|| note(news))).await;
    }
    Ok(())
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
