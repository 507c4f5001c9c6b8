//! What must hold for any input to each parser. The targets in `.fuzz/` call these.

mod check;
mod course_tab;
mod lessons;
mod peers;
mod relay;
mod sheets;
pub(crate) mod xlsx;

pub use check::*;
pub use course_tab::*;
pub use lessons::*;
pub use peers::*;
pub use relay::*;
pub use sheets::*;

/// Asserts that a message could not disturb a terminal: it has no control character but line
/// breaks.
fn assert_harmless(message: &str) {
    assert!(!message.contains(|c: char| c.is_control() && c != '\n'), "{message:?}");
}

/// Returns the inputs that a target starts from, and those that it has found, in a fixed order.
#[cfg(test)]
fn seeds(target: &str) -> Vec<Vec<u8>> {
    let folder = format!("{}/tests/data/fuzz/{target}", env!("CARGO_MANIFEST_DIR"));
    let files = std::fs::read_dir(folder).unwrap();
    let mut seeds: Vec<_> =
        files.map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    seeds.sort();
    seeds
}

/// Runs a target's function on each of its seeds.
#[cfg(test)]
fn run_on_seeds(target: &str, function: fn(&[u8])) {
    for seed in seeds(target) {
        function(&seed);
    }
}

#[test]
fn the_seeds_and_past_findings_hold() {
    run_on_seeds("codec", codec);
    run_on_seeds("commands", commands);
    run_on_seeds("lessons", lessons);
    run_on_seeds("messages", messages);
    run_on_seeds("notation", notation);
    run_on_seeds("roster", roster);
    run_on_seeds("workbook", workbook);
    run_on_seeds("gradebook", gradebook);
    run_on_seeds("output", output);
    run_on_seeds("submission", submission);
    run_on_seeds("relay", relay);
    run_on_seeds("relay_line", relay_line);
    run_on_seeds("class_csv", class_csv);
    run_on_seeds("course_tab", course_tab);
}
