//! Where a command's result goes: stdout, or a new private file.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::error::Error;
use crate::records::{private_options, write_new};

/// Writes to stdout. Unlike `print!`, it reports a closed or full stream.
pub fn print(bytes: &[u8]) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|cause| {
        Error::failure(format!("cannot write to stdout: {cause}. Check where it is sent."))
    })
}

/// Writes to the file if there is one, which must be new, or else to stdout.
pub fn deliver(bytes: &[u8], out: Option<&Path>) -> Result<(), Error> {
    let Some(path) = out else { return print(bytes) };
    let file = write_new(path, bytes).map_err(|cause| unwritable(path, &cause, "--out"))?;
    file.keep();
    Ok(())
}

/// Writes a file that only its owner can read, in place of any that is there.
pub fn overwrite_privately(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = private_options().create(true).truncate(true).open(path)?;
    // A file that is not ours to change keeps the mode that its owner chose.
    let _ = make_private(&file);
    file.write_all(bytes)
}

/// Lets only its owner read the stream, if it is a file. A terminal or a pipe is left alone.
#[cfg(unix)]
pub fn make_private(stream: impl std::os::fd::AsFd) -> io::Result<()> {
    use std::fs::{File, Permissions};
    use std::os::unix::fs::PermissionsExt;

    let file = File::from(stream.as_fd().try_clone_to_owned()?);
    if file.metadata()?.is_file() {
        file.set_permissions(Permissions::from_mode(0o600))?;
    }
    Ok(())
}

/// Does nothing, as a file on Windows has the rights of its folder.
#[cfg(windows)]
pub fn make_private<Stream>(_stream: Stream) -> io::Result<()> {
    Ok(())
}

/// Returns the error for a file that an option names, and that could not be written.
pub fn unwritable(path: &Path, cause: &io::Error, option: &str) -> Error {
    let remedy = match cause.kind() {
        ErrorKind::AlreadyExists => {
            format!("It is never overwritten, so give {option} another name")
        }
        _ => format!("Give {option} a place that you can write to"),
    };
    Error::failure(format!("cannot write {}: {cause}. {remedy}.", path.display()))
}
