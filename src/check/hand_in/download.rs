//! Sorts the files of a class by student.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::blackboard::Attempts;
use super::names::Label;
use super::submission::Submission;
use super::unzip::{Room, is_zip, unzip};
use crate::check::files::{entries, name_of, temporary_folder};
use crate::check::run::Language;

/// The submissions of a class, in the order of their names.
#[derive(Default)]
pub struct Download {
    pub submissions: Vec<Submission>,
    /// The names of the files that are no student's, as far as we can tell.
    pub left_out: Vec<String>,
    /// The folder, if the whole download was a zip file.
    unpacked: Option<TempDir>,
}

/// Whose a file is. Two students may have one name, and then differ in a number.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    student: String,
    canvas_id: String,
    moodle_number: String,
}

impl Download {
    /// Reads a folder, or a zip file of one. `reports` is a folder that belongs to no student.
    pub fn open(path: &Path, reports: Option<&Path>) -> io::Result<Self> {
        let mut download = Self::default();
        let mut folder = path;
        if is_zip(path) && !path.is_dir() {
            folder = download.unpacked.insert(temporary_folder()?).path();
            let mut room = Room::CLASS;
            unzip(path, folder, &mut room)?;
        }
        let reports = reports.and_then(|reports| reports.canonicalize().ok());
        let mut paths = entries(folder)?;
        paths.retain(|path| reports.is_none() || path.canonicalize().ok() != reports);
        let candidates: Vec<_> = paths.iter().filter(|path| may_be_submission(path)).collect();
        if let [only] = candidates[..]
            && holds_class(only, download.unpacked.is_some())
        {
            paths = entries(only)?;
        }
        download.sort_by_student(&paths);
        Ok(download)
    }

    fn sort_by_student(&mut self, paths: &[PathBuf]) {
        let attempts = Attempts::survey(paths);
        let mut by_owner = BTreeMap::<Owner, Submission>::new();
        for path in paths {
            match identify(path, paths, &attempts) {
                Some((owner, content)) => by_owner.entry(owner).or_default().add(path, content),
                None => self.left_out.push(name_of(path)),
            }
        }
        let owners: Vec<Owner> = by_owner.keys().cloned().collect();
        for (owner, mut submission) in by_owner {
            let namesakes = owners.iter().filter(|other| other.student == owner.student).count();
            submission.student = if namesakes > 1 && !owner.moodle_number.is_empty() {
                format!("{} ({})", owner.student, owner.moodle_number)
            } else {
                owner.student
            };
            submission.canvas_id = owner.canvas_id;
            self.submissions.push(submission);
        }
    }
}

/// What a file or folder adds to its student's submission.
pub enum Content {
    Folder,
    /// A file, with the name that the student gave it.
    File(String),
    /// The same from Canvas, which adds `-1` to a name that the student has used before.
    CanvasFile {
        name: String,
        is_late: bool,
    },
    /// A receipt, a comment, or a file of an earlier attempt.
    Nothing,
}

/// Tells whose a file or folder is, and what it adds. `all` has everything in the download.
fn identify(path: &Path, all: &[PathBuf], attempts: &Attempts) -> Option<(Owner, Content)> {
    let name = name_of(path);
    let called = |student: &str| Owner { student: student.into(), ..Owner::default() };
    Some(match Label::of(&name) {
        Some(Label::Moodle { student, number, kind, own_name }) => {
            let content = match kind {
                "file" if path.is_dir() => Content::Folder,
                "file" => Content::File(own_name.into()),
                _ => Content::Nothing,
            };
            (Owner { moodle_number: number.into(), ..called(student) }, content)
        }
        _ if path.is_dir() => (called(&name), Content::Folder),
        Some(Label::Canvas { student, id, own_name, is_late }) => {
            let content = Content::CanvasFile { name: own_name, is_late };
            (Owner { canvas_id: id.into(), ..called(&student) }, content)
        }
        Some(Label::Blackboard { heading, time, own_name }) => {
            let is_wanted = attempts.is_latest(heading, time) && !own_name.is_empty();
            let content = if is_wanted { Content::File(own_name.into()) } else { Content::Nothing };
            (called(attempts.username(heading)), content)
        }
        None if may_be_submission(path) => {
            // `ada`, `ada.py` and `ada.zip` are three submissions, so their rows must differ.
            let bare = path.with_extension("");
            let is_rival = |other: &&PathBuf| {
                **other == bare || other.with_extension("") == bare && may_be_submission(other)
            };
            let student =
                name_of(if all.iter().filter(is_rival).count() > 1 { path } else { &bare });
            (called(&student), Content::File(name))
        }
        None => return None,
    })
}

fn may_be_submission(path: &Path) -> bool {
    Language::of(path).is_some()
        || is_zip(path)
        || Label::of(&name_of(path)).is_some()
        || path.is_dir()
}

/// Whether a download's only folder is a whole class, which somebody has zipped or unpacked with its
/// own name. Folders within it count as students only in a zip file, as one student has some too.
fn holds_class(folder: &Path, is_from_zip: bool) -> bool {
    let is_labelled = |path: &Path| Label::of(&name_of(path)).is_some();
    let paths = entries(folder).unwrap_or_default();
    let has_own_program =
        paths.iter().any(|path| Language::of(path).is_some() && !is_labelled(path));
    let students = paths
        .iter()
        .filter(|path| is_labelled(path) || is_zip(path) || is_from_zip && path.is_dir());
    !is_labelled(folder) && !has_own_program && students.count() > 1
}
