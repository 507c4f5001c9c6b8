//! Shows how a roster is read and whom it would change, before anybody is enrolled.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::call::{Answered, Call, Failure, Success, parse_encoding};
use crate::lms::Interface;
use crate::lms::roster::{Choices, LeftOut, Roster, RosterError, RosterFile};
use crate::lms::sheet::Row;
use crate::records::{Enrolment, ImportPlan, Records, RosterEntry, SameStudent, Store, Student};

/// How many columns of the file's start the page is sent, to show and to fill its menus with.
const MAX_COLUMNS: usize = 100;
/// How many characters of each of those cells the page is sent.
const MAX_CELL: usize = 80;

/// What the instructor has chosen. The texts are as on the command line.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Menus {
    encoding: Option<String>,
    header: Option<String>,
    login: Option<String>,
    names: Option<String>,
    section: Option<String>,
    /// The lines to leave out.
    skip: BTreeSet<usize>,
    /// The lines to read as students although they would be left out or refused.
    keep: BTreeSet<usize>,
    same: Vec<SameStudent>,
}

/// The answer to a preview, which has either a plan or a refusal. The plan borrows its text, to
/// save memory in a large class.
#[derive(Serialize)]
struct Preview<'a> {
    /// How the file is read, or `None` if it cannot be read as rows at all.
    layout: Option<LayoutView>,
    plan: Option<PlanView<'a>>,
    refusal: Option<Refusal>,
}

/// The start of the file, and what the menus are to show. Lines and columns count from 1.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct LayoutView {
    /// The first rows, each with its line's number.
    top: Vec<(usize, Vec<String>)>,
    header: Option<usize>,
    login: Vec<usize>,
    names: Vec<usize>,
    section: Option<usize>,
    guessed_encoding: Option<String>,
}

/// Why a roster cannot be enrolled as it is.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Refusal {
    text: String,
    /// The line that the instructor may skip to get past the refusal.
    line_to_skip: Option<usize>,
    /// The line that the instructor may keep to get past the refusal.
    line_to_keep: Option<usize>,
}

/// What enrolling the roster would change.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanView<'a> {
    students: Vec<PlanRow<'a>>,
    /// The enrolled students whom the roster does not list.
    absent: Vec<Person<'a>>,
    left_out: &'a [LeftOut],
    notes: &'a [String],
    /// The cells that depend on a guess of the encoding.
    accented: Vec<&'a str>,
    may_be_new_term: bool,
}

/// What enrolling the roster would do to one of its students.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanRow<'a> {
    name: &'a str,
    login: &'a str,
    sections: &'a [String],
    lines: &'a [usize],
    status: &'static str,
    changes: String,
    /// The enrolled student who is taken to be this one. It is given if the instructor has paired
    /// the two, or if the pair is in doubt.
    same_as: Option<Person<'a>>,
    /// Whether the new name is so unlike the old one that this may be somebody else.
    is_in_doubt: bool,
}

/// An enrolled student, with the words by which the page names them.
#[derive(Serialize)]
struct Person<'a> {
    login: &'a str,
    label: String,
}

/// Returns the choices about the file, and the pairs of an old and a new login that the instructor
/// says are one student's.
pub fn read_menus(call: &Call) -> Result<(Choices, Vec<SameStudent>), Failure> {
    let Menus { encoding, header, login, names, section, skip, keep, same } = call.arguments()?;
    let encoding = parse_encoding(encoding.as_deref())?;
    let header = header.map(|text| text.parse()).transpose().map_err(Failure::refused)?;
    Ok((Choices { encoding, header, login, names, section, skip, keep }, same))
}

/// Shows what a roster would change, and writes nothing. A roster that is refused still has its
/// layout, so that another can be chosen.
pub fn preview(call: &Call, store: &Store) -> Answered {
    let (choices, same) = read_menus(call)?;
    let file = match RosterFile::open(call.file(), &choices) {
        Ok(file) => file,
        Err(error) => return Ok(refuse(None, Refusal::from(error))),
    };
    let layout = LayoutView::from(&file);
    let roster = match file.students(&choices) {
        Ok(roster) => roster,
        Err(error) => return Ok(refuse(Some(layout), Refusal::from(error))),
    };
    drop(file);

    // Only reading the class takes the records' thread.
    let everybody = call.use_records(store, Records::everybody)?;
    let plan = match ImportPlan::new(&roster.entries, &same, &everybody) {
        Ok(plan) => plan,
        Err(error) => {
            let line_to_skip = error.line_of_roster();
            let text = Failure::from(error).cause;
            return Ok(refuse(Some(layout), Refusal { text, line_to_skip, line_to_keep: None }));
        }
    };
    let plan = describe_plan(&roster, &plan, layout.guessed_encoding.is_some());
    Ok(Success::json(Preview { layout: Some(layout), plan: Some(plan), refusal: None }))
}

/// Returns a preview that has a refusal in place of a plan. The request itself has succeeded.
fn refuse(layout: Option<LayoutView>, refusal: Refusal) -> Success {
    Success::json(Preview { layout, plan: None, refusal: Some(refusal) })
}

fn describe_plan<'a>(
    roster: &'a Roster,
    plan: &'a ImportPlan,
    is_encoding_guessed: bool,
) -> PlanView<'a> {
    let students = roster.entries.iter().zip(&plan.enrolments);
    PlanView {
        students: students.map(|(entry, enrolment)| describe_student(entry, enrolment)).collect(),
        absent: plan.absent.iter().map(Person::from).collect(),
        left_out: &roster.left_out,
        notes: &roster.notes,
        accented: if is_encoding_guessed { roster.accented_cells() } else { Vec::new() },
        may_be_new_term: plan.may_be_new_term(),
    }
}

fn describe_student<'a>(entry: &'a RosterEntry, enrolment: &'a Enrolment) -> PlanRow<'a> {
    let Enrolment { before, after, is_paired_by_person } = enrolment;
    let status = match before {
        None => "new",
        Some(known) if known.is_removed => "back",
        Some(known) if known.student == *after => "same",
        Some(_) => "changed",
    };
    let before = before.as_ref().map(|known| &known.student);
    let is_in_doubt = enrolment.is_in_doubt();
    PlanRow {
        name: &after.name,
        login: entry.student.login(),
        sections: &after.sections,
        lines: &entry.lines,
        status,
        changes: before.map(|before| after.changes_from(before)).unwrap_or_default(),
        same_as: if *is_paired_by_person || is_in_doubt { before.map(Person::from) } else { None },
        is_in_doubt,
    }
}

impl<'a> From<&'a Student> for Person<'a> {
    fn from(student: &'a Student) -> Self {
        Self { login: student.login(), label: student.to_string() }
    }
}

impl From<&RosterFile> for LayoutView {
    fn from(RosterFile { table, layout }: &RosterFile) -> Self {
        Self {
            top: table.top().iter().map(|row| (row.line, shortened_cells(row))).collect(),
            header: layout.header.map(|index| table.rows[index].line),
            login: layout.login.iter().map(|column| column + 1).collect(),
            names: layout.names.iter().map(|column| column + 1).collect(),
            section: layout.section.map(|column| column + 1),
            guessed_encoding: table.saved_as.guessed_encoding().map(str::to_lowercase),
        }
    }
}

/// Returns as much of a row as the page is sent.
fn shortened_cells(row: &Row) -> Vec<String> {
    row.cells().take(MAX_COLUMNS).map(|cell| cell.chars().take(MAX_CELL).collect()).collect()
}

impl From<RosterError> for Refusal {
    fn from(error: RosterError) -> Self {
        let text = error.explain(Interface::Page);
        match error {
            RosterError::Line { line, fault, .. } => Self {
                text,
                line_to_skip: fault.can_be_skipped().then_some(line),
                line_to_keep: fault.can_be_overruled().then_some(line),
            },
            _ => Self { text, line_to_skip: None, line_to_keep: None },
        }
    }
}
