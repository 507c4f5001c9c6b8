//! What must hold for any input to each parser. The targets in `.fuzz/` call these.

mod check;
mod course_tab;
mod lessons;
mod peers;
mod relay;
mod sheets;

pub use check::*;
pub use course_tab::*;
pub use lessons::*;
pub use peers::*;
pub use relay::*;
pub use sheets::*;

fn is_harmless(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

/// The inputs that a target starts from, and those that it has found.
#[cfg(test)]
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = format!("{}/tests/data/fuzz/{target}", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(folder).unwrap();
    let mut seeds = Vec::from_iter(files.map(|file| std::fs::read(file.unwrap().path()).unwrap()));
    seeds.sort();
    seeds
}

#[test]
fn the_seeds_and_past_findings_hold() {
    let check = |target, holds: fn(&[u8])| seeds(target).iter().for_each(|seed| holds(seed));
    check("codec", codec);
    check("commands", commands);
    check("lessons", lessons);
    check("messages", messages);
    check("notation", notation);
    check("roster", roster);
    check("workbook", workbook);
    check("gradebook", gradebook);
    check("output", output);
    check("submission", submission);
    check("relay", relay);
    check("relay_line", relay_line);
    check("class_csv", class_csv);
    check("course_tab", course_tab);
}
