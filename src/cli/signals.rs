//! The signals that stop a server or a check.

use std::io;

use crate::error::Error;

/// Returns a future that completes at SIGINT or SIGTERM, and with `on_hangup` at SIGHUP too. It
/// listens from this call on, so that a signal during start-up is not missed.
pub fn stop_signal(on_hangup: bool) -> Result<impl Future<Output = ()>, Error> {
    listen(on_hangup).map_err(|cause| Error::failure(format!("cannot watch for signals: {cause}")))
}

/// Whether SIGHUP, which a dropped SSH session sends, would end this process.
///
/// `nohup` has the signal ignored, which a handler of ours would undo. Without unsafe code, only
/// Linux tells which signals are ignored, so elsewhere the result is false.
pub fn hangup_would_kill() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(ignored) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else {
        return false;
    };
    // The ignored signals are a mask in hex, whose lowest bit is signal 1, SIGHUP.
    let last_digit = ignored.chars().last().and_then(|digit| digit.to_digit(16));
    last_digit.is_some_and(|bits| bits & 1 == 0)
}

/// Installs the handlers, and returns a future that completes at the first signal.
#[cfg(unix)]
fn listen(on_hangup: bool) -> io::Result<impl Future<Output = ()>> {
    use futures::future::OptionFuture;
    use tokio::signal::unix::{Signal, SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hangup = if on_hangup { Some(signal(SignalKind::hangup())?) } else { None };
    Ok(async move {
        tokio::select! {
            Some(_) = OptionFuture::from(hangup.as_mut().map(Signal::recv)) => {}
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

/// Returns a future that completes at Ctrl-C, or when the console is closed.
#[cfg(windows)]
fn listen(_on_hangup: bool) -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    let mut close = tokio::signal::windows::ctrl_close()?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = close.recv() => {}
        }
    })
}
