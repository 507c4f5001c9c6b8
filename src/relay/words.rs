//! What a relay prints for the server, beside the report.

use super::link::Interruption;
use crate::check::HeapRules;
use crate::language::text;
use crate::records::NotSaved;

/// What to do about a program that keeps to other rules than the server's.
pub const OTHER_RULES: &str =
    "If those are your assignment's rules, tell a TA, as the server checks by others.";
/// What a guest is told on a server that has a class.
pub const NOT_LOGGED_IN: &str =
    "To show this result to your TA, add login and your code to the line.";

/// Says which rules the program is judged by.
pub fn rules(rules: &HeapRules) -> String {
    format!("The rules: {}.", rules.in_words())
}

/// Says that the check has to wait, with about that many others before it.
pub fn waiting(others_ahead: u64) -> String {
    match others_ahead {
        0 => "The server is busy with other checks, so yours waits its turn. It is next.".into(),
        count => format!(
            "The server is busy with other checks, so yours waits its turn. Before it: {count}."
        ),
    }
}

/// Says for which login the result was saved, or why it was not.
pub fn saving(outcome: Result<String, NotSaved>) -> String {
    match outcome {
        Ok(login) => {
            format!("Saved for {login}. Your TA can see this result, but it hands nothing in.")
        }
        Err(NotSaved::CodeIsVoid) => {
            "Not saved: your code no longer works. Get a new one from a TA.".into()
        }
        Err(NotSaved::Fault(fault)) => {
            format!("Not saved: {}. Check again, or tell a TA.", text::storage_fault(fault))
        }
    }
}

/// Says why there is no report.
pub fn interruption(interruption: Interruption) -> &'static str {
    match interruption {
        Interruption::OtherVersion => {
            "This file is for another version of the server. Delete it, and download the new one \
             from the Program tab of the server's page."
        }
        Interruption::Garbled => {
            "The server cannot follow this file. Delete it, and download it again."
        }
        Interruption::TooSlow => "This computer took too long to answer. Run the check again.",
        Interruption::JudgeFailed => {
            "The server could not judge the program. Run the check again, or tell a TA."
        }
        Interruption::Shutdown => "The server is shutting down. Run the check again later.",
        Interruption::Lost => "The connection to the server was lost. Run the check again.",
    }
}
