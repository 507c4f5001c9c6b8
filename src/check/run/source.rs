//! What is to be checked: a Java or Python file, or a command.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::java::JavaFile;
use crate::records::folder;
use crate::unicode;

/// The size from which a file is not taken for source code.
const MAX_SOURCE_BYTES: u64 = 1_000_000;

/// A language whose files nimlab can start by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Java,
    Python,
}

impl Language {
    /// Tells the language by the ending of the file's name.
    pub fn from_extension(file: &Path) -> Option<Self> {
        match file.extension()?.to_ascii_lowercase().to_str()? {
            "java" => Some(Self::Java),
            "py" => Some(Self::Python),
            _ => None,
        }
    }

    /// Returns the source of the launcher, which runs a program and prints a marker whenever that
    /// waits for input.
    pub fn launcher(self) -> &'static str {
        match self {
            Self::Java => include_str!("Launcher.java"),
            Self::Python => include_str!("launcher.py"),
        }
    }
}

/// A program as its author gave it.
pub enum Source {
    /// A file in or below the folder of its project, which has its helpers and its data.
    File { project: PathBuf, file: PathBuf },
    /// The name of a program, and its arguments.
    Command(OsString, Vec<OsString>),
}

impl Source {
    /// Takes a file together with the project around it. That is its own folder, unless it lies
    /// in the folders of its Java package, or in `src` or Maven's `src/main/java`.
    ///
    /// For `lab/src/course/Nim.java` with `package course;`, the project is `lab`.
    pub fn of_file(file: &Path) -> io::Result<Self> {
        let file = file.canonicalize()?;
        let mut project = folder(&file);
        if Language::from_extension(&file) == Some(Language::Java) {
            let package = JavaFile::new(read_source(&file)?).package_path();
            if project.ends_with(&package) {
                project = without_end(project, &package);
            }
        }
        for sources in ["src/main/java", "src"].map(Path::new) {
            if project.ends_with(sources) {
                project = without_end(project, sources);
                break;
            }
        }
        Ok(Self::File { project: project.into(), file })
    }
}

/// Returns a path without those last parts of it.
fn without_end<'a>(path: &'a Path, last_parts: &Path) -> &'a Path {
    path.ancestors().nth(last_parts.iter().count()).unwrap_or(path)
}

/// Reads a file's text, in whatever encoding the student's editor saved it.
pub fn read_source(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes)?;
    let is_too_large = bytes.len() as u64 == MAX_SOURCE_BYTES;
    match unicode::decode(&bytes, None) {
        Ok((text, _)) if !is_too_large => Ok(text),
        _ => Err(io::Error::other("the file is not plain text of under 1 MB")),
    }
}
