//! What one student of a class has handed in.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::download::Content;
use super::project::{NotFound, Project};
use super::unzip::is_zip;
use crate::check::files::{is_clutter, temporary_folder};
use crate::check::run::Language;
use crate::check::{Checker, Report};
use crate::records::is_number;

/// One student's folder, or their files that lie loose in a download.
#[derive(Default)]
pub struct Submission {
    /// The name of their folder, their name as the download spells it, or their username.
    pub student: String,
    /// The student's id in Canvas. It is empty if the download gives none.
    pub canvas_id: String,
    /// Whether Canvas has put `LATE` in the name of a file.
    pub is_late: bool,
    /// The student's own folder. If there is one, the loose files are not used.
    folder: Option<PathBuf>,
    files: Vec<LooseFile>,
}

/// A student's file that lies among those of the whole class.
struct LooseFile {
    path: PathBuf,
    /// The file's name without the label that the download has put before it.
    own_name: String,
    /// The `own_name` without the `-1` that Canvas may have added.
    original_name: String,
}

impl Submission {
    /// Adds a file or folder of the download.
    pub(super) fn add(&mut self, path: &Path, content: Content) {
        match content {
            Content::Folder => self.folder = Some(path.into()),
            Content::File(name) => self.add_file(path, name.clone(), name),
            Content::CanvasFile { name, is_late } => {
                self.is_late |= is_late;
                self.add_file(path, without_copy_number(&name), name);
            }
            Content::Nothing => {}
        }
    }

    /// Adds a loose file, unless it has no name, is clutter, or is a link.
    fn add_file(&mut self, path: &Path, original_name: String, own_name: String) {
        if !own_name.is_empty() && !is_clutter(&own_name) && !path.is_symlink() {
            self.files.push(LooseFile { path: path.into(), own_name, original_name });
        }
    }

    /// Checks the student's program, and returns its file's name and the report. The name is empty
    /// if no file could be the program.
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

    /// Finds the program in the student's folder or among their loose files, and checks it.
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
                self.files.iter().filter(|other| other.original_name == *original_name).count();
            // `nim-1.py` becomes `nim.py`, unless another of the files would get that name too.
            let name = if namesakes == 1 { original_name } else { own_name };
            fs::copy(path, folder.path().join(name))?;
            // The number in `level-1.txt` may be the student's own, so data gets both names.
            let is_data = Language::from_extension(path).is_none() && !is_zip(path);
            if is_data && name != own_name {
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
