//! Where a command's result goes: stdout, or a new private file.

use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::error::Error;
use crate::records::{RemoveOnDrop, write_new};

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
    write_new(path, bytes)
        .map(RemoveOnDrop::keep)
        .map_err(|cause| unwritable(path, &cause, "--out"))
}

pub fn unwritable(path: &Path, cause: &io::Error, option: &str) -> Error {
    let remedy = match cause.kind() {
        ErrorKind::AlreadyExists => {
            format!("It is never overwritten, so give {option} another name")
        }
        _ => format!("Give {option} a place that you can write to"),
    };
    Error::failure(format!("cannot write {}: {cause}. {remedy}.", path.display()))
}
