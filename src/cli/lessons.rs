//! `nimlab lessons`, and the file that `--lessons` names.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::output::print;
use crate::course::Course;
use crate::error::Error;
use crate::unicode;

/// The largest file of lessons, 1 MiB. Nine long lessons are a tenth of this.
const MAX_BYTES: u64 = 1024 * 1024;

/// Prints the file of the built-in lessons.
pub fn run() -> Result<(), Error> {
    print(Course::BUILT_IN.as_bytes())
}

/// Reads the lessons in that file, or the built-in ones if no file is given.
pub fn load(file: Option<&Path>) -> Result<Course, Error> {
    let Some(file) = file else {
        return Course::read(Course::BUILT_IN).map_err(Error::failure);
    };
    let course = read(file).and_then(|text| Course::read(&text));
    course.map_err(|cause| Error::failure(format!("{}: {cause}", file.display())))
}

/// Returns a file's text, unless it is too large or is not in Unicode.
fn read(file: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| cause.to_string())?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err("This is too large for a file of lessons: the limit is 1 MiB.".into());
    }
    match unicode::decode(&bytes, None) {
        Ok((text, saved_as)) if saved_as.guessed_encoding().is_none() => Ok(text),
        _ => Err("This is not plain text in Unicode, as TOML must be. Save it as UTF-8.".into()),
    }
}
