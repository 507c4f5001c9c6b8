//! Faults while the database is upgraded.

use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use crate::server::NIMLAB;

const KILLS: u32 = 200;

/// The kills are spread over the time that one whole run takes.
pub fn kill_during_upgrade() {
    let folder = tempfile::tempdir().unwrap();
    let reset = || {
        fs::write(
            folder.path().join("nimlab.db"),
            include_bytes!("../../../tests/data/format-1.db"),
        )
        .unwrap()
    };
    let mut results = Command::new(NIMLAB);
    results
        .args(["results", "--csv"])
        .current_dir(&folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    reset();
    let start = Instant::now();
    let (whole, time) = (results.output().unwrap().stdout, start.elapsed());
    let mut interrupted = 0;
    for kill in 0..KILLS {
        reset();
        let mut child = results.spawn().unwrap();
        thread::sleep(time * kill / KILLS);
        child.kill().and_then(|()| child.wait()).unwrap();
        let journal = folder.path().join("nimlab.db-journal");
        interrupted += u32::from(journal.exists());
        assert_eq!(results.output().unwrap().stdout, whole);
    }
    println!(
        "{KILLS} kills of an upgrade, {interrupted} of them inside its transaction: each database opened whole"
    );
    assert!(interrupted > 0 && !whole.is_empty());
}
