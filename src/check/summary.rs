//! Sums the nine verdicts up in a few words.
//!
//! A `note` is the reason why nothing could be judged. It is empty if something was.

use super::verdict::{Check, Status};

/// Returns the ids of the checks that have the wanted status.
pub(super) fn ids_with_status(statuses: [Status; 9], wanted: Status) -> Vec<&'static str> {
    Check::ALL
        .into_iter()
        .zip(statuses)
        .filter(|&(_, status)| status == wanted)
        .map(|(check, _)| check.id())
        .collect()
}

/// Names the checks that have failed. If nothing could be judged, the note is the only fault.
pub fn faults(statuses: [Status; 9], note: &str) -> Vec<String> {
    if !note.is_empty() {
        return vec![note.into()];
    }
    ids_with_status(statuses, Status::Failed).into_iter().map(String::from).collect()
}

/// Returns a summary such as "8 of 9, last-stick".
pub fn in_words(statuses: [Status; 9], note: &str) -> String {
    let faults = faults(statuses, note);
    let all = statuses.len();
    let passed = statuses.iter().filter(|&&status| status == Status::Passed).count();
    let rest = match &faults[..] {
        [] if passed == all => return format!("{passed} of {all}"),
        [] => format!("{} unknown", all - passed),
        [_] | [_, _] => faults.join(", "),
        [first, others @ ..] => format!("{first} and {} more", others.len()),
    };
    format!("{passed} of {all}, {rest}")
}
