//! `nimlab lessons`, and the file that `--lessons` names.

use std::fs;
use std::path::Path;

use super::output::print;
use crate::course::Course;
use crate::error::Error;

pub fn run() -> Result<(), Error> {
    print(Course::BUILT_IN.as_bytes())
}

pub fn load(file: Option<&Path>) -> Result<Course, Error> {
    let Some(file) = file else {
        return Course::read(Course::BUILT_IN.as_bytes()).map_err(Error::failure);
    };
    let failed = |cause: String| Error::failure(format!("{}: {cause}", file.display()));
    Course::read(&fs::read(file).map_err(|cause| failed(cause.to_string()))?).map_err(failed)
}
