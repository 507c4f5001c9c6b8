//! What a TA may do: see the marks and a student's history, award, revoke, and issue a code.

use serde::Deserialize;
use serde_json::{Value, json};

use super::call::{Answered, Call, mark};
use crate::lms::history;
use crate::lms::sheet::MAX_BYTES;
use crate::records::{IssuedCode, LOCK_TIMEOUT, Transcript};

#[derive(Deserialize)]
pub struct OfStudent {
    pub login: String,
}

#[derive(Deserialize)]
struct OfMark {
    login: String,
    mark: String,
}

/// The page asks every few seconds, and names the version that it has.
pub fn grid(call: &Call) -> Answered {
    let known: Option<String> = call.arguments()?;
    let class = call.caller.records.read_class(LOCK_TIMEOUT)?;
    let version = format!("{:?}", class.stamp);
    if known.as_ref() == Some(&version) {
        return Ok(Value::Null.into());
    }
    let row = |Transcript { student, marks, awarded, last_seen, is_new, .. }: &Transcript| {
        json!({
            "name": student.name,
            "login": student.login(),
            "sections": Vec::from_iter(student.sections()),
            "marks": marks,
            "awarded": awarded,
            "isNew": is_new,
            "hasLoggedIn": last_seen.is_some(),
        })
    };
    let students = Value::from_iter(class.students.iter().map(row));
    let url = call.caller.url.to_string();
    Ok(json!({ "version": version, "students": students, "url": url, "maxBytes": MAX_BYTES })
        .into())
}

pub fn history(call: &Call) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let rows = call.records(|records| {
        let known = records.find_one(&login)?;
        Ok(history::rows(records.history(Some(known.id))?, known.student.login()))
    })?;
    Ok(json!(rows).into())
}

pub fn award(call: &Call) -> Answered {
    let OfMark { login, mark: name } = call.arguments()?;
    let mark = mark(&name)?;
    call.records(|records| records.award(&[records.find_one(&login)?.id], mark))?;
    Ok(Value::Null.into())
}

pub fn revoke(call: &Call) -> Answered {
    let OfMark { login, mark: name } = call.arguments()?;
    let mark = mark(&name)?;
    call.records(|records| records.revoke(records.find_one(&login)?.id, mark))?;
    Ok(Value::Null.into())
}

pub fn new_code(call: &Call) -> Answered {
    let OfStudent { login } = call.arguments()?;
    let mut codes =
        call.records(|records| records.reset(&[records.find_one(&login)?.id])?.commit())?;
    let IssuedCode { student, code } = codes.remove(0);
    Ok(call.show_code(student.to_string(), &code))
}
