//! Imports point one way, in the order that the architecture page lists the folders.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.file_stem().unwrap() != "tests");
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_folder_knows_only_those_listed_above_it() {
    let rows = include_str!("../../docs/architecture.md").lines();
    let order: Vec<&str> =
        rows.filter_map(|row| Some(row.strip_prefix("| `src/")?.split_once("/`")?.0)).collect();
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let folders = src.read_dir().unwrap().filter(|entry| entry.as_ref().unwrap().path().is_dir());
    assert_eq!(order.len(), folders.count());
    for (index, folder) in order.iter().enumerate() {
        for path in sources(&src.join(folder)) {
            let code = fs::read_to_string(&path).unwrap();
            for later in &order[index + 1..] {
                assert!(!code.contains(&format!("crate::{later}")), "{path:?} uses {later}");
            }
        }
    }
}
