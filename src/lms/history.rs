//! The history in words, for `results --student` and for the page.

use jiff::Timestamp;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::report::in_columns;
use crate::records::{EntryKind, HistoryEntry};

/// One entry of the history, in words.
#[derive(Serialize)]
pub struct HistoryRow {
    /// The local time, with its offset from UTC.
    time: String,
    who: String,
    what: String,
    detail: String,
}

/// Puts the entries into words. An entry that names no member of staff is the student's own doing,
/// and is shown under their `login`.
pub fn rows(entries: Vec<HistoryEntry>, login: &str) -> Vec<HistoryRow> {
    let zone = TimeZone::system();
    let mut rows = Vec::new();
    for HistoryEntry { time, kind, subject, staff, detail } in entries {
        let time = Timestamp::try_from(time).unwrap_or_default().to_zoned_datetime(zone.clone());
        rows.push(HistoryRow {
            time: time.strftime("%Y-%m-%d %H:%M:%S %:z").to_string(),
            who: staff.unwrap_or(login.into()),
            what: describe(kind, &subject),
            detail,
        });
    }
    rows
}

/// Returns the rows as a table for a terminal. A row's detail is indented below it.
pub fn table(rows: &[HistoryRow]) -> Vec<u8> {
    let cells = rows.iter().map(|HistoryRow { time, who, what, detail }| {
        let detail: String = detail.lines().map(|line| format!("\n    {line}")).collect();
        [time.clone(), who.clone(), format!("{what}{detail}")]
    });
    in_columns(["Time", "Who", "What"], cells)
}

/// Says what was done, in words that follow the name of whoever did it.
fn describe(kind: EntryKind, subject: &str) -> String {
    match kind {
        EntryKind::Login => "logged in".into(),
        EntryKind::WonGame => format!("won a game of the check for {subject}"),
        EntryKind::HelpedGame => format!("won with help, so the check for {subject} began again"),
        EntryKind::LostGame => format!("lost the check for {subject}"),
        EntryKind::PassedCheck => format!("passed the check for {subject}"),
        EntryKind::PassedExam => format!("passed {subject}"),
        EntryKind::FailedExam => format!("failed {subject}"),
        EntryKind::RightProgram | EntryKind::OtherProgram => "checked their program".into(),
        EntryKind::Mark => format!("earned the mark {subject}"),
        EntryKind::Award => format!("awarded {subject}"),
        EntryKind::Regrade => format!("regraded {subject}"),
        EntryKind::Extension => format!("extended {subject}"),
        EntryKind::ExtensionUndone => format!("took back the extension of {subject}"),
        EntryKind::HandIn => "checked the program that they handed in".into(),
        EntryKind::Revocation => format!("revoked {subject}"),
        EntryKind::Enrolment => "enrolled them".into(),
        EntryKind::Update => "changed their details from a roster".into(),
        EntryKind::NewCode => "issued a new code".into(),
        EntryKind::Removal => "removed them from the class".into(),
        EntryKind::NewTa => format!("added {subject} as a TA"),
        EntryKind::NewInstructor => format!("added {subject} as an instructor"),
        EntryKind::StaffRemoval => format!("removed {subject} from the staff"),
        EntryKind::Grading => "changed the grading".into(),
        EntryKind::NewTerm => format!("began a new term, and put the last aside as {subject}"),
        EntryKind::Restore => format!("restored the backup {subject}"),
    }
}
