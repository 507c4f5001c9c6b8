//! Changes the staff and the term, and gives out a backup.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Answered, Call, Success};
use crate::lms::history;
use crate::records::{Backup, Records, Role, StaffMember};

/// The arguments of a request about one member of the staff.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct OfMember {
    name: String,
    #[serde(default)]
    is_instructor: bool,
}

/// Returns the staff, and who has changed the staff and the term.
pub fn list(_: &Call, records: &Records) -> Answered {
    let members: Value = records
        .staff()?
        .into_iter()
        .map(|StaffMember { name, role, .. }| json!({ "name": name, "role": role.name() }))
        .collect();
    // This history is no student's, so there is no login to show an entry under.
    let changes = history::rows(records.staff_history()?, "");
    Ok(Success::json(json!({ "members": members, "history": changes })))
}

/// Adds a TA or an instructor, and returns their code.
pub fn add(call: &Call, records: &Records) -> Answered {
    let OfMember { name, is_instructor } = call.arguments()?;
    let role = if is_instructor { Role::Instructor } else { Role::Ta };
    let (member, code) = records.plan_staff(&name, role)?;
    records.add_staff(&member)?;
    Ok(call.show_code(member.name, &code))
}

/// Removes a member of the staff other than the caller.
pub fn remove(call: &Call, records: &Records) -> Answered {
    let OfMember { name, .. } = call.arguments()?;
    records.remove_staff(&name)?;
    Ok(Success::json(()))
}

/// Starts a new term, and returns the path of the last one's file.
pub fn new_term(_: &Call, records: &Records) -> Answered {
    Ok(Success::json(records.new_term()?.to_string_lossy()))
}

/// Returns the file that `nimlab backup` writes.
pub fn backup(_: &Call, records: &Records) -> Answered {
    let Backup(file) = records.backup()?;
    Ok(Success::json(()).with_file(&file))
}
