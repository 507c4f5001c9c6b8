//! A child process whose output arrives through a channel, and which dies with all that it started.

use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use memchr::memmem::find;
use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

use super::confine::Watchdog;
use super::launch::Confinement;
use super::streams::Streams;

/// The bytes that a launcher prints when its program waits for input.
const MARKER: &[u8] = b"\0nimlab\0";
/// The bytes that we add to the output ourselves. When they arrive, so has all that was printed
/// before.
const CAUGHT_UP: &[u8] = b"\0caught up\0";
/// How long we wait for `CAUGHT_UP`, which is lost only if the program tampers with its terminal.
const CATCH_UP_TIME: Duration = Duration::from_secs(10);
/// The bytes that one process may print. A whole game takes a few thousand.
const MAX_OUTPUT: u64 = 256 * 1024;

/// A running child. Dropping it kills its whole process group.
pub struct Process {
    /// The watchdog of a confined child.
    watchdog: Option<Watchdog>,
    child: Box<dyn ChildWrapper>,
    /// Our end of the child's input.
    keyboard: File,
    /// The child's end of its input, by which we see whether it has read everything.
    #[cfg(target_os = "linux")]
    childs_input: File,
    /// The child's end of its output, to which we write `CAUGHT_UP`.
    childs_output: File,
    /// The output, from the thread that reads it. The channel closes at `MAX_OUTPUT`.
    chunks: Receiver<Vec<u8>>,
    /// The output that has been received, and not yet taken.
    unread: Vec<u8>,
}

/// What came of waiting for output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Received {
    Nothing,
    Text,
    /// A launcher's marker is among the unread output.
    Marker,
    /// The child has printed all that it may.
    TooMuch,
}

/// What a process and its descendants are doing. Only Linux tells; elsewhere it is the default.
#[derive(Default)]
pub struct Activity {
    /// Whether one of the processes has read all that was typed, and waits for more.
    pub is_reading: bool,
    /// Whether one of the processes has a core, or waits for one.
    pub is_running: bool,
    /// The processor time that they have used together.
    pub processor_time: Duration,
}

impl Process {
    /// Starts the command in a session of its own, so that it cannot reach the user's terminal.
    pub fn spawn(
        mut command: Command,
        streams: Streams,
        confinement: Option<&Confinement>,
    ) -> io::Result<Self> {
        let Streams { childs_input, childs_output, keyboard, screen } = streams;
        command.stdin(childs_input.try_clone()?);
        command.stdout(childs_output.try_clone()?).stderr(childs_output.try_clone()?);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.wrap(KillOnDrop).spawn()?;
        let watchdog = match confinement {
            Some(confinement) => Some(Watchdog::start(child.id(), &confinement.writable)?),
            None => None,
        };

        // A read of a pipe cannot time out on every system, but a wait on a channel can.
        let (sender, chunks) = mpsc::channel();
        thread::Builder::new().spawn(move || forward(screen, sender))?;
        Ok(Self {
            watchdog,
            child,
            keyboard,
            #[cfg(target_os = "linux")]
            childs_input,
            childs_output,
            chunks,
            unread: Vec::new(),
        })
    }

    /// Asks the system what the child and its descendants are doing.
    pub fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        if let Some(activity) = Activity::read(self.child.id(), &self.childs_input) {
            return activity;
        }
        Activity::default()
    }

    /// Whether the child was killed for using more than a confined program may.
    pub fn has_exceeded_limit(&self) -> bool {
        self.watchdog.as_ref().is_some_and(Watchdog::has_killed)
    }

    /// Types a line. If the child has stopped reading, its output will show that.
    pub fn type_line(&mut self, line: &str) {
        let _ = self.keyboard.write_all(format!("{line}\n").as_bytes());
    }

    /// Returns how the child itself has ended, if it has, and then kills what it left running.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        // Ask the bare child. The two wrappers from `spawn` would wait for its descendants, too.
        let status = self.child.inner_mut().inner_mut().try_wait()?;
        if status.is_some() {
            // This fails if nothing is left.
            let _ = self.child.start_kill();
        }
        Ok(status)
    }

    /// Waits for more output, unless a marker is there already.
    pub fn receive(&mut self, timeout: Duration) -> Received {
        if self.has_marker() {
            return Received::Marker;
        }
        match self.receive_chunks(timeout) {
            Received::Text if self.has_marker() => Received::Marker,
            received => received,
        }
    }

    /// Receives all that has been printed so far. The result is `TooMuch` if that is over the
    /// limit.
    pub fn catch_up(&mut self) -> Received {
        let _ = self.childs_output.write_all(CAUGHT_UP);
        loop {
            let received = self.receive_chunks(CATCH_UP_TIME);
            if let Some(at) = find(&self.unread, CAUGHT_UP) {
                self.unread.drain(at..at + CAUGHT_UP.len());
                return Received::Text;
            }
            if received != Received::Text {
                return received;
            }
        }
    }

    /// Drops a typed line that the program has repeated, as a line editor does at a terminal. Such
    /// an echo ends in a carriage return, which nothing else that is printed there does.
    pub fn drop_echo(&mut self, line: &str) {
        let echo = format!("{line}\r\n");
        if cfg!(unix) && self.unread.starts_with(echo.as_bytes()) {
            self.unread.drain(..echo.len());
        }
    }

    /// Whether a launcher's marker has been received, and not yet taken.
    pub fn has_marker(&self) -> bool {
        self.find_marker().is_some()
    }

    /// Returns what has been received, up to any marker.
    pub fn peek_output(&self) -> String {
        let end = self.find_marker().unwrap_or(self.unread.len());
        String::from_utf8_lossy(&self.unread[..end]).replace("\r\n", "\n")
    }

    /// Returns what has been received up to any marker, and removes that and the marker.
    pub fn take_output(&mut self) -> String {
        let text = self.peek_output();
        let end = match self.find_marker() {
            Some(at) => at + MARKER.len(),
            None => self.unread.len(),
        };
        self.unread.drain(..end);
        text
    }

    /// Waits up to that long for output, and adds all that has come to `unread`.
    fn receive_chunks(&mut self, timeout: Duration) -> Received {
        match self.chunks.recv_timeout(timeout) {
            Ok(chunk) => {
                self.unread.extend(chunk);
                self.unread.extend(self.chunks.try_iter().flatten());
                Received::Text
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::TooMuch,
        }
    }

    /// Returns where the first marker is in `unread`.
    fn find_marker(&self) -> Option<usize> {
        find(&self.unread, MARKER)
    }
}

/// Sends the output on, up to the limit. The rest is thrown away, so that no write to it blocks.
fn forward(screen: File, sender: Sender<Vec<u8>>) {
    let mut limited = (&screen).take(MAX_OUTPUT);
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = limited.read(&mut chunk) {
        if sender.send(chunk[..length].to_vec()).is_err() {
            return;
        }
    }
    // The closed channel tells the receiver that there was too much.
    drop(sender);
    let _ = io::copy(&mut &screen, &mut io::sink());
}
