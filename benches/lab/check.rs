//! What `nimlab check` costs beside the programs that it runs.

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::server::{MB, NIMLAB, peak_bytes};

const JAVA: &str = include_str!("../../tests/data/programs/Sticks.java");
const PYTHON: &str = include_str!("../../tests/data/programs/nim.py");

pub fn run() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("Nim.java"), JAVA).unwrap();
    // With no sticks it ends at once, which is the shortest run that there can be.
    fs::write(folder.join("game"), "0\n").unwrap();
    let commands = ["java Nim.java < game", &format!("'{NIMLAB}' check Nim.java")];
    let rounds = (0..5).map(|_| commands.map(|command| measure(folder, command).0));
    let [java, check] = rounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap();
    println!(
        "java Nim.java takes {java:.2?}, and its check {check:.2?}; ratio {:.1}",
        check.div_duration_f64(java)
    );

    let [few, many] = [30, 300].map(|count| {
        for student in 0..count {
            let own = folder.join(format!("class/s{student}"));
            fs::create_dir_all(&own).and_then(|()| fs::write(own.join("nim.py"), PYTHON)).unwrap();
        }
        let figures = measure(folder, &format!("'{NIMLAB}' check --each class > rows"));
        let rows = fs::read_to_string(folder.join("rows")).unwrap();
        assert_eq!(rows.lines().filter(|row| row.ends_with("  passed")).count(), count);
        figures
    });
    println!(
        "check --each takes {:.1?} and {:.1} MB for 30 programs, {:.1?} and {:.1} MB for 300; \
         ratio {:.1}",
        few.0,
        few.1 / MB,
        many.0,
        many.1 / MB,
        many.0.div_duration_f64(few.0)
    );
}

/// The time that a command takes on both cores, and the most memory of its own process.
fn measure(folder: &Path, command: &str) -> (Duration, f64) {
    // The system's own Python starts more quickly than one behind a version manager.
    let line = format!("PATH=/usr/bin:$PATH exec taskset -c 0,1 {command}");
    let (start, mut shell, mut peak) = (Instant::now(), Command::new("sh"), 0.0);
    let mut child =
        shell.args(["-c", &line]).current_dir(folder).stdout(Stdio::null()).spawn().unwrap();
    while let Some(bytes) = peak_bytes(&child) {
        peak = bytes;
        thread::sleep(Duration::from_millis(5));
    }
    assert!(child.wait().unwrap().success(), "{command}");
    (start.elapsed(), peak)
}
