//! A child process whose output arrives through a channel, and which dies with all that it started.

use std::io::{self, PipeWriter, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

/// In the output, this means that all before it is complete. The launchers print it too.
const MARKER: &[u8] = b"\0nimlab\0";
/// The bytes that one process may print. A whole game takes a few thousand.
const MAX_OUTPUT: u64 = 256 * 1024;

pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: PipeWriter,
    /// Our own end of the pipe that the child prints to.
    output: PipeWriter,
    chunks: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Received {
    Nothing,
    Text,
    Marker,
    TooMuch,
}

/// What a process and its descendants are doing. Only Linux tells; elsewhere it is the default.
#[derive(Default)]
pub struct Activity {
    /// One of them has read all that was typed, and waits for more.
    pub is_reading: bool,
    /// One of them has a core, or waits for one.
    pub is_running: bool,
    pub processor_time: Duration,
}

impl Process {
    /// Stdout and stderr share a pipe, which keeps their lines in order.
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let ((stdin, input), (reader, output)) = (io::pipe()?, io::pipe()?);
        command.stdin(stdin).stdout(output.try_clone()?).stderr(output.try_clone()?);
        command.env_remove("NIMLAB_TEACHER_KEY");
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let child = command.wrap(KillOnDrop).spawn()?;

        // A read of a pipe cannot time out on every system, but a wait on a channel can.
        let (sender, chunks) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            let (mut reader, mut chunk) = (reader.take(MAX_OUTPUT), [0; 4096]);
            while let Ok(length @ 1..) = reader.read(&mut chunk)
                && sender.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { child, input, output, chunks, unread: Vec::new() })
    }

    pub fn activity(&self) -> Activity {
        #[cfg(target_os = "linux")]
        if let Some(activity) = Activity::of(self.child.id(), &self.input) {
            return activity;
        }
        Activity::default()
    }

    pub fn type_line(&mut self, line: &str) {
        // This fails only if the process has stopped reading, which its output will show.
        let _ = self.input.write_all(format!("{line}\n").as_bytes());
    }

    /// Of the child itself. The two wrappers would wait for what it started, too.
    pub fn exit_status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.child.inner_mut().inner_mut().try_wait()
    }

    pub fn receive(&mut self, timeout: Duration) -> Received {
        if self.marker().is_some() {
            return Received::Marker;
        }
        match self.chunks.recv_timeout(timeout) {
            Ok(chunk) => {
                self.unread.extend(chunk);
                self.unread.extend(self.chunks.try_iter().flatten());
                if self.marker().is_some() { Received::Marker } else { Received::Text }
            }
            Err(RecvTimeoutError::Timeout) => Received::Nothing,
            Err(RecvTimeoutError::Disconnected) => Received::TooMuch,
        }
    }

    /// Receives what is still in the pipe, by sending a marker after it.
    pub fn catch_up(&mut self) -> Received {
        let _ = self.output.write_all(MARKER);
        loop {
            match self.receive(Duration::MAX) {
                Received::Text => {}
                end => return end,
            }
        }
    }

    /// What has been received, up to any marker.
    pub fn peek(&self) -> String {
        let end = self.marker().unwrap_or(self.unread.len());
        String::from_utf8_lossy(&self.unread[..end]).replace("\r\n", "\n")
    }

    pub fn take(&mut self) -> String {
        let text = self.peek();
        self.unread.drain(..self.marker().map_or(self.unread.len(), |at| at + MARKER.len()));
        text
    }

    fn marker(&self) -> Option<usize> {
        memchr::memmem::find(&self.unread, MARKER)
    }
}
