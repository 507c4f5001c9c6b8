//! Picks the game among a project's files, which also hold helpers, tests and other work.
//!
//! The relays in `src/relay/` choose by the same rules, each among the files of its language.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::check::run::{JavaFile, Language, read_source};

/// How likely a file is to be the game. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likelihood {
    /// Whether the file has a `main` method in Java, or is imported by no file in Python.
    can_start: bool,
    is_no_test: bool,
    is_called_nim: bool,
    has_nim_in_name: bool,
    is_called_main: bool,
}

impl Likelihood {
    /// Rates a file. `imported` has the names that the project's Python files import.
    fn of_file(file: &Path, language: Language, imported: &HashSet<String>) -> Self {
        let stem = stem(file);
        let words = words_in_name(file);
        let can_start = match language {
            Language::Java => JavaFile::new(text_of(file)).has_main,
            Language::Python => !imported.contains(&stem),
        };
        Self {
            can_start,
            is_no_test: !is_test(file),
            is_called_nim: stem.eq_ignore_ascii_case("nim"),
            has_nim_in_name: words
                .iter()
                .any(|word| word.starts_with("nim") || word.ends_with("nim")),
            is_called_main: words == ["main"],
        }
    }

    /// Whether no other file could be more likely.
    pub fn is_certain(self) -> bool {
        self.can_start && self.is_no_test && self.is_called_nim
    }
}

/// Returns the files that are most likely to be the game, and how likely that is. It leaves out a
/// file that is only a copy of the first.
pub fn likeliest_programs(files: &[PathBuf]) -> (Vec<PathBuf>, Option<Likelihood>) {
    let files: Vec<PathBuf> = files
        .iter()
        .filter(|file| Language::from_extension(file).is_some() && !is_from_server(file))
        .cloned()
        .collect();
    let imported = imported_names(&files);

    let mut programs: Vec<PathBuf> = Vec::new();
    let mut best = None;
    for file in &files {
        let Some(language) = Language::from_extension(file) else { continue };
        let likelihood = Some(Likelihood::of_file(file, language, &imported));
        if likelihood > best {
            best = likelihood;
            programs = vec![file.clone()];
        } else if likelihood == best && !is_copy(file, &programs[0]) {
            programs.push(file.clone());
        }
    }
    (programs, best)
}

/// Collects the names in the `import` lines of the Python files that are not tests.
///
/// `from game.pile import take` gives `game` and `pile`. It gives `take` too, unless one of the
/// files is called `pile`.
fn imported_names(files: &[PathBuf]) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in files {
        if Language::from_extension(file) != Some(Language::Python) || is_test(file) {
            continue;
        }
        for line in text_of(file).lines() {
            let Some((module, imported)) = split_import(line.trim()) else { continue };
            names.extend(module.split('.').map(String::from));

            // `from nim import main` names a function if there is a `nim.py`. If there is none,
            // `nim` may be a package, and `main` a file in it.
            let last_part = module.rsplit('.').next().unwrap_or_default();
            let is_project_module = files.iter().any(|file| stem(file) == last_part);
            if !is_project_module {
                names.extend(imported.split([' ', ',', '.', ';']).map(String::from));
            }
        }
    }
    names
}

/// Splits `from MODULE import NAMES` into the module and the names. The module is empty for a plain
/// `import NAMES`. Returns `None` for any other line.
fn split_import(line: &str) -> Option<(&str, &str)> {
    let (before, names) = line.split_once("import ")?;
    if before.is_empty() {
        return Some(("", names));
    }
    let module = before.strip_prefix("from ")?.trim();
    Some((module, names))
}

/// Whether the file is a relay or a starter bot, which all exchange these greetings with the
/// server.
fn is_from_server(file: &Path) -> bool {
    let text = text_of(file);
    text.contains("\"bot 1") && text.contains("\"hello 1\"")
}

/// Whether the two files have the same name and the same text.
fn is_copy(file: &Path, original: &Path) -> bool {
    file.file_name() == original.file_name() && text_of(file) == text_of(original)
}

/// Whether the file is named like a test.
fn is_test(file: &Path) -> bool {
    words_in_name(file).iter().any(|word| word.starts_with("test"))
}

/// Splits a name such as `NimTest` or `my_nim2` into words in lower case.
fn words_in_name(file: &Path) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in stem(file).chars() {
        if letter.is_uppercase() && follows_lower_case {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        follows_lower_case = letter.is_lowercase();
    }
    spaced.to_lowercase().split_whitespace().map(String::from).collect()
}

/// Returns a file's name without its ending.
fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

/// Returns a file's text, or an empty one if the file cannot be read.
fn text_of(file: &Path) -> String {
    read_source(file).unwrap_or_default()
}
