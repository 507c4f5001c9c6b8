//! Where a command's result goes: stdout, or a new private file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::error::Error;
use crate::records::private;

/// Without it, Excel garbles names.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Removes a file that this command made, unless the command got far enough to keep it.
pub struct RemoveOnDrop(pub Option<PathBuf>);

impl RemoveOnDrop {
    pub fn keep(mut self) {
        self.0 = None;
    }
}

impl Drop for RemoveOnDrop {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
        }
    }
}

/// Writes to stdout. Unlike `print!`, it reports a closed or full stream.
pub fn print(bytes: &[u8]) -> Result<(), Error> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(bytes).and_then(|()| stdout.flush());
    written.map_err(|cause| {
        Error::failure(format!("cannot write to stdout: {cause}. Check where it is sent."))
    })
}

/// Writes to the file if there is one, which must be new, or else to stdout.
pub fn deliver(bytes: &[u8], out: Option<&Path>) -> Result<RemoveOnDrop, Error> {
    let Some(path) = out else { return print(bytes).map(|()| RemoveOnDrop(None)) };
    let failed = |cause: io::Error| {
        let remedy = match cause.kind() {
            ErrorKind::AlreadyExists => "It is never overwritten, so give --out another name",
            _ => "Give --out a place that you can write to",
        };
        Error::failure(format!("cannot write {}: {cause}. {remedy}.", path.display()))
    };
    let mut file: File = private().create_new(true).open(path).map_err(failed)?;
    let made = RemoveOnDrop(Some(path.into()));
    file.write_all(&[BYTE_ORDER_MARK, bytes].concat())
        .and_then(|()| file.sync_all())
        .map_err(failed)?;
    Ok(made)
}
