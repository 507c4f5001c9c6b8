//! Says how many tests a plain `cargo test` has left out, since cargo gives no total.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Collects the `ignore` attributes of all the Rust files below a folder.
fn collect_ignores(folder: &Path, ignores: &mut Vec<String>) {
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            collect_ignores(&path, ignores);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let code = fs::read_to_string(path).unwrap();
            let lines = code.lines().map(str::trim);
            ignores.extend(lines.filter(|line| line.starts_with("#[ignore")).map(String::from));
        }
    }
}

#[test]
fn each_test_that_is_left_out_says_what_it_needs() {
    let mut ignores = Vec::new();
    for folder in ["src", "tests"] {
        collect_ignores(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut ignores);
    }
    for ignore in &ignores {
        assert!(ignore.starts_with("#[ignore = \"needs "), "{ignore}");
    }

    if !std::env::args().any(|arg| arg == "--include-ignored") {
        // The test runner would hide what `eprintln!` prints.
        writeln!(
            io::stderr(),
            "\n{} tests were left out, because they need other programs or IPv6.\n\
             To run them, see Testing in the README: cargo test -- --ignored\n",
            ignores.len()
        )
        .unwrap();
    }
}
