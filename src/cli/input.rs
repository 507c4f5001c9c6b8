//! The files and values that an instructor gives to `roster`, `grading`, `results` and `award`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::Encoding;

use crate::course::{Mark, POINTS};
use crate::error::Error;
use crate::lms::sheet;
use crate::unicode;

/// Reads a file, or stdin if it is `-`. Returns its name for messages, and its bytes.
pub fn read(file: &Path) -> Result<(String, Vec<u8>), Error> {
    let is_stdin = file == Path::new("-");
    let name = if is_stdin { "stdin".into() } else { file.display().to_string() };
    let bytes =
        if is_stdin { read_limited(io::stdin()) } else { File::open(file).and_then(read_limited) };
    match bytes {
        Ok(bytes) => Ok((name, bytes)),
        Err(cause) => Err(Error::failure(format!(
            "cannot read {name}: {cause}. Check the name and the folder."
        ))),
    }
}

/// Reads at most one byte more than a sheet may have, which is enough for its reader to refuse it.
fn read_limited(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(sheet::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Returns the error for a file whose contents are refused. A cause that ends in a list gets no
/// full stop.
pub fn refused(name: &str, cause: impl ToString) -> Error {
    let cause = cause.to_string();
    let full_stop = if cause.contains('\n') { "" } else { "." };
    Error::failure(format!("{name}: {cause}{full_stop}"))
}

/// Reads the name of an encoding, such as `windows-1250`.
pub fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    unicode::encoding_named(name).ok_or(
        "give a name such as utf-8, windows-1250, windows-1251, macintosh, shift_jis, gbk or \
         euc-kr. If yours is not known, save the file as CSV UTF-8",
    )
}

/// Reads the name of a mark, in either case. The error lists all the marks.
pub fn parse_mark(text: &str) -> Result<Mark, String> {
    Mark::named(&text.trim().to_lowercase()).ok_or_else(|| {
        let marks: Vec<String> = Mark::all().map(|mark| mark.to_string()).collect();
        format!("there is no such mark. The marks are {}", marks.join(", "))
    })
}

/// Reads a mark with its weight, such as `lesson1=3`. A mark alone has the weight 1.
pub fn parse_weighted_mark(text: &str) -> Result<(Mark, f64), String> {
    let (name, weight) = text.split_once('=').unwrap_or((text, "1"));
    Ok((parse_mark(name)?, parse_points(weight)?))
}

/// Reads a number of points, which must lie within [`POINTS`].
pub fn parse_points(text: &str) -> Result<f64, &'static str> {
    match text.trim().parse() {
        Ok(points) if POINTS.contains(&points) => Ok(points),
        _ => Err("give a number from 0.01 to 1000000, such as 10 or 2.5"),
    }
}
