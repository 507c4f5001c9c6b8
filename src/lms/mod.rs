//! Files in and out: sheets, rosters, gradebooks, reports and login slips.

mod formula;
pub mod gradebook;
pub mod history;
pub mod qr;
pub mod report;
pub mod roster;
pub mod sheet;
pub mod slips;

/// Where a teacher makes choices about a file, so that a message can name the right control.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    #[default]
    CommandLine,
    Page,
}

/// Lists the first `limit` items, each on a line of its own, and says how many more there are.
fn list_first(mut items: impl Iterator<Item = String>, limit: usize) -> String {
    let lines: String = items.by_ref().take(limit).map(|item| format!("\n  {item}")).collect();
    match items.count() {
        0 => lines,
        more => format!("{lines}\n  and {more} more"),
    }
}
