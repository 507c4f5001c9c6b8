//! What a TA may do: see the marks and a student's history, change a mark, and issue a code.

use serde::{Deserialize, Serialize};

use super::call::{Answered, Call, Failure, Success, parse_mark};
use crate::course::Moment;
use crate::lms::history;
use crate::lms::sheet::MAX_BYTES;
use crate::records::{Award, IssuedCode, Records, StudentMarks};
use crate::web::view::{GradingView, HeldMarkView, ProgramView, SummaryView};

/// The arguments of a request about one student.
#[derive(Deserialize)]
pub struct OfStudent {
    pub login: String,
}

/// The arguments of a request about one mark of one student.
#[derive(Deserialize)]
struct OfMark {
    login: String,
    mark: String,
}

/// The details that staff give with a mark. A part that is left out stays as it is.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AwardDetails {
    /// A score such as `7/10`.
    score: Option<String>,
    note: Option<String>,
    date: Option<Moment>,
    #[serde(default)]
    is_regrade: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extension {
    is_extended: bool,
}

/// Every student's marks. The rows borrow their text, since as `json!` values a large class would
/// take many times the memory.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Grid<'a> {
    version: String,
    students: Vec<GridRow<'a>>,
    /// The saved grading, or else the default.
    grading: GradingView,
    is_grading_saved: bool,
    url: String,
    /// The size of the largest file that may be uploaded.
    max_bytes: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct GridRow<'a> {
    name: &'a str,
    login: &'a str,
    sections: &'a [String],
    marks: Vec<HeldMarkView<'a>>,
    /// Whether the student came with the latest import that enrolled anybody.
    is_new: bool,
    has_logged_in: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    program: Option<SummaryView<'a>>,
}

impl<'a> GridRow<'a> {
    fn new(row: &'a StudentMarks, due: Option<Moment>) -> Self {
        Self {
            name: &row.student.name,
            login: row.student.login(),
            sections: &row.student.sections,
            marks: HeldMarkView::all(&row.marks, due),
            is_new: row.is_new,
            has_logged_in: row.last_seen.is_some(),
            program: row.program.as_ref().map(SummaryView::from),
        }
    }
}

/// Returns every student's marks. The page asks every few seconds, and names the version that it
/// has. The answer is `null` if that is still the latest.
pub fn grid(call: &Call, records: &Records) -> Answered {
    let page_version: Option<String> = call.arguments()?;
    let class = call.caller.class.read(records)?;
    let version = class.version.to_string();
    if page_version.as_ref() == Some(&version) {
        return Ok(Success::json(()));
    }
    let grading = class.grading.clone().unwrap_or_default();
    Ok(Success::json(Grid {
        version,
        students: class.students.iter().map(|row| GridRow::new(row, grading.due)).collect(),
        grading: GradingView::from(&grading),
        is_grading_saved: class.grading.is_some(),
        url: call.caller.url.to_string(),
        max_bytes: MAX_BYTES,
    }))
}

/// Returns one student's history.
pub fn history(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let (student, entries) = records.history(&login)?;
    Ok(Success::json(history::rows(entries, student.login())))
}

/// Returns the latest result of one student's own check of their program.
pub fn program(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let result = records.program_result(&login)?;
    Ok(Success::json(result.as_ref().map(ProgramView::from)))
}

/// Returns the verdicts on the program that one student handed in.
pub fn hand_in(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let hand_in = records.hand_in(&login)?;
    Ok(Success::json(hand_in.as_ref().map(|hand_in| ProgramView::from(&hand_in.result))))
}

/// Gives one student a mark, or changes its details. With no details, a mark that a colleague has
/// just given keeps its score.
pub fn award(call: &Call, records: &Records) -> Answered {
    let OfMark { login, mark } = call.arguments()?;
    let AwardDetails { score, note, date, is_regrade } = call.arguments()?;
    let award = Award {
        score: score.map(|text| text.parse()).transpose().map_err(Failure::refused)?,
        note: note.map(|text| text.parse()).transpose().map_err(Failure::refused)?,
        date,
        is_regrade,
    };
    records.award(&login, parse_mark(&mark)?, award)?;
    Ok(Success::json(()))
}

/// Lets a late mark count, or takes that back.
pub fn extend(call: &Call, records: &Records) -> Answered {
    let OfMark { login, mark } = call.arguments()?;
    let Extension { is_extended } = call.arguments()?;
    records.set_extension(&login, parse_mark(&mark)?, is_extended)?;
    Ok(Success::json(()))
}

/// Takes a mark from one student.
pub fn revoke(call: &Call, records: &Records) -> Answered {
    let OfMark { login, mark } = call.arguments()?;
    records.revoke(&login, parse_mark(&mark)?)?;
    Ok(Success::json(()))
}

/// Gives one student a new code, to scan from the screen.
pub fn new_code(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let codes = records.reset_now(&[login])?;
    let IssuedCode { student, code } = &codes[0];
    Ok(call.show_code(student.to_string(), code))
}
