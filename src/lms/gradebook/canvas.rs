//! The headings that Canvas's importer keeps for itself.

/// The headings that say who a row is.
const OWN: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
/// A heading that has one of these anywhere is taken for a total.
const TOTALS: [&str; 9] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
    "Override Status",
];

/// Canvas drops such a column without a word.
pub fn is_reserved(heading: &str) -> bool {
    OWN.contains(&heading) || TOTALS.iter().any(|total| heading.contains(total))
}
