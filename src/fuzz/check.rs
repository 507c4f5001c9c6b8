//! What must hold for anything that `nimlab check` reads.

use std::path::Component;

use super::assert_harmless;
use crate::check::{JavaFile, Label, Status, class, replay};
use crate::records::is_number;

/// Judges any output of a program. Each failure must have a game to prove it, colours must change
/// no verdict, and the report must not disturb a terminal.
pub fn output(bytes: &[u8]) {
    let games = String::from_utf8_lossy(bytes);
    let report = replay(&games);
    assert_harmless(&report.text());
    let mut failures = report.verdicts.iter().filter(|verdict| verdict.status == Status::Failed);
    assert!(failures.all(|verdict| !verdict.evidence.is_empty()));

    let coloured: String = games.split_inclusive('\n').map(with_colour).collect();
    assert!(replay(&coloured).verdicts == report.verdicts);
}

/// Puts a terminal's code for bold red before a line, if the line begins with a letter.
fn with_colour(line: &str) -> String {
    if line.starts_with(char::is_alphabetic) { format!("\x1b[1;31m{line}") } else { line.into() }
}

/// Reads a submission, whose first line is a file's name from a download, and whose rest is Java.
/// No name that is made from either may lead out of a folder, or pass for an option of `javac` or
/// `java`.
pub fn submission(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (file, java) = text.split_once('\n').unwrap_or((&text, ""));
    if let Some(Label::Canvas { id, own_name, .. }) = Label::parse(file) {
        assert!(file.ends_with(&own_name) && (id.is_empty() || is_number(id)));
    }

    // An empty line separates two files.
    let mut files = java.split("\n\n").map(|text| JavaFile::new(text.into()));
    let Some(first) = files.next() else { return };
    for file in first.with_needed(files.collect()) {
        assert!(file.package_path().components().all(|part| matches!(part, Component::Normal(_))));
        if let Some(class) = file.main_class() {
            assert_safe_name(&class);
        }
        assert_safe_name(file.stem());
    }
}

/// Asserts that a name is neither a path nor an option.
fn assert_safe_name(name: &str) {
    assert!(!name.contains(['/', '\\', ':']) && !name.starts_with(['-', '@']), "{name}");
}

/// Reads any CSV of a class's verdicts. They must survive being written and read again.
pub fn class_csv(bytes: &[u8]) {
    let rows = match class::read_csv(bytes) {
        Ok(rows) => rows,
        Err(error) => return assert_harmless(&error.to_string()),
    };
    for row in &rows {
        assert_harmless(&row.label());
    }
    let again = class::read_csv(&class::csv(&rows)).unwrap();
    assert!(again.iter().map(|row| row.statuses).eq(rows.iter().map(|row| row.statuses)));
}
