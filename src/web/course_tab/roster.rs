//! Previews and enrols a roster, and gives out the codes.

use serde::{Deserialize, Serialize};

use super::call::{Answered, Call, Failure, Success, encoding};
use super::marks::OfStudent;
use crate::lms::roster::{self, Choices, LeftOut, Roster};
use crate::lms::{Interface, report, slips};
use crate::records::{
    Enrolment, ImportPlan, IssuedCode, Records, RecordsError, Store, Student, code,
};

/// A slip takes about 4 KB.
const MAX_SLIPS: usize = 10_000;

/// The menus. A column is a number from 1.
#[derive(Deserialize)]
struct Menus {
    login: Option<String>,
    names: Vec<String>,
    encoding: Option<String>,
    keep: Vec<usize>,
}

/// These borrow their text, as the marks' grid does.
#[derive(Serialize)]
struct Preview<'a> {
    columns: Vec<String>,
    plan: Option<PlanView<'a>>,
    refusal: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PlanView<'a> {
    students: Vec<PlanRow<'a>>,
    absent: Vec<String>,
    left_out: &'a [LeftOut],
    notes: &'a [String],
    may_be_new_term: bool,
}

#[derive(Serialize)]
struct PlanRow<'a> {
    name: &'a str,
    login: &'a str,
    section: &'a str,
    status: &'static str,
    changes: String,
}

/// It writes nothing. A roster that is refused still has its columns, so that others can be chosen.
pub fn preview(call: &Call, store: &Store) -> Answered {
    let choices = choices(call)?;
    let columns = roster::columns(call.file(), &choices).unwrap_or_default();
    let planned = read(call, &choices).and_then(|roster| Ok((plan(call, store, &roster)?, roster)));
    let (plan, refusal) = match &planned {
        Ok((plan, roster)) => (Some(describe(roster, plan)), None),
        Err(Failure(_, cause)) => (None, Some(cause.as_str())),
    };
    Ok(Success::of(Preview { columns, plan, refusal }))
}

/// Enrols the roster, and returns the new students' codes.
pub fn enrol(call: &Call, store: &Store) -> Answered {
    let roster = read(call, &choices(call)?)?;
    let codes = code::draw_for(plan(call, store, &roster)?.needing_codes());
    let codes = codes.map_err(RecordsError::from)?;
    let codes = call.use_records(store, move |records| {
        records.enrol(&roster.entries, &codes)?;
        Ok(codes)
    })?;
    Ok(hand_out(&codes))
}

/// Gives students new codes. Their logins are the body's file, one to a line, as there may be many.
pub fn new_codes(call: &Call, store: &Store) -> Answered {
    let logins: Vec<String> =
        String::from_utf8_lossy(call.file()).lines().map(String::from).collect();
    let codes = call.use_records(store, move |records| records.reset_now(&logins))?;
    Ok(hand_out(&codes))
}

/// Returns those of the page's codes that still work, and their file.
pub fn working_codes(call: &Call, store: &Store) -> Answered {
    let codes = call.arguments()?;
    Ok(hand_out(&call.use_records(store, move |records| records.keep_working(codes))?))
}

/// The server keeps no code, so the page sends them back. Drawing many takes a while, and so is not
/// part of issuing them.
pub fn slips(call: &Call, _: &Store) -> Answered {
    let codes: Vec<IssuedCode> = call.arguments()?;
    if codes.len() > MAX_SLIPS {
        return Err(Failure::refused(
            "that is too many slips to print. Download the codes instead",
        ));
    }
    let page = slips::page(&codes, &call.caller.url.to_string());
    Ok(Success::of(()).with_file(&page))
}

/// Takes one student out of the class.
pub fn remove(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    records.remove(&[login])?;
    Ok(Success::of(()))
}

fn choices(call: &Call) -> Result<Choices, Failure> {
    let Menus { login, names, encoding: name, keep } = call.arguments()?;
    let (encoding, keep) = (encoding(name.as_deref())?, keep.into_iter().collect());
    Ok(Choices { login, names, encoding, keep, interface: Interface::Page })
}

fn read(call: &Call, choices: &Choices) -> Result<Roster, Failure> {
    roster::read(call.file(), choices)
        .map_err(|cause| Failure::refused(cause.explain(Interface::Page)))
}

/// Compares the roster with the class. Only reading the class takes the records' thread.
fn plan(call: &Call, store: &Store, roster: &Roster) -> Result<ImportPlan, Failure> {
    let everybody = call.use_records(store, Records::everybody)?;
    Ok(ImportPlan::new(&roster.entries, &everybody)?)
}

fn describe<'a>(roster: &'a Roster, plan: &'a ImportPlan) -> PlanView<'a> {
    let row = |Enrolment { before, after }: &'a Enrolment| {
        let (status, changes) = match before {
            None => ("new", String::new()),
            Some(known) if known.is_removed => ("back", String::new()),
            Some(known) if known.student == *after => ("same", String::new()),
            Some(known) => ("changed", after.changes_from(&known.student)),
        };
        PlanRow {
            name: &after.name,
            login: after.login(),
            section: &after.section,
            status,
            changes,
        }
    };
    PlanView {
        students: plan.enrolments.iter().map(row).collect(),
        absent: plan.absent.iter().map(Student::to_string).collect(),
        left_out: &roster.left_out,
        notes: &roster.notes,
        may_be_new_term: plan.may_be_new_term(),
    }
}

/// With the file that `roster --out` writes.
fn hand_out(codes: &[IssuedCode]) -> Success {
    Success::of(codes).with_file(&report::with_byte_order_mark(&report::codes(codes)))
}
