//! What a child process reads from and prints to: two pipes, or a pseudo-terminal.

use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::fd::OwnedFd as Handle;
#[cfg(windows)]
use std::os::windows::io::OwnedHandle as Handle;

/// The two ends of a child's input, and the two of its output. Stdout and stderr share one stream,
/// which keeps their lines in order.
pub struct Streams {
    pub childs_input: File,
    pub childs_output: File,
    /// Our end of the input: the child reads what is written here.
    pub keyboard: File,
    /// Our end of the output: what the child prints is read here.
    pub screen: File,
}

impl Streams {
    /// Makes a pipe in each direction.
    pub fn pipes() -> io::Result<Self> {
        let (childs_input, keyboard) = io::pipe()?;
        let (screen, childs_output) = io::pipe()?;
        Ok(Self {
            childs_input: Handle::from(childs_input).into(),
            childs_output: Handle::from(childs_output).into(),
            keyboard: Handle::from(keyboard).into(),
            screen: Handle::from(screen).into(),
        })
    }

    /// Makes a pseudo-terminal, at which C's library prints a prompt before it reads. It does not
    /// repeat what is typed, and changes nothing that is printed.
    #[cfg(unix)]
    pub fn terminal() -> io::Result<Self> {
        use rustix::fs::{Mode, OFlags, open};
        use rustix::io::{FdFlags, fcntl_setfd};
        use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
        use rustix::termios::{LocalModes, OptionalActions, OutputModes, Winsize};
        use rustix::termios::{tcgetattr, tcsetattr, tcsetwinsize};

        let ours = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY)?;
        fcntl_setfd(&ours, FdFlags::CLOEXEC)?;
        grantpt(&ours)?;
        unlockpt(&ours)?;
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = open(ptsname(&ours, Vec::new())?, flags, Mode::empty())?;

        let mut modes = tcgetattr(&theirs)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&theirs, OptionalActions::Now, &modes)?;
        tcsetwinsize(&theirs, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })?;
        Ok(Self {
            childs_input: theirs.try_clone()?.into(),
            childs_output: theirs.into(),
            keyboard: ours.try_clone()?.into(),
            screen: ours.into(),
        })
    }

    /// Makes pipes, as a console on Windows would redraw what the program prints.
    #[cfg(windows)]
    pub fn terminal() -> io::Result<Self> {
        Self::pipes()
    }
}
