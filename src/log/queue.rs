//! Lines wait here for a thread that writes them, so that a slow reader never blocks the runtime.
//!
//! Pushing always succeeds. The bound is kept by the tasks, which await [`room`] before they take
//! on more work. There is one queue, as there is one stdout.

use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use tokio::sync::Notify;

use crate::error::note;

const MAX_WAITING: usize = 100_000;
/// Resting between batches saves a wake-up and a system call for each line.
const REST: Duration = Duration::from_millis(2);
/// A pipe takes this much whole or not at all, so a stalled reader is left no half line.
const PIECE: usize = 4096;

static TEXT: Mutex<String> = Mutex::new(String::new());
static FILLED: Condvar = Condvar::new();
/// Lines pushed and not yet written, counting those in the writer's hands.
static WAITING: AtomicUsize = AtomicUsize::new(0);
static WRITTEN: Notify = Notify::const_new();
static STALLS: Mutex<Stalls> = Mutex::new(Stalls { past: Duration::ZERO, full_since: None });

/// The times when the queue was full.
struct Stalls {
    past: Duration,
    full_since: Option<Instant>,
}

pub fn push(line: &str) {
    if WAITING.fetch_add(1, SeqCst) == MAX_WAITING - 1 {
        lock(&STALLS).full_since.get_or_insert_with(Instant::now);
    }
    let mut text = lock(&TEXT);
    if text.is_empty() {
        FILLED.notify_one();
    }
    text.push_str(line);
}

/// Returns once the queue has room.
pub async fn room() {
    until_fewer_than(MAX_WAITING).await;
}

/// For how long the queue has been full in all, a stall that still lasts included.
pub fn held_up() -> Duration {
    let stalls = lock(&STALLS);
    stalls.past + stalls.full_since.map_or(Duration::ZERO, |since| since.elapsed())
}

/// Waits for the queue to empty, and returns how many lines are still unwritten.
pub async fn finish(patience: Duration) -> usize {
    let _ = tokio::time::timeout(patience, until_fewer_than(1)).await;
    WAITING.load(SeqCst)
}

async fn until_fewer_than(lines: usize) {
    while WAITING.load(SeqCst) >= lines {
        let written = WRITTEN.notified();
        // The writer may have finished just before we began to listen.
        if WAITING.load(SeqCst) >= lines {
            written.await;
        }
    }
}

pub fn start_writer() -> io::Result<()> {
    thread::Builder::new().name("log".into()).spawn(write_forever).map(drop)
}

fn write_forever() {
    let mut batch = String::new();
    let mut warned = false;
    loop {
        let text = TEXT.lock().and_then(|text| FILLED.wait_while(text, |text| text.is_empty()));
        mem::swap(&mut batch, &mut text.unwrap_or_else(PoisonError::into_inner));
        let mut rest = batch.as_bytes();
        while !rest.is_empty() {
            let last_newline = rest[..rest.len().min(PIECE)].iter().rposition(|&b| b == b'\n');
            let piece;
            (piece, rest) = rest.split_at(last_newline.map_or(rest.len(), |index| index + 1));
            if let Err(cause) = write_patiently(piece)
                && !mem::replace(&mut warned, true)
            {
                note(format_args!("cannot write the log ({cause}); play goes on without it"));
            }
            count_written(piece.iter().filter(|&&b| b == b'\n').count());
        }
        batch.clear();
        batch.shrink_to(64 * PIECE);
        thread::sleep(REST);
    }
}

fn count_written(lines: usize) {
    let mut stalls = lock(&STALLS);
    if let Some(since) = stalls.full_since.take_if(|_| WAITING.load(SeqCst) - lines < MAX_WAITING) {
        stalls.past += since.elapsed();
    }
    WAITING.fetch_sub(lines, SeqCst);
    WRITTEN.notify_waiters();
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Like `write_all`, but it also waits for a stdout that another program made non-blocking.
fn write_patiently(mut bytes: &[u8]) -> io::Result<()> {
    while !bytes.is_empty() {
        match io::stdout().write(bytes) {
            Ok(0) => return Err(ErrorKind::WriteZero.into()),
            Ok(written) => bytes = &bytes[written..],
            Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                thread::sleep(REST);
            }
            Err(e) => return Err(e),
        }
    }
    Ok(())
}
