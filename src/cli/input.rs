//! The files and values that an instructor gives to `roster`, `results` and `award`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::course::Mark;
use crate::error::Error;
use crate::lms::sheet;
use crate::unicode;

/// A file's name for messages, and its bytes. `-` is stdin.
pub fn read(file: &Path) -> Result<(String, Vec<u8>), Error> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { file.display().to_string() };
    let unreadable = |cause| {
        Error::failure(format!("cannot read {name}: {cause}. Check the name and the folder."))
    };
    let source: Box<dyn Read> = if is_stdin {
        Box::new(io::stdin())
    } else {
        Box::new(File::open(file).map_err(unreadable)?)
    };
    // One byte too many is enough for the reader to refuse it.
    let mut bytes = Vec::new();
    source.take(sheet::MAX_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    Ok((name, bytes))
}

/// What is wrong with a file. A cause that ends in a list gets no full stop.
pub fn refused(name: &str, cause: impl ToString) -> Error {
    let cause = cause.to_string();
    Error::failure(format!("{name}: {cause}{}", if cause.contains('\n') { "" } else { "." }))
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    unicode::encoding_named(name).ok_or(
        "give a name such as utf-8, windows-1250, windows-1251, macintosh, shift_jis, gbk or \
         euc-kr. If yours is not known, save the file as CSV UTF-8",
    )
}

pub fn mark(text: &str) -> Result<Mark, String> {
    Mark::named(&text.trim().to_lowercase())
        .ok_or_else(|| format!("there is no such mark. The marks are {}", list(Mark::all())))
}

pub fn list(marks: impl Iterator<Item = Mark>) -> String {
    marks.map(|mark| mark.to_string()).collect::<Vec<_>>().join(", ")
}
