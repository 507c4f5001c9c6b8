//! Changes the staff and the term.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Answered, Call, Failure, Success};
use crate::lms::history;
use crate::records::{Role, StaffMember};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OfMember {
    name: String,
    #[serde(default)]
    is_instructor: bool,
}

/// With who has changed the staff and the term.
pub fn list(call: &Call) -> Answered {
    let (staff, changes) =
        call.records(|records| Ok((records.staff()?, records.history(None)?)))?;
    let member = |StaffMember { name, role, .. }| json!({ "name": name, "role": role.name() });
    let members = Value::from_iter(staff.into_iter().map(member));
    Ok(Success::of(json!({ "members": members, "history": history::rows(changes, "") })))
}

pub fn add(call: &Call) -> Answered {
    let OfMember { name, is_instructor } = call.arguments()?;
    let role = if is_instructor { Role::Instructor } else { Role::Ta };
    call.records(|records| {
        let (member, code, pending) = records.add_staff(&name, role)?;
        pending.commit()?;
        Ok(call.show_code(member.name, &code))
    })
}

/// An instructor cannot remove themself, so a course always keeps one.
pub fn remove(call: &Call) -> Answered {
    let OfMember { name, .. } = call.arguments()?;
    let member = call.records(|records| records.staff_named(&name))?;
    if member.code == call.caller.code {
        return Err(Failure::refused("only another instructor can remove you"));
    }
    call.records(|records| records.remove_staff(&member))?;
    Ok(Success::of(()))
}

pub fn new_term(call: &Call) -> Answered {
    let copy = call.records(|records| records.new_term())?;
    Ok(Success::of(copy.to_string_lossy()))
}
