//! Lines wait here for a thread that writes them, so that a slow reader never blocks the runtime.
//!
//! Pushing always succeeds. The bound is kept by the tasks, which wait for room before they take on
//! more work.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use tokio::sync::Notify;

use crate::error::note;
use crate::sync::lock;

/// A pause between batches saves a wake-up and a system call for each line.
const BATCH_INTERVAL: Duration = Duration::from_millis(2);
/// A pipe takes this much whole or not at all, so a stalled reader never gets half a line.
const ATOMIC_WRITE: usize = 4096;

#[derive(Default)]
pub struct Queue {
    text: Mutex<String>,
    filled: Condvar,
    /// Lines pushed and not yet written, including those that are being written.
    waiting: AtomicUsize,
    written: Notify,
}

impl Queue {
    pub fn push(&self, line: &str) {
        self.waiting.fetch_add(1, SeqCst);
        let mut text = lock(&self.text);
        if text.is_empty() {
            self.filled.notify_one();
        }
        text.push_str(line);
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(SeqCst)
    }

    pub async fn until_fewer_than(&self, lines: usize) {
        while self.waiting() >= lines {
            let written = self.written.notified();
            // The writer may have finished just before we began to listen.
            if self.waiting() >= lines {
                written.await;
            }
        }
    }

    pub fn write_forever(&self) {
        let mut batch = String::new();
        let mut warned = false;
        loop {
            let text = self.filled.wait_while(lock(&self.text), |text| text.is_empty());
            mem::swap(&mut batch, &mut text.unwrap_or_else(PoisonError::into_inner));
            let mut rest = batch.as_bytes();
            while !rest.is_empty() {
                let last_newline =
                    rest[..rest.len().min(ATOMIC_WRITE)].iter().rposition(|&b| b == b'\n');
                let piece;
                (piece, rest) = rest.split_at(last_newline.map_or(rest.len(), |index| index + 1));
                if let Err(cause) = write_stdout(piece)
                    && !mem::replace(&mut warned, true)
                {
                    note(format_args!("cannot write the log ({cause}); play goes on without it"));
                }
                // A narrow sum lets the compiler count many bytes at a time.
                let lines: u16 = piece.iter().map(|&byte| u16::from(byte == b'\n')).sum();
                self.waiting.fetch_sub(lines.into(), SeqCst);
                self.written.notify_waiters();
            }
            batch.clear();
            batch.shrink_to(64 * ATOMIC_WRITE);
            thread::sleep(BATCH_INTERVAL);
        }
    }
}

/// Like `write_all`, but it also waits for a stdout that another program made non-blocking.
fn write_stdout(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match io::stdout().write(bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(written) => bytes = &bytes[written..],
            Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                thread::sleep(BATCH_INTERVAL);
            }
            Err(e) => return Err(e),
        }
    }
    Ok(())
}
