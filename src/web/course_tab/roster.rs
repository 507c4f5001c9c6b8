//! Previews and enrols a roster, and gives out the codes.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Answered, Call, Failure, Success, encoding};
use super::marks::OfStudent;
use crate::lms::roster::{self, Choices, Roster};
use crate::lms::{Interface, report, slips};
use crate::records::{Enrolment, ImportPlan, IssuedCode, Student};

/// The menus. A column is a number from 1.
#[derive(Deserialize)]
struct Menus {
    login: Option<String>,
    names: Vec<String>,
    encoding: Option<String>,
    keep: Vec<usize>,
}

/// It writes nothing. A roster that is refused still has its columns, so that others can be chosen.
pub fn preview(call: &Call) -> Answered {
    let choices = choices(call)?;
    let planned = read(call, &choices).and_then(|roster| {
        Ok(describe(&roster, &call.records(|records| records.plan(&roster.entries))?))
    });
    let (plan, error) = match planned {
        Ok(plan) => (Some(plan), None),
        Err(Failure(_, cause)) => (None, Some(cause)),
    };
    let columns = roster::columns(call.file(), &choices).unwrap_or_default();
    Ok(Success::of(json!({ "columns": columns, "plan": plan, "refusal": error })))
}

pub fn enrol(call: &Call) -> Answered {
    let roster = read(call, &choices(call)?)?;
    Ok(hand_out(&call.records(|records| records.enrol(&roster.entries)?.1.commit())?))
}

/// The logins are the body's file, one to a line, as there may be many.
pub fn new_codes(call: &Call) -> Answered {
    let logins = Vec::from_iter(String::from_utf8_lossy(call.file()).lines().map(String::from));
    Ok(hand_out(&call.records(|records| {
        records
            .reset(&Vec::from_iter(records.find(&logins)?.iter().map(|known| known.id)))?
            .commit()
    })?))
}

/// The server keeps no code, so the page sends them back. Drawing many takes a while, and so is not
/// part of issuing them.
pub fn slips(call: &Call) -> Answered {
    let page = slips::page(&call.arguments::<Vec<IssuedCode>>()?, &call.caller.url.to_string());
    Ok(Success::of(()).with_file(&page))
}

pub fn remove(call: &Call) -> Answered {
    let OfStudent { login } = call.arguments()?;
    call.records(|records| records.remove(&[records.find_one(&login)?.id])?.commit())?;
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

fn describe(roster: &Roster, plan: &ImportPlan) -> Value {
    let row = |Enrolment { before, after }: &Enrolment| {
        let (status, changes) = match before {
            None => ("new", String::new()),
            Some(known) if known.is_removed => ("back", String::new()),
            Some(known) if known.student == *after => ("same", String::new()),
            Some(known) => ("changed", after.changes_from(&known.student)),
        };
        let Student { name, section, .. } = after;
        json!({
            "name": name,
            "login": after.login(),
            "section": section,
            "status": status,
            "changes": changes,
        })
    };
    json!({
        "students": Value::from_iter(plan.enrolments.iter().map(row)),
        "absent": Vec::from_iter(plan.absent.iter().map(Student::to_string)),
        "leftOut": roster.left_out,
        "notes": roster.notes,
        "mayBeNewTerm": plan.may_be_new_term(),
    })
}

/// With the file that `roster --out` writes.
fn hand_out(codes: &[IssuedCode]) -> Success {
    Success::of(codes).with_file(&report::with_byte_order_mark(&report::codes(codes)))
}
