//! Finds the program among one student's files.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::unzip::{Room, is_zip, unzip};
use crate::check::files::{files_below, name_of};
use crate::check::run::{JavaFile, Language, Source, read_source};

/// How often a zip file may lie within another.
const MAX_ZIP_DEPTH: usize = 3;
/// How many of several possible programs a message names.
const MAX_NAMED: usize = 5;

/// A student's folder, and the file in it that is the game.
pub struct Project {
    pub source: Source,
    /// The file's path within the folder or the zip file.
    pub file_name: String,
    /// The folder, if it was unpacked for the purpose.
    _unpacked: Option<TempDir>,
}

/// Why no program was chosen.
#[derive(Debug, thiserror::Error)]
pub enum NotFound {
    #[error("There is no .java or .py file here.")]
    NoProgram,
    #[error("Any of these could be the program, so none was run: {}.", .0.join(", "))]
    Several(Vec<String>),
    #[error("Cannot unpack {name}: {cause}.")]
    BadZip { name: String, cause: io::Error },
    #[error("Cannot read the files: {0}.")]
    Io(#[from] io::Error),
}

impl NotFound {
    /// Returns the cause in a few words, for the student's row in a class.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::NoProgram => "no program",
            Self::Several(_) => "several programs",
            Self::BadZip { .. } => "could not be unpacked",
            Self::Io(_) => "could not be read",
        }
    }
}

impl Project {
    /// Looks in a folder or a zip file. If a folder has no program, its zip files are unpacked.
    pub fn open(path: &Path) -> Result<Self, NotFound> {
        let mut folder = path.to_owned();
        let mut files = if path.is_dir() { files_below(path) } else { vec![path.into()] };
        let mut unpacked = None;
        let mut room = Room::STUDENT;
        for _ in 0..MAX_ZIP_DEPTH {
            if files.iter().any(|file| Language::of(file).is_some()) {
                break;
            }
            let inner = unzip_all(&files, &mut room)?;
            folder = inner.path().into();
            files = files_below(&folder);
            unpacked = Some(inner);
        }

        let name_within =
            |file: &Path| file.strip_prefix(&folder).unwrap_or(file).display().to_string();
        match likeliest_programs(&files)[..] {
            [] => Err(NotFound::NoProgram),
            [file] => Ok(Self {
                file_name: name_within(file),
                source: Source::File { project: folder, file: file.into() },
                _unpacked: unpacked,
            }),
            ref several => {
                let names = several.iter().take(MAX_NAMED).map(|file| name_within(file));
                Err(NotFound::Several(names.collect()))
            }
        }
    }
}

/// Unpacks the zip files among these into a new folder. If there are several, each gets its own.
fn unzip_all(files: &[PathBuf], room: &mut Room) -> Result<TempDir, NotFound> {
    let folder = TempDir::with_prefix("nimlab-")?;
    let zips: Vec<_> = files.iter().filter(|file| is_zip(file)).collect();
    for zip in &zips {
        let name = name_of(zip);
        let into = if zips.len() == 1 { folder.path().into() } else { folder.path().join(&name) };
        unzip(zip, &into, room).map_err(|cause| NotFound::BadZip { name, cause })?;
    }
    Ok(folder)
}

/// How likely a file is to be the game. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likelihood {
    can_start: bool,
    is_no_test: bool,
    is_called_nim: bool,
    has_nim_in_name: bool,
    is_called_main: bool,
}

/// Returns the files that are most likely to be the game, since a project also holds helpers,
/// tests and other work. Of several with the same text, it returns the first.
fn likeliest_programs(files: &[PathBuf]) -> Vec<&Path> {
    let imported = imported_modules(files);
    let mut best = None;
    let mut programs: Vec<&Path> = Vec::new();
    for file in files {
        let Some(language) = Language::of(file) else { continue };
        let name = stem(file).to_lowercase();
        let likelihood = Some(Likelihood {
            can_start: match language {
                Language::Java => JavaFile::new(text_of(file)).has_main,
                Language::Python => !imported.contains(&stem(file)),
            },
            is_no_test: !is_test(file),
            is_called_nim: name == "nim",
            has_nim_in_name: name.contains("nim"),
            is_called_main: name == "main",
        });
        if likelihood > best {
            best = likelihood;
            programs = vec![file];
        } else if likelihood == best && !is_copy(file, programs[0]) {
            programs.push(file);
        }
    }
    programs
}

/// Collects the modules that the Python files import, leaving out what only tests import.
fn imported_modules(files: &[PathBuf]) -> HashSet<String> {
    let mut modules = HashSet::new();
    for file in files {
        if Language::of(file) != Some(Language::Python) || is_test(file) {
            continue;
        }
        for line in text_of(file).lines() {
            if let Some(rest) = line.strip_prefix("import ").or(line.strip_prefix("from ")) {
                let path = rest.split([' ', ',']).next().unwrap_or_default();
                modules.extend(path.split('.').map(String::from));
            }
        }
    }
    modules
}

fn is_copy(file: &Path, original: &Path) -> bool {
    file.file_name() == original.file_name() && text_of(file) == text_of(original)
}

fn is_test(file: &Path) -> bool {
    stem(file).to_lowercase().contains("test")
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

fn text_of(file: &Path) -> String {
    read_source(file).unwrap_or_default()
}
