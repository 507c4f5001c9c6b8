//! Saves a student's result, and tells their page and their teacher.

use std::collections::HashSet;
use std::time::SystemTime;

use crate::check::{Report, summary};
use crate::driver::Services;
use crate::records::{
    CheckRow, NotSaved, ProgramResult, ProgramSummary, Stale, StorageFault, StoreReply,
    StoreRequest, StudentLogin,
};

/// How many bytes of a report's explanations are stored. The failures come first, and the first
/// ones are those to look at.
const MAX_EXPLANATION: usize = 6000;

/// Saves the result, and returns the student's login.
pub async fn save(
    report: &Report,
    student: StudentLogin,
    services: &Services,
) -> Result<String, NotSaved> {
    const NO_ANSWER: NotSaved = NotSaved::Fault(StorageFault::Unreadable);
    let store = services.store.as_ref().ok_or(NO_ANSWER)?;
    let lobby = services.lobby.as_ref().ok_or(NO_ANSWER)?;

    let result = result_of(report);
    let new_faults = summary::faults(report.statuses(), report.note());
    let code = student.code;
    let saved = store.run(move |records| records.save_program_result(code, &result, &new_faults));
    let most_frequent_fault = saved.await.map_err(|_| NO_ANSWER)??;

    lobby.record_program_fault(&student.login, most_frequent_fault, services.clock.now());
    lobby.mark_stale(&Stale::Students(HashSet::from([student.student])));
    Ok(student.login.to_string())
}

/// Whether the server has a class that a student could log in to.
pub async fn could_be_saved(services: &Services) -> bool {
    let Some(store) = &services.store else { return false };
    matches!(store.ask(StoreRequest::HasRoster).await, StoreReply::HasRoster)
}

/// Returns what is kept of a report.
pub fn result_of(report: &Report) -> ProgramResult {
    let checks = report.checks().map(|(check, verdict)| CheckRow {
        id: check.id().into(),
        status: verdict.status.name().into(),
        headline: verdict.headline.clone(),
    });
    let text = summary::in_words(report.statuses(), report.note());
    ProgramResult {
        summary: ProgramSummary { time: SystemTime::now(), text },
        checks: checks.collect(),
        explanation: shortened(report.explanations()),
    }
}

/// Returns an explanation that is short enough to store. A longer one is cut at the end of a line,
/// and then says so.
fn shortened(explanation: String) -> String {
    if explanation.len() <= MAX_EXPLANATION {
        return explanation;
    }
    let beginning = &explanation[..explanation.floor_char_boundary(MAX_EXPLANATION)];
    let whole_lines = beginning.rsplit_once('\n').map_or(beginning, |(lines, _)| lines);
    format!("{whole_lines}\n[The rest is not kept.]\n")
}
