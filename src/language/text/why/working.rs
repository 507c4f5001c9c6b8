//! What each kind of game says about a position, and the sentences that they share.

use crate::language::text::columns::BundleTable;
use crate::language::text::phrase::joined;

/// Any reply may be a student's first, so each explains the word where it first uses it.
pub const A_TRAP: &str = "a trap: whoever must move there loses";

pub struct Working {
    /// The rule, which is all that a hint gives.
    pub idea: String,
    /// Only a terminal shows it, so the prose must not depend on it.
    pub table: Option<BundleTable>,
    /// The rule applied to this position.
    pub here: String,
}

impl Working {
    pub fn new(idea: impl Into<String>, here: impl Into<String>) -> Self {
        Self { idea: idea.into(), table: None, here: here.into() }
    }

    /// Puts a paragraph, which may be empty, before the idea.
    pub fn after(self, opening: &str) -> Self {
        Self { idea: format!("{opening}\n{}", self.idea).trim_start().into(), ..self }
    }
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub fn all_of(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", joined(items, ", ")) }
}

/// The first sentence about bundles, for numbers up to `largest`.
pub fn split_into_bundles(what: &str, largest: u64) -> String {
    let sizes = match largest {
        ..4 => "2 and 1",
        4..8 => "4, 2 and 1",
        8..16 => "8, 4, 2 and 1",
        _ => "1, 2, 4, 8, 16 and so on",
    };
    format!("Split each {what} into bundles of {sizes}, biggest first.")
}
