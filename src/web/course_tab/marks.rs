//! What a TA may do: see the marks and a student's history, award, revoke, and issue a code.

use serde::{Deserialize, Serialize};

use super::call::{Answered, Call, Success, mark};
use crate::lms::history;
use crate::lms::sheet::MAX_BYTES;
use crate::records::{IssuedCode, Records, StudentMarks};
use crate::web::view::{ProgramView, SummaryView};

#[derive(Deserialize)]
pub struct OfStudent {
    pub login: String,
}

#[derive(Deserialize)]
struct OfMark {
    login: String,
    mark: String,
}

/// These borrow their text. As `json!` values, a large class would take many times the memory.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Grid<'a> {
    version: String,
    students: Vec<GridRow<'a>>,
    url: String,
    max_bytes: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GridRow<'a> {
    name: &'a str,
    login: &'a str,
    sections: Vec<&'a str>,
    marks: &'a [String],
    awarded: &'a [String],
    is_new: bool,
    has_logged_in: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<SummaryView<'a>>,
}

impl<'a> GridRow<'a> {
    fn of(
        StudentMarks { student, marks, awarded, last_seen, is_new, program, .. }: &'a StudentMarks,
    ) -> Self {
        let (name, login, sections) =
            (&student.name, student.login(), student.sections().collect());
        let (is_new, has_logged_in) = (*is_new, last_seen.is_some());
        let program = program.as_ref().map(SummaryView::from);
        Self { name, login, sections, marks, awarded, is_new, has_logged_in, program }
    }
}

/// The page asks every few seconds, and names the version that it has.
pub fn grid(call: &Call, records: &Records) -> Answered {
    let known: Option<String> = call.arguments()?;
    let class = call.caller.class.read(records)?;
    let version = class.version.to_string();
    if known.as_ref() == Some(&version) {
        return Ok(Success::of(()));
    }
    let students = class.students.iter().map(GridRow::of).collect();
    let url = call.caller.url.to_string();
    Ok(Success::of(Grid { version, students, url, max_bytes: MAX_BYTES }))
}

/// Returns one student's history.
pub fn history(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let (student, entries) = records.history(&login)?;
    Ok(Success::of(history::rows(entries, student.login())))
}

/// Returns the latest result of one student's own check of their program.
pub fn program(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let result = records.program_result(&login)?;
    Ok(Success::of(result.as_ref().map(ProgramView::from)))
}

/// Gives one student a mark.
pub fn award(call: &Call, records: &Records) -> Answered {
    let OfMark { login, mark: name } = call.arguments()?;
    records.award(&login, mark(&name)?)?;
    Ok(Success::of(()))
}

/// Takes a mark from one student.
pub fn revoke(call: &Call, records: &Records) -> Answered {
    let OfMark { login, mark: name } = call.arguments()?;
    records.revoke(&login, mark(&name)?)?;
    Ok(Success::of(()))
}

/// Gives one student a new code, to scan from the screen.
pub fn new_code(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let codes = records.reset_now(&[login])?;
    let IssuedCode { student, code } = &codes[0];
    Ok(call.show_code(student.to_string(), code))
}
