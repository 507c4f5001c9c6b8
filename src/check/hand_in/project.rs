//! Finds the program among one student's files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::likelihood::{Likelihood, likeliest_programs};
use super::unzip::{Allowance, is_zip, unzip};
use crate::check::files::{files_below, name_of, temporary_folder};
use crate::check::run::Source;

/// How many levels of zip files within zip files are unpacked.
const MAX_ZIP_DEPTH: usize = 3;
/// How many of several possible programs a message names.
const MAX_NAMED: usize = 5;

/// A student's folder, and the file in it that is the game.
pub struct Project {
    /// The game's file, and the folder around it.
    pub source: Source,
    /// The file's path within the folder or the zip file.
    pub file_name: String,
    /// The folder into which a zip file was unpacked. It is removed when this is dropped.
    _unpacked: Option<TempDir>,
}

/// Why no program was chosen.
#[derive(Debug, thiserror::Error)]
pub enum NotFound {
    #[error("There is no .java or .py file here.")]
    NoProgram,
    /// Several files are equally likely to be the game. The first few are named.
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
    /// Finds the program in a folder or a zip file, or in the zip files within that.
    pub fn open(path: &Path) -> Result<Self, NotFound> {
        let files = if path.is_dir() {
            // A folder that cannot be read would otherwise seem empty.
            fs::read_dir(path)?;
            files_below(path)
        } else {
            vec![path.into()]
        };
        let mut allowance = Allowance::STUDENT;
        let Candidates { folder, programs, unpacked, .. } =
            Candidates::find(path, &files, MAX_ZIP_DEPTH, &mut allowance)?;

        match &programs[..] {
            [] => Err(NotFound::NoProgram),
            [file] => Ok(Self {
                file_name: name_within(&folder, file),
                source: Source::File { project: folder, file: file.clone() },
                _unpacked: unpacked,
            }),
            several => {
                let names = several.iter().take(MAX_NAMED).map(|file| name_within(&folder, file));
                Err(NotFound::Several(names.collect()))
            }
        }
    }
}

/// Returns a file's path from that folder on, as text.
fn name_within(folder: &Path, file: &Path) -> String {
    file.strip_prefix(folder).unwrap_or(file).display().to_string()
}

/// The likeliest programs in one folder.
struct Candidates {
    folder: PathBuf,
    programs: Vec<PathBuf>,
    /// How likely each of the programs is, or `None` if there is no program.
    likelihood: Option<Likelihood>,
    /// The temporary folder that holds the programs, if they came from a zip file.
    unpacked: Option<TempDir>,
}

impl Candidates {
    /// Looks among the files of a folder, and then in its zip files for a likelier program. `depth`
    /// is how many more levels of zip files may be unpacked.
    fn find(
        folder: &Path,
        files: &[PathBuf],
        depth: usize,
        allowance: &mut Allowance,
    ) -> Result<Self, NotFound> {
        let (programs, likelihood) = likeliest_programs(files);
        let loose = Self { folder: folder.into(), programs, likelihood, unpacked: None };
        let zips: Vec<&PathBuf> = files.iter().filter(|file| is_zip(file)).collect();
        let can_unpack = !zips.is_empty() && depth > 0;
        if !can_unpack || likelihood.is_some_and(Likelihood::is_certain) {
            return Ok(loose);
        }

        let unpacked = unzip_all(&zips, allowance)?;
        let mut zipped =
            Self::find(unpacked.path(), &files_below(unpacked.path()), depth - 1, allowance)?;
        // Programs from a zip file further in have a temporary folder of their own.
        if zipped.unpacked.is_none() {
            zipped.unpacked = Some(unpacked);
        }
        Ok(if zipped.likelihood > likelihood { zipped } else { loose })
    }
}

/// Unpacks the zip files into a new folder. If there are several, each gets its own within it.
fn unzip_all(zips: &[&PathBuf], allowance: &mut Allowance) -> Result<TempDir, NotFound> {
    let folder = temporary_folder()?;
    for zip in zips {
        let name = name_of(zip);
        let into = if zips.len() == 1 { folder.path().into() } else { folder.path().join(&name) };
        unzip(zip, &into, allowance).map_err(|cause| NotFound::BadZip { name, cause })?;
    }
    Ok(folder)
}
