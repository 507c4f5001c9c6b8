//! Sorts the files of a class by student.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::names::Label;
use super::project::{NotFound, Project};
use super::unzip::{Room, is_zip, unzip};
use crate::check::files::{entries, is_clutter, name_of};
use crate::check::run::{Language, read_source};
use crate::check::{Checker, Report};
use crate::records::is_number;

/// The submissions of a class, in the order of their names.
pub struct Download {
    pub submissions: Vec<Submission>,
    /// The folder, if the whole download was a zip file.
    _unpacked: Option<TempDir>,
}

/// What one student handed in.
#[derive(Default)]
pub struct Submission {
    /// The name of their folder, their name as the download spells it, or their username.
    pub student: String,
    pub canvas_id: String,
    folder: Option<PathBuf>,
    /// Files that lie loose in the download, each with the name that the student gave it.
    files: Vec<(PathBuf, String)>,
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
        if path.is_dir() || !is_zip(path) {
            let reports = reports.and_then(|reports| reports.canonicalize().ok());
            let mut paths = entries(path)?;
            paths.retain(|path| reports.is_none() || path.canonicalize().ok() != reports);
            return Ok(Self { submissions: sort_by_student(&paths), _unpacked: None });
        }
        let unpacked = TempDir::with_prefix("nimlab-")?;
        unzip(path, unpacked.path(), &mut { Room::CLASS })?;
        let mut paths = entries(unpacked.path())?;
        // Somebody has zipped the folder itself, and not what is in it.
        if let [only] = &paths[..]
            && only.is_dir()
            && Label::of(&name_of(only)).is_none()
        {
            paths = entries(only)?;
        }
        Ok(Self { submissions: sort_by_student(&paths), _unpacked: Some(unpacked) })
    }
}

fn sort_by_student(paths: &[PathBuf]) -> Vec<Submission> {
    let blackboard = Blackboard::survey(paths);
    let mut by_owner = BTreeMap::<Owner, Submission>::new();
    for path in paths {
        let Some((owner, own_name)) = identify(path, &blackboard) else { continue };
        let submission = by_owner.entry(owner).or_default();
        if !path.is_dir() {
            submission.files.extend(own_name.map(|name| (path.clone(), name)));
        } else if submission.folder.is_none() {
            // Moodle's folder for files comes before the one for typed text.
            submission.folder = Some(path.clone());
        }
    }

    let owners: Vec<Owner> = by_owner.keys().cloned().collect();
    let mut submissions = Vec::new();
    for (Owner { mut student, canvas_id, moodle_number }, submission) in by_owner {
        let namesakes = owners.iter().filter(|other| other.student == student).count();
        if namesakes > 1 && !moodle_number.is_empty() {
            student = format!("{student} ({moodle_number})");
        }
        submissions.push(Submission { student, canvas_id, ..submission });
    }
    submissions
}

/// Tells whose a file or folder is, and what the student called it if it is to be checked.
fn identify(path: &Path, blackboard: &Blackboard) -> Option<(Owner, Option<String>)> {
    let name = name_of(path);
    let called = |student: &str| Owner { student: student.into(), ..Owner::default() };
    let (owner, own_name) = match Label::of(&name) {
        Some(Label::Moodle { student, number, own_name }) => {
            (Owner { moodle_number: number.into(), ..called(student) }, own_name.into())
        }
        _ if path.is_dir() => (called(&name), String::new()),
        Some(Label::Canvas { student, id, own_name }) => {
            (Owner { canvas_id: id.into(), ..called(&student) }, without_copy_number(&own_name))
        }
        Some(Label::Blackboard { heading, time, own_name }) => {
            let own_name = if blackboard.is_latest(heading, time) { own_name } else { "" };
            (called(blackboard.username(heading)), own_name.into())
        }
        None if Language::of(path).is_some() || is_zip(path) => {
            // A folder of the same name is a submission of its own.
            let bare = path.with_extension("");
            (called(&name_of(if bare.is_dir() { path } else { &bare })), name.clone())
        }
        None => return None,
    };
    Some((owner, Some(own_name).filter(|name| !name.is_empty() && !is_clutter(name))))
}

/// Removes the `-1` that Canvas adds to a name which the student has used before.
fn without_copy_number(name: &str) -> String {
    let Some((stem, ending)) = name.rsplit_once('.') else { return name.into() };
    match stem.rsplit_once('-') {
        Some((original, copy)) if is_number(copy) => format!("{original}.{ending}"),
        _ => name.into(),
    }
}

/// What all the files from Blackboard show together.
#[derive(Default)]
struct Blackboard {
    /// The time of the latest attempt under each heading.
    latest: BTreeMap<String, String>,
    /// The assignment's title with its underscore, as a receipt proves it.
    title: Option<String>,
}

impl Blackboard {
    fn survey(paths: &[PathBuf]) -> Self {
        let mut survey = Self::default();
        for path in paths {
            let name = name_of(path);
            let Some(Label::Blackboard { heading, time, own_name }) = Label::of(&name) else {
                continue;
            };
            let latest = survey.latest.entry(heading.into()).or_default();
            *latest = time.max(latest).into();
            if own_name.is_empty() && survey.title.is_none() {
                survey.title = title_by_receipt(path, heading);
            }
        }
        survey
    }

    fn is_latest(&self, heading: &str, time: &str) -> bool {
        self.latest.get(heading).is_some_and(|latest| latest == time)
    }

    /// Removes the title from a heading. Both may hold underscores, so without a receipt the title
    /// is what several headings share. One heading alone is split only if it can be in one way.
    fn username<'a>(&self, heading: &'a str) -> &'a str {
        if let Some(username) = self.title.as_ref().and_then(|title| heading.strip_prefix(title)) {
            return username;
        }
        if self.latest.len() == 1 && heading.matches('_').count() > 1 {
            return heading;
        }
        let ends = heading.rmatch_indices('_').map(|(at, _)| at + 1);
        let mut shared =
            ends.filter(|&end| self.latest.keys().all(|other| other.starts_with(&heading[..end])));
        &heading[shared.next().unwrap_or(0)..]
    }
}

/// Finds the title by the username in a receipt, which begins with `Name: Ada Li (ada)`.
fn title_by_receipt(receipt: &Path, heading: &str) -> Option<String> {
    let text = read_source(receipt).ok()?;
    let (_, username) = text.lines().next()?.trim_end().strip_suffix(')')?.rsplit_once('(')?;
    heading.strip_suffix(username).filter(|title| title.ends_with('_')).map(String::from)
}

impl Submission {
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
        let folder = TempDir::with_prefix("nimlab-")?;
        for (path, own_name) in &self.files {
            let copy = folder.path().join(own_name);
            let copy = if copy.exists() { folder.path().join(name_of(path)) } else { copy };
            fs::copy(path, copy)?;
        }
        Ok(folder)
    }
}
