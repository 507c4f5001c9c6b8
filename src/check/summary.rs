//! Sums the nine verdicts up in a few words. The `note` is why no game was played, if none was.

use super::verdict::{Check, Status};

/// Names the checks that have failed. If none could be judged, the cause of that is the one fault.
pub fn faults(statuses: [Status; 9], note: &str) -> Vec<String> {
    if !note.is_empty() {
        return vec![note.into()];
    }
    let failed = Check::ALL.into_iter().zip(statuses).filter(|&(_, it)| it == Status::Failed);
    failed.map(|(check, _)| check.id().into()).collect()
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
