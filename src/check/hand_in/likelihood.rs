//! Picks the game among a project's files, which also hold helpers, tests and other work.
//!
//! The relays in `src/relay/` choose by the same rules, each among the files of its language.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::check::run::{JavaFile, Language, read_source};

/// How likely a file is to be the game. The fields are compared in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Likelihood {
    can_start: bool,
    is_no_test: bool,
    is_called_nim: bool,
    has_nim_in_name: bool,
    is_called_main: bool,
}

impl Likelihood {
    /// Whether no other file could be more likely.
    pub fn is_certain(self) -> bool {
        self.can_start && self.is_no_test && self.is_called_nim
    }
}

/// Returns the files that are most likely to be the game, and how likely that is. It leaves out a
/// file that is only a copy of the first.
pub fn likeliest_programs(files: &[PathBuf]) -> (Vec<PathBuf>, Option<Likelihood>) {
    let is_own_source = |file: &&PathBuf| Language::of(file).is_some() && !is_from_server(file);
    let files: Vec<PathBuf> = files.iter().filter(is_own_source).cloned().collect();
    let imported = imported_names(&files);
    let mut programs: Vec<PathBuf> = Vec::new();
    let mut best = None;
    for file in &files {
        let Some(language) = Language::of(file) else { continue };
        let words = words_in_name(file);
        let likelihood = Some(Likelihood {
            can_start: match language {
                Language::Java => JavaFile::new(text_of(file)).has_main,
                Language::Python => !imported.contains(&stem(file)),
            },
            is_no_test: !is_test(file),
            is_called_nim: stem(file).eq_ignore_ascii_case("nim"),
            has_nim_in_name: words
                .iter()
                .any(|word| word.starts_with("nim") || word.ends_with("nim")),
            is_called_main: words == ["main"],
        });
        if likelihood > best {
            best = likelihood;
            programs = vec![file.clone()];
        } else if likelihood == best && !is_copy(file, &programs[0]) {
            programs.push(file.clone());
        }
    }
    (programs, best)
}

/// Collects every name in the `import` lines of the Python files, leaving out those of tests.
fn imported_names(files: &[PathBuf]) -> HashSet<String> {
    let mut names = HashSet::new();
    for file in files {
        if Language::of(file) != Some(Language::Python) || is_test(file) {
            continue;
        }
        for line in text_of(file).lines().map(str::trim) {
            let Some((source, imported)) = line.split_once("import ") else { continue };
            let module = source.strip_prefix("from ").map(str::trim);
            let Some(module) = module.or(source.is_empty().then_some("")) else { continue };
            names.extend(module.split('.').map(String::from));
            // What comes from a module is a function, such as `main`. From a package it is a file.
            if !files.iter().any(|file| module.rsplit('.').next() == Some(&stem(file))) {
                names.extend(imported.split([' ', ',', '.', ';']).map(String::from));
            }
        }
    }
    names
}

/// Whether it is a relay or a starter bot, which all exchange these greetings with the server.
fn is_from_server(file: &Path) -> bool {
    let text = text_of(file);
    text.contains("\"bot 1") && text.contains("\"hello 1\"")
}

fn is_copy(file: &Path, original: &Path) -> bool {
    file.file_name() == original.file_name() && text_of(file) == text_of(original)
}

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

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

fn text_of(file: &Path) -> String {
    read_source(file).unwrap_or_default()
}
