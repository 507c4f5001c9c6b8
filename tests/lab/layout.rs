//! The shape of the repository.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The files below a folder, without those in a file or folder that is `skipped`.
fn files(folder: &Path, skipped: fn(&str) -> bool) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| !skipped(path.file_name().unwrap().to_str().unwrap()));
    paths.flat_map(|path| if path.is_dir() { files(&path, skipped) } else { vec![path] }).collect()
}

/// The first name in each path from the crate's root, which is `depth` modules above this code.
fn top_modules(code: &str, depth: usize) -> Vec<String> {
    let code = code.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = String::from_iter(code).replace(&"super::".repeat(depth), "crate::");
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut braces = 0;
        let mut starts_path = true;
        for piece in path.split_inclusive(['{', '}', ',']) {
            let name = piece.trim_start().split(|c: char| !c.is_alphanumeric()).next().unwrap();
            names.extend((starts_path && !name.is_empty()).then(|| name.to_owned()));
            braces += i32::from(piece.ends_with('{')) - i32::from(piece.ends_with('}'));
            starts_path = braces == 1 && !piece.ends_with('}');
            if braces <= 0 || !path.starts_with('{') {
                break;
            }
        }
    }
    names
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::a::{x, y};\nuse crate::{\n b::{x, y::{z}},\n c, d::x};\n\
        // crate::x\nuse super::x;\nfn f() { super::super::e::g(x, y) }";
    assert_eq!(top_modules(code, 2), ["a", "b", "c", "d", "e"]);
}

#[test]
fn each_folder_knows_only_those_above_it_on_the_architecture_page() {
    let rows = include_str!("../../docs/architecture.md").lines();
    let order: Vec<&str> =
        rows.filter_map(|row| Some(row.strip_prefix("| `src/")?.split_once("/`")?.0)).collect();
    let src = Path::new(ROOT).join("src");
    let folders = src.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(order.len(), folders.count());
    for (index, folder) in order.iter().enumerate() {
        for path in files(&src.join(folder), |name| ["tests", "tests.rs"].contains(&name)) {
            let parts = path.strip_prefix(&src).unwrap().iter().filter(|&part| part != "mod.rs");
            for used in top_modules(&fs::read_to_string(&path).unwrap(), parts.count()) {
                assert!(!order[index + 1..].contains(&used.as_str()), "{path:?} uses {used}");
            }
        }
    }
}

#[test]
fn the_files_that_every_folder_may_use_know_no_folder() {
    for file in ["error.rs", "sync.rs", "unicode.rs"] {
        let code = fs::read_to_string(Path::new(ROOT).join("src").join(file)).unwrap();
        assert!(!code.contains("crate::"), "{file}");
    }
}

/// `cargo install --git` looks in every folder that is not hidden, and stops if two have programs.
#[test]
fn cargo_install_finds_one_package() {
    let skipped = |name: &str| name.starts_with('.') || ["target", "node_modules"].contains(&name);
    let mut manifests = files(Path::new(ROOT), skipped);
    manifests.retain(|path| path.ends_with("Cargo.toml"));
    assert_eq!(manifests, [Path::new(ROOT).join("Cargo.toml")]);
}
