//! What one student of a class has handed in.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::download::Content;
use super::project::{NotFound, Project};
use crate::check::files::{is_clutter, temporary_folder};
use crate::check::run::Language;
use crate::check::{Checker, Report};
use crate::records::is_number;

/// One student's folder, or their files that lie loose in a download.
#[derive(Default)]
pub struct Submission {
    /// The name of their folder, their name as the download spells it, or their username.
    pub student: String,
    pub canvas_id: String,
    /// Whether Canvas has put `LATE` in the name of a file.
    pub is_late: bool,
    folder: Option<PathBuf>,
    files: Vec<LooseFile>,
}

struct LooseFile {
    path: PathBuf,
    /// Its name without what the download has put before it.
    own_name: String,
    /// The same without the `-1` that Canvas may have added.
    original_name: String,
}

impl Submission {
    /// Adds a file or folder of the download.
    pub(super) fn add(&mut self, path: &Path, content: Content) {
        let (original_name, own_name) = match content {
            Content::Folder => {
                self.folder = Some(path.into());
                return;
            }
            Content::File(name) => (name.clone(), name),
            Content::CanvasFile { name, is_late } => {
                self.is_late |= is_late;
                (without_copy_number(&name), name)
            }
            Content::Nothing => return,
        };
        if !own_name.is_empty() && !is_clutter(&own_name) && !path.is_symlink() {
            self.files.push(LooseFile { path: path.into(), own_name, original_name });
        }
    }

    /// Checks the student's program. It returns the file's name too, or nothing if none was found.
    pub fn check(&self, checker: &Checker) -> (String, Report) {
        self.find_and_check(checker).unwrap_or_else(|cause| {
            let file = match &cause {
                NotFound::Several(names) => names[0].clone(),
                NotFound::BadZip { name, .. } => name.clone(),
                NotFound::NoProgram | NotFound::Io(_) => String::new(),
            };
            (file, Report::not_run(cause.summary(), &cause.to_string()))
        })
    }

    fn find_and_check(&self, checker: &Checker) -> Result<(String, Report), NotFound> {
        let gathered;
        let folder = match &self.folder {
            Some(folder) => folder,
            None => {
                gathered = self.gather_files()?;
                gathered.path()
            }
        };
        let project = Project::open(folder)?;
        let report = checker.check(&project.source);
        Ok((project.file_name, report))
    }

    /// Copies the loose files to a new folder under their own names, by which one uses another.
    fn gather_files(&self) -> io::Result<TempDir> {
        let folder = temporary_folder()?;
        for LooseFile { path, own_name, original_name } in &self.files {
            let namesakes =
                self.files.iter().filter(|it| it.original_name == *original_name).count();
            let name = if namesakes == 1 { original_name } else { own_name };
            fs::copy(path, folder.path().join(name))?;
            // The number in `level-1.txt` may be the student's own, so data gets both names.
            if name != own_name && Language::of(path).is_none() && !super::is_zip(path) {
                fs::copy(path, folder.path().join(own_name))?;
            }
        }
        Ok(folder)
    }
}

/// Removes the `-1` from a name such as `nim-1.py`.
fn without_copy_number(name: &str) -> String {
    let Some((stem, ending)) = name.rsplit_once('.') else { return name.into() };
    match stem.rsplit_once('-') {
        Some((original, copy)) if is_number(copy) => format!("{original}.{ending}"),
        _ => name.into(),
    }
}
