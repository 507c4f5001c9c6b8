//! Enrols a roster, and gives out the codes.

use super::call::{Answered, Call, Failure, Success};
use super::marks::OfStudent;
use super::preview::read_menus;
use crate::lms::{Interface, report, roster, slips};
use crate::records::{ImportPlan, IssuedCode, Records, RecordsError, Store, code};

/// The most slips in one answer. A slip takes about 4 KB.
const MAX_SLIPS: usize = 10_000;

/// Enrols the roster, and returns the new students' codes.
pub fn enrol(call: &Call, store: &Store) -> Answered {
    let (choices, same) = read_menus(call)?;
    let roster = roster::read(call.file(), &choices)
        .map_err(|cause| Failure::refused(cause.explain(Interface::Page)))?;

    let everybody = call.use_records(store, Records::everybody)?;
    let plan = ImportPlan::new(&roster.entries, &same, &everybody)?;
    let codes = code::draw_for(plan.needing_codes()).map_err(RecordsError::from)?;
    // A large class takes much memory, and the records work out the plan again.
    drop(plan);
    drop(everybody);

    let codes = call.use_records(store, move |records| {
        records.enrol(&roster.entries, &same, &codes)?;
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
    let working = call.use_records(store, move |records| records.filter_working_codes(codes))?;
    Ok(hand_out(&working))
}

/// Returns a page of slips to print. The server keeps no code, so the page sends the codes back.
/// Drawing many slips takes a while, and so is not part of issuing the codes.
pub fn slips(call: &Call, _: &Store) -> Answered {
    let codes: Vec<IssuedCode> = call.arguments()?;
    if codes.len() > MAX_SLIPS {
        return Err(Failure::refused(
            "that is too many slips to print. Download the codes instead",
        ));
    }
    let page = slips::page(&codes, &call.caller.url.to_string());
    Ok(Success::json(()).with_file(&page))
}

/// Takes one student out of the class.
pub fn remove(call: &Call, records: &Records) -> Answered {
    let OfStudent { login } = call.arguments()?;
    records.remove(&[login])?;
    Ok(Success::json(()))
}

/// Returns an answer that has the codes, and the file of them that `roster --out` writes.
fn hand_out(codes: &[IssuedCode]) -> Success {
    Success::json(codes).with_file(&report::with_byte_order_mark(&report::codes(codes)))
}
