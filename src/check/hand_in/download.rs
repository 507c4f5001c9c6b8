//! Sorts the files of a class by student.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::blackboard::Attempts;
use super::names::Label;
use super::submission::Submission;
use super::unzip::{Allowance, is_zip, unzip};
use crate::check::files::{entries, name_of, temporary_folder};
use crate::check::run::Language;

/// The submissions of a class, in the order of their names.
#[derive(Default)]
pub struct Download {
    pub submissions: Vec<Submission>,
    /// The names of the files that are no student's, as far as we can tell.
    pub left_out: Vec<String>,
    /// The folder into which the download was unpacked, if it was a zip file.
    unpacked: Option<TempDir>,
}

/// The student whom a file belongs to. Two students may have one name, and then differ in a number.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    student: String,
    canvas_id: String,
    moodle_number: String,
}

impl Owner {
    /// Makes an owner who is known by name alone.
    fn named(student: &str) -> Self {
        Self { student: student.into(), ..Self::default() }
    }
}

impl Download {
    /// Reads a folder, or a zip file of one. `reports` is a folder that belongs to no student.
    pub fn open(path: &Path, reports: Option<&Path>) -> io::Result<Self> {
        let mut download = Self::default();
        let mut folder = path;
        if is_zip(path) && !path.is_dir() {
            folder = download.unpacked.insert(temporary_folder()?).path();
            let mut allowance = Allowance::CLASS;
            unzip(path, folder, &mut allowance)?;
        }

        let mut paths = entries(folder)?;
        if let Some(reports) = reports
            && let Ok(reports) = reports.canonicalize()
        {
            paths.retain(|path| !path.canonicalize().is_ok_and(|path| path == reports));
        }

        // The whole class may lie one folder further down.
        let candidates: Vec<_> = paths.iter().filter(|path| may_be_submission(path)).collect();
        let is_from_zip = download.unpacked.is_some();
        if let [only] = candidates[..]
            && holds_class(only, is_from_zip)
        {
            paths = entries(only)?;
        }
        download.sort_by_student(&paths);
        Ok(download)
    }

    /// Adds each path to its student's submission, or to `left_out` if it is nobody's.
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
    /// A folder that holds all the student's files.
    Folder,
    /// A file, with the name that the student gave it.
    File(String),
    /// A file from Canvas, which adds `-1` to a name that the student has used before.
    CanvasFile { name: String, is_late: bool },
    /// A receipt, a comment, or a file of an earlier attempt.
    Nothing,
}

/// Returns whose a file or folder is, and what it adds to their submission. Returns `None` if it is
/// nobody's. `all` has everything in the download.
fn identify(path: &Path, all: &[PathBuf], attempts: &Attempts) -> Option<(Owner, Content)> {
    let name = name_of(path);
    let identified = match Label::parse(&name) {
        Some(Label::Moodle { student, number, kind, own_name }) => {
            let content = match kind {
                "file" if path.is_dir() => Content::Folder,
                "file" => Content::File(own_name.into()),
                _ => Content::Nothing,
            };
            (Owner { moodle_number: number.into(), ..Owner::named(student) }, content)
        }
        // Only Moodle's label counts on a folder. Any other folder's whole name is the student's.
        _ if path.is_dir() => (Owner::named(&name), Content::Folder),
        Some(Label::Canvas { student, id, own_name, is_late }) => {
            let content = Content::CanvasFile { name: own_name, is_late };
            (Owner { canvas_id: id.into(), ..Owner::named(&student) }, content)
        }
        Some(Label::Blackboard { heading, time, own_name }) => {
            // A file with no name of its own is a receipt.
            let is_wanted = attempts.is_latest(heading, time) && !own_name.is_empty();
            let content = if is_wanted { Content::File(own_name.into()) } else { Content::Nothing };
            (Owner::named(attempts.username(heading)), content)
        }
        None if may_be_submission(path) => {
            (Owner::named(&student_name_for(path, all)), Content::File(name))
        }
        None => return None,
    };
    Some(identified)
}

/// Returns the student's name for a file that has no label: the file's name without its ending.
///
/// `ada`, `ada.py` and `ada.zip` are three submissions, and their rows must differ. So a file keeps
/// its ending if another entry would give the same name.
fn student_name_for(file: &Path, all: &[PathBuf]) -> String {
    let bare = file.with_extension("");
    // The count includes the file itself.
    let namesakes = all.iter().filter(|other| gives_name(other, &bare)).count();
    if namesakes > 1 { name_of(file) } else { name_of(&bare) }
}

/// Whether the entry is called `bare`, or is a submission that is called so without its ending.
fn gives_name(entry: &Path, bare: &Path) -> bool {
    entry == bare || (entry.with_extension("") == bare && may_be_submission(entry))
}

/// Whether the path is a program, a zip file, a folder, or has a download's label.
fn may_be_submission(path: &Path) -> bool {
    Language::from_extension(path).is_some() || is_zip(path) || is_labelled(path) || path.is_dir()
}

/// Whether Canvas, Moodle or Blackboard has given the file or folder its name.
fn is_labelled(path: &Path) -> bool {
    Label::parse(&name_of(path)).is_some()
}

/// Whether a download's only folder holds a whole class, as when somebody has zipped or unpacked
/// the class under a name of its own.
///
/// Folders within it count as students only in a zip file, since one student's project has folders
/// too.
fn holds_class(folder: &Path, is_from_zip: bool) -> bool {
    let paths = entries(folder).unwrap_or_default();
    let has_own_program =
        paths.iter().any(|path| Language::from_extension(path).is_some() && !is_labelled(path));
    let students = paths
        .iter()
        .filter(|path| is_labelled(path) || is_zip(path) || (is_from_zip && path.is_dir()));
    let belongs_to_one_student = is_labelled(folder) || has_own_program;
    !belongs_to_one_student && students.count() > 1
}
