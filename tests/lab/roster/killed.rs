//! SIGKILL at every step that touches the disk. strace sends it, as the chosen call begins.
#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use sha2::{Digest, Sha256};
use tempfile::{TempDir, tempdir};
use tokio::process::Command;

use super::formats::{FORMAT_1, FORMAT_1_CSV};
use crate::harness::*;
use crate::records::dated_files;

/// A folder for each call of each kind, as nimlab left it when it was killed there.
async fn killed_everywhere(calls: &[&str], args: &[&str]) -> Vec<TempDir> {
    let mut folders = Vec::new();
    for call in calls {
        for count in 1.. {
            let folder = tempdir().unwrap();
            fs::write(folder.path().join("nimlab.db"), FORMAT_1).unwrap();
            fs::write(folder.path().join("class.txt"), "ada\nbo\n").unwrap();
            let mut strace = Command::new("strace");
            strace.args([
                "-o",
                "/dev/null",
                "-e",
                &format!("inject={call}:signal=KILL:when={count}"),
            ]);
            strace.arg(env!("CARGO_BIN_EXE_nimlab")).args(args).current_dir(folder.path());
            let ran = soon(strace.env_remove("NIMLAB_DB").output()).await.unwrap();
            if ran.status.success() {
                assert!(count > 1, "nimlab never calls {call}");
                break;
            }
            assert_eq!(ran.status.signal(), Some(9), "{ran:?}");
            folders.push(folder);
        }
    }
    folders
}

fn ask<T: rusqlite::types::FromSql>(folder: &Path, query: &str, with: impl rusqlite::Params) -> T {
    let database = rusqlite::Connection::open(folder.join("nimlab.db")).unwrap();
    database.query_row(query, with, |row| row.get(0)).unwrap()
}

#[tokio::test]
#[ignore = "needs strace"]
async fn a_killed_upgrade_leaves_a_database_that_opens_whole() {
    require_program("strace");
    let folders = killed_everywhere(&["pwrite64", "fsync", "/^unlink"], &["results"]).await;
    assert!(folders.iter().any(|folder| folder.path().join("nimlab.db-journal").exists()));
    for folder in folders.iter().map(TempDir::path) {
        assert_eq!(run_in(folder, &["results", "--csv"], "").await.stdout, FORMAT_1_CSV);
        assert_eq!(ask::<String>(folder, "PRAGMA integrity_check", []), "ok");
        assert_eq!(ask::<u32>(folder, "PRAGMA user_version", []), 4);
    }
}

#[tokio::test]
#[ignore = "needs strace"]
async fn a_killed_import_names_only_codes_that_work_and_loses_none() {
    require_program("strace");
    let args = "roster class.txt --out codes.csv --slips slips.html --public-url http://lab";
    let args = Vec::from_iter(args.split(' '));
    let working_codes = |folder: &Path| {
        let codes = codes(&fs::read_to_string(folder.join("codes.csv")).unwrap());
        for code in &codes {
            let hash = Sha256::digest(code.replace('-', "")).to_vec();
            assert!(ask::<bool>(
                folder,
                "SELECT count(*) FROM student WHERE code_hash = ?",
                [hash]
            ));
        }
        codes
    };
    let mut recoveries = 0;
    for folder in killed_everywhere(&["fsync", "/^link", "/^unlink"], &args).await {
        let folder = folder.path();
        if folder.join("codes.csv").exists() {
            working_codes(folder);
        }
        let again = run_in(folder, &args, "").await;
        recoveries += usize::from(again.stderr.contains("cut short") && again.status == Some(0));
        let (codes, slips) =
            (working_codes(folder), fs::read_to_string(folder.join("slips.html")).unwrap());
        assert!(codes.len() == 2 && codes.iter().all(|code| slips.contains(code)), "{again:?}");
        assert_eq!(folder.read_dir().unwrap().count(), 4, "{again:?}");
    }
    assert!(recoveries > 0);
}

#[tokio::test]
#[ignore = "needs strace"]
async fn a_killed_new_term_leaves_the_class_whole_in_one_file_or_the_other() {
    require_program("strace");
    for folder in killed_everywhere(&["fsync", "ftruncate", "/^rename"], &["new-term"]).await {
        let folder = folder.path();
        let now = run_in(folder, &["results", "--csv"], "").await.stdout;
        if now != FORMAT_1_CSV {
            assert_eq!(now, "name,login,marks,last_seen\n");
            let copy = dated_files(folder).remove(0);
            let args = ["results", "--csv", "--db", copy.to_str().unwrap()];
            assert_eq!(run_in(folder, &args, "").await.stdout, FORMAT_1_CSV);
        }
    }
}
