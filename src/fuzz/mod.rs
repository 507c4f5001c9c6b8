//! What must hold for any input to each parser. The targets in `.fuzz/` call these.

mod lessons;
mod peers;
mod records;

pub use lessons::*;
pub use peers::*;
pub use records::*;

#[test]
fn the_seeds_and_past_findings_hold() {
    let check = |name: &str, holds: fn(&[u8])| {
        let folder = format!("{}/tests/data/fuzz/{name}", env!("CARGO_MANIFEST_DIR"));
        for file in std::fs::read_dir(folder).unwrap() {
            holds(&std::fs::read(file.unwrap().path()).unwrap());
        }
    };
    check("codec", codec);
    check("commands", commands);
    check("lessons", lessons);
    check("messages", messages);
    check("notation", notation);
    check("roster", roster);
    check("workbook", workbook);
    check("gradebook", gradebook);
}
