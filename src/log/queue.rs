//! Lines wait here for a thread that writes them, so that a slow reader never blocks the runtime.
//!
//! Adding a line always succeeds. The bound is kept by the tasks, which wait for room before they
//! take on more work.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use tokio::sync::Notify;

use crate::error::print_note;
use crate::sync::lock;

/// A pause between batches saves a wake-up and a system call for each line.
const BATCH_INTERVAL: Duration = Duration::from_millis(2);
/// A pipe takes this much whole or not at all, so a stalled reader never gets half a line.
const ATOMIC_WRITE: usize = 4096;
/// How many bytes the buffer keeps between batches, so that a stall does not hold memory for ever.
const KEPT_CAPACITY: usize = 256 * 1024;

/// The lines that have been logged and not yet written.
#[derive(Default)]
pub struct Queue {
    /// The lines that the writer has not yet taken, one after another.
    text: Mutex<Vec<u8>>,
    /// Wakes the writer when `text` stops being empty.
    filled: Condvar,
    /// Lines added and not yet written, including those that are being written.
    waiting: AtomicUsize,
    /// Wakes the tasks that wait for room, after each write.
    written: Notify,
}

/// Lets tracing-subscriber write to the queue as it would to stdout.
impl Write for &Queue {
    /// Adds the lines to the queue. The formatter always writes whole lines.
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        self.waiting.fetch_add(count_lines(lines), SeqCst);
        let mut text = lock(&self.text);
        if text.is_empty() {
            self.filled.notify_one();
        }
        text.extend_from_slice(lines);
        Ok(lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Queue {
    /// Returns how many lines are still to be written.
    pub fn waiting(&self) -> usize {
        self.waiting.load(SeqCst)
    }

    /// Returns once fewer than `lines` lines are still to be written.
    pub async fn until_fewer_than(&self, lines: usize) {
        while self.waiting() >= lines {
            let written = self.written.notified();
            // The writer may have finished just before we began to listen.
            if self.waiting() >= lines {
                written.await;
            }
        }
    }

    /// Writes the lines to stdout as they come. This is all that the log's thread does.
    pub fn write_forever(&self) {
        let mut batch = Vec::new();
        let mut has_warned = false;
        loop {
            self.take_lines(&mut batch);
            let mut rest = batch.as_slice();
            while !rest.is_empty() {
                let piece = first_whole_lines(rest);
                rest = &rest[piece.len()..];
                if let Err(cause) = write_stdout(piece)
                    && !has_warned
                {
                    has_warned = true;
                    print_note(format_args!(
                        "cannot write the log ({cause}); play goes on without it"
                    ));
                }
                self.waiting.fetch_sub(count_lines(piece), SeqCst);
                self.written.notify_waiters();
            }
            batch.clear();
            batch.shrink_to(KEPT_CAPACITY);
            thread::sleep(BATCH_INTERVAL);
        }
    }

    /// Waits until there are lines, and swaps them for the empty `batch`.
    fn take_lines(&self, batch: &mut Vec<u8>) {
        let woken = self.filled.wait_while(lock(&self.text), |text| text.is_empty());
        let mut text = woken.unwrap_or_else(PoisonError::into_inner);
        mem::swap(batch, &mut text);
    }
}

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// Returns as many whole lines from the start as one atomic write can take. If even the first line
/// is too long for that, it returns everything.
fn first_whole_lines(lines: &[u8]) -> &[u8] {
    let most = &lines[..lines.len().min(ATOMIC_WRITE)];
    match memchr::memrchr(b'\n', most) {
        Some(last_line_feed) => &lines[..=last_line_feed],
        None => lines,
    }
}

/// Writes all the bytes to stdout. Unlike `write_all`, it waits for a stdout that another program
/// has made non-blocking.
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
