//! The headings that Canvas's importer keeps for itself.

/// The headings that say who a row is.
const IDENTITY: [&str; 9] = [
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
/// The words that make Canvas take a column for a total, wherever they stand in its heading.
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

/// Whether Canvas takes this heading for one of its own. Its importer drops an assignment with such
/// a heading, and does not say so.
pub fn is_reserved(heading: &str) -> bool {
    IDENTITY.contains(&heading) || TOTALS.iter().any(|total| heading.contains(total))
}
