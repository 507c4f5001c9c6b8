//! `nimlab check`, against programs in many wordings and with many faults.

mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod hand_ins;
mod kinds;
mod relay;
mod rules;
mod running;
mod verdicts;

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;
use tokio::process::Command;

use crate::harness::*;

const JAVA: &str = include_str!("../../data/programs/Sticks.java");

/// A Python program in one of the wordings of `nim.py`, with some of its habits and faults.
fn python(wording: &str, traits: &str) -> String {
    require_program("python3");
    include_str!("../../data/programs/nim.py")
        .replace(r#"WORDING = "sample""#, &format!("WORDING = {wording:?}"))
        .replace(r#"TRAITS = """#, &format!("TRAITS = {traits:?}"))
}

/// A right program, short enough to be changed by `edited`.
const PLAIN: &str = r#"import random
left = int(input("Heap? "))
while left > 0:
    take = int(input("Yours: "))
    if not 1 <= take <= min(2, left):
        print("No.")
        continue
    left -= take
    print(f"You take {take}, {left} left.")
    if left <= 0:
        print("You win!")
        break
    roll = random.randint(1, min(2, left))
    left -= roll
    print(f"Computer takes {roll}, {left} left.")
    if left <= 0:
        print("Computer wins!")
"#;

/// Returns `PLAIN` with each first text replaced by the second.
#[track_caller]
fn edited(edits: &[(&str, &str)]) -> String {
    require_program("python3");
    let mut program = PLAIN.to_owned();
    for (old, new) in edits {
        assert!(program.contains(old), "no {old:?}");
        program = program.replace(old, new);
    }
    program
}

/// Makes a zip file of those names and texts.
fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn write(folder: &Path, name: &str, text: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

/// `nimlab check`, with a PATH on which it finds the languages. The system's own come first, as
/// they start more quickly than through a version manager.
fn check_in(folder: &Path, args: &[&str]) -> Command {
    let mut command = nimlab(folder, "", &[&["check"], args].concat());
    command.env("PATH", format!("/usr/bin:{}", std::env::var("PATH").unwrap()));
    command
}

/// Saves a program under that name in a new folder, and runs `nimlab check` there.
async fn check(name: &str, program: &str, args: &[&str]) -> Ran {
    let folder = tempdir().unwrap();
    write(folder.path(), name, program);
    Ran::of(check_in(folder.path(), args), "").await
}

/// The ids of the checks that have this status in what `--json` printed.
fn with_status(ran: &Ran, status: &str) -> String {
    let report: Value = serde_json::from_str(&ran.stdout).unwrap();
    let checks = report["checks"].as_array().unwrap().iter();
    let ids = checks.filter(|check| check["status"] == status).map(|check| check["id"].as_str());
    Vec::from_iter(ids.flatten()).join(" ")
}

#[track_caller]
fn prints(ran: &Ran, status: i32, text: &str) {
    assert!(ran.status == Some(status) && ran.stdout.contains(text), "no {text:?}: {ran:#?}");
}
