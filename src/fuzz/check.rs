//! What must hold for anything that `nimlab check` reads.

use std::path::Component;

use super::is_harmless;
use crate::check::{JavaFile, Label, Status, class, replay};
use crate::records::is_number;

/// Whatever a program prints, each failure has a game to prove it, colours change no verdict, and
/// the report could not disturb a terminal.
pub fn output(bytes: &[u8]) {
    let games = String::from_utf8_lossy(bytes);
    let report = replay(&games);
    is_harmless(&report.text());
    let mut failures = report.verdicts.iter().filter(|verdict| verdict.status == Status::Failed);
    assert!(failures.all(|verdict| !verdict.evidence.is_empty()));
    let coloured = |line: &str| match line.starts_with(char::is_alphabetic) {
        true => format!("\x1b[1;31m{line}"),
        false => line.into(),
    };
    let games = String::from_iter(games.split_inclusive('\n').map(coloured));
    assert!(replay(&games).verdicts == report.verdicts);
}

/// The first line is a file's name from a download, and the rest is Java. No name that is made from
/// either could lead out of a folder, or pass for an option of `javac` or `java`.
pub fn submission(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (file, java) = text.split_once('\n').unwrap_or((&text, ""));
    if let Some(Label::Canvas { id, own_name, .. }) = Label::of(file) {
        assert!(file.ends_with(&own_name) && (id.is_empty() || is_number(id)));
    }
    let mut files = java.split("\n\n").map(|text| JavaFile::new(text.into()));
    let Some(first) = files.next() else { return };
    for file in first.with_needed(files.collect()) {
        assert!(file.package_path().components().all(|part| matches!(part, Component::Normal(_))));
        for name in file.main_class().as_deref().into_iter().chain([file.stem()]) {
            assert!(!name.contains(['/', '\\', ':']) && !name.starts_with(['-', '@']), "{name}");
        }
    }
}

/// The verdicts that are read from a class's CSV survive being written and read again.
pub fn class_csv(bytes: &[u8]) {
    let rows = match class::read_csv(bytes) {
        Ok(rows) => rows,
        Err(error) => return is_harmless(&error.to_string()),
    };
    rows.iter().for_each(|row| is_harmless(&row.label()));
    let again = class::read_csv(&class::csv(&rows)).unwrap();
    assert!(again.iter().map(|row| row.statuses).eq(rows.iter().map(|row| row.statuses)));
}
