//! The signals that stop a server or a check.

use std::io;

use crate::error::Error;

/// Listens from this call on, so that a signal during start-up is not missed.
pub fn stop_signal(on_hangup: bool) -> Result<impl Future<Output = ()>, Error> {
    listen(on_hangup).map_err(|cause| Error::failure(format!("cannot watch for signals: {cause}")))
}

/// A dropped SSH session sends SIGHUP. `nohup` has it ignored, which a handler of ours would undo.
/// Only Linux tells a program that without unsafe code, so elsewhere this is false.
pub fn hangup_would_kill() -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    // It is a mask in hex, whose lowest bit is signal 1.
    ignored.and_then(|mask| mask.chars().last()?.to_digit(16)).is_some_and(|bits| bits & 1 == 0)
}

#[cfg(unix)]
fn listen(on_hangup: bool) -> io::Result<impl Future<Output = ()>> {
    use futures::future::OptionFuture;
    use tokio::signal::unix::{Signal, SignalKind, signal};
    let mut terminate = signal(SignalKind::terminate())?;
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut hangup = on_hangup.then(|| signal(SignalKind::hangup())).transpose()?;
    Ok(async move {
        tokio::select! {
            Some(_) = OptionFuture::from(hangup.as_mut().map(Signal::recv)) => {}
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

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
