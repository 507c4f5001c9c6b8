//! Finds each student's program in a folder from GitHub Classroom or Canvas.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::run::{JavaFile, Language, Source, Unrunnable, read_source};
use super::{Checker, Report};
use crate::records::is_number;

/// How much of one student's folder is searched.
const MAX_DEPTH: usize = 8;
const MAX_FILES: usize = 500;

pub struct Submission {
    /// The folder's name, or the student's as Canvas spells it in a file's name.
    pub student: String,
    pub canvas_id: String,
    files: Files,
}

enum Files {
    Folder(PathBuf),
    /// Each with the name that the student gave it.
    Loose(Vec<(PathBuf, String)>),
}

impl Submission {
    /// In the order of their names. `skipped` is the folder for the reports.
    pub fn all_in(folder: &Path, skipped: Option<&Path>) -> io::Result<Vec<Self>> {
        let skipped = skipped.and_then(|path| path.canonicalize().ok());
        let mut found = BTreeMap::new();
        for (path, name) in entries(folder)? {
            if path.is_dir() {
                if path.canonicalize().ok() != skipped {
                    found.insert((name, String::new()), Files::Folder(path));
                }
                continue;
            }
            let plain = Language::of(&path).map(|_| (name.clone(), String::new(), name.clone()));
            if let Some((student, canvas_id, name)) = canvas_parts(&name).or(plain)
                && let Files::Loose(files) =
                    found.entry((student, canvas_id)).or_insert(Files::Loose(Vec::new()))
            {
                files.push((path, name));
            }
        }
        let submission = |((student, canvas_id), files)| Self { student, canvas_id, files };
        Ok(found.into_iter().map(submission).collect())
    }

    /// The name of the file that was checked, which is empty if there was none, and the report.
    pub fn check(&self, checker: &Checker) -> (String, Report) {
        let checked = match &self.files {
            Files::Folder(folder) => Ok(check_folder(folder, checker)),
            Files::Loose(files) => {
                restore(files).map(|folder| check_folder(folder.path(), checker))
            }
        };
        checked.unwrap_or_else(|cause| (String::new(), Unrunnable::Io(cause).into()))
    }
}

/// What is in a folder, with the names, but for hidden things and what unpacking on macOS leaves.
fn entries(folder: &Path) -> io::Result<Vec<(PathBuf, String)>> {
    let entries = fs::read_dir(folder)?.flatten();
    let named = entries.map(|entry| (entry.path(), entry.file_name().display().to_string()));
    let mut named =
        Vec::from_iter(named.filter(|(_, name)| !name.starts_with('.') && name != "__MACOSX"));
    named.sort();
    Ok(named)
}

/// Canvas calls a file `student_[LATE_]user_file_name`, with the ids of the user and of the file,
/// or `student_[LATE_]user_text.html` if it was typed in. Anonymous grading has `anon_id` for both.
pub fn canvas_parts(file: &str) -> Option<(String, String, String)> {
    let parts = Vec::from_iter(file.split('_'));
    (1..parts.len()).find_map(|at| {
        let name = match parts[at + 1..] {
            [name @ ("text.html" | "link.html")] => name.into(),
            [file_id, _, ..] if is_number(file_id) => parts[at + 2..].join("_"),
            _ => return None,
        };
        match parts[..at] {
            ["anon"] | ["LATE", "anon"] => {
                Some((format!("anon_{}", parts[at]), String::new(), name))
            }
            _ if !is_number(parts[at]) => None,
            [ref student @ .., "LATE"] | ref student => {
                Some((student.join("_"), parts[at].into(), name))
            }
        }
    })
}

/// Copies the files under their own names, by which one imports another.
fn restore(files: &[(PathBuf, String)]) -> io::Result<TempDir> {
    let folder = TempDir::with_prefix("nimlab-")?;
    for (path, name) in files.iter().filter(|(path, _)| Language::of(path).is_some()) {
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        // Canvas adds -1 to a name that the student has used before.
        let stem =
            stem.rsplit_once('-').filter(|(_, copy)| is_number(copy)).map_or(stem, |it| it.0);
        let own = folder.path().join(format!("{stem}.{extension}"));
        fs::copy(path, if own.exists() { folder.path().join(name) } else { own })?;
    }
    Ok(folder)
}

fn check_folder(folder: &Path, checker: &Checker) -> (String, Report) {
    let files = sources(folder, MAX_DEPTH);
    let name = |file: &&PathBuf| file.strip_prefix(folder).unwrap_or(file).display().to_string();
    match &programs(&files)[..] {
        [] => (String::new(), Report::not_run("no program", "There is no .java or .py file here.")),
        [file] => (name(file), checker.check(&source(file, &files))),
        several => {
            let names = Vec::from_iter(several.iter().take(5).map(name)).join(", ");
            let reason = format!("Any of these could be the program, so none was run: {names}");
            (name(&several[0]), Report::not_run("several programs", &reason))
        }
    }
}

/// The Java and Python files down to that depth. Links are not followed.
pub fn sources(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let within = |(path, name): (PathBuf, String)| match path.symlink_metadata() {
        Ok(it) if it.is_dir() && depth > 0 && name != "venv" => sources(&path, depth - 1),
        Ok(it) if it.is_file() && Language::of(&path).is_some() => vec![path],
        _ => Vec::new(),
    };
    entries(folder).unwrap_or_default().into_iter().flat_map(within).take(MAX_FILES).collect()
}

/// One of those files as a program, which may use the others.
pub fn source(file: &Path, files: &[PathBuf]) -> Source {
    let is_java = |path: &Path| Language::of(path) == Some(Language::Java);
    let others = files.iter().filter(|other| is_java(other)).cloned().collect();
    if is_java(file) {
        Source::Java { file: file.into(), others }
    } else {
        Source::Python(file.into())
    }
}

/// The files that are most likely to be the game: a repository also holds tests and other work.
fn programs(files: &[PathBuf]) -> Vec<&PathBuf> {
    let stem = |file: &Path| file.file_stem().unwrap_or_default().display().to_string();
    let is_test = |file: &Path| stem(file).to_lowercase().contains("test");
    let text = |file: &Path| read_source(file).unwrap_or_default();
    let mut modules = Vec::new();
    for file in
        files.iter().filter(|file| Language::of(file) == Some(Language::Python) && !is_test(file))
    {
        modules.extend(text(file).lines().filter_map(|line| {
            let module = line.strip_prefix("import ").or(line.strip_prefix("from "))?;
            module.split([' ', ',']).next().map(String::from)
        }));
    }
    let rank = |file: &PathBuf| {
        let can_start = match Language::of(file) {
            Some(Language::Java) => JavaFile::new(text(file)).has_main,
            _ => !modules.contains(&stem(file)),
        };
        let stem = stem(file).to_lowercase();
        (can_start, !is_test(file), stem == "nim", stem.contains("nim"), stem == "main")
    };
    let ranks = Vec::from_iter(files.iter().map(rank));
    let best = ranks.iter().max();
    files.iter().zip(&ranks).filter(|(_, rank)| Some(*rank) == best).map(|(file, _)| file).collect()
}

#[test]
fn a_file_from_canvas_gives_its_student_and_its_own_name() {
    let parts =
        |file| canvas_parts(file).map(|(student, id, name)| format!("{student} {id} {name}"));
    assert_eq!(parts("liada_301_77_Nim.java").unwrap(), "liada 301 Nim.java");
    assert_eq!(parts("de_la_o_LATE_301_77_lab_2_3_nim.py").unwrap(), "de_la_o 301 lab_2_3_nim.py");
    assert_eq!(parts("liada_301_text.html").unwrap(), "liada 301 text.html");
    assert_eq!(parts("LATE_anon_40213_77_Nim.java").unwrap(), "anon_40213  Nim.java");
    assert_eq!(parts("nim_2_final.py"), None);
}
