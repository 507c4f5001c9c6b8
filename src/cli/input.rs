//! The files and values that an instructor gives to `roster`, `grading`, `results` and `award`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::course::{Mark, POINTS};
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
    let all = || Vec::from_iter(Mark::all().map(|mark| mark.to_string())).join(", ");
    Mark::named(&text.trim().to_lowercase())
        .ok_or_else(|| format!("there is no such mark. The marks are {}", all()))
}

/// `lesson1`, or with a weight `lesson1=3`.
pub fn weighted_mark(text: &str) -> Result<(Mark, f64), String> {
    let (name, weight) = text.split_once('=').unwrap_or((text, "1"));
    Ok((mark(name)?, points(weight)?))
}

pub fn points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().parse().ok().filter(|points| POINTS.contains(points));
    points.ok_or("give a number from 0.01 to 1000000, such as 10 or 2.5")
}
