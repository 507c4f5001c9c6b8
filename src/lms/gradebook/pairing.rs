//! Pairs the rows of an export with the students in the database.

use std::collections::HashMap;

use super::error::FillError;
use super::identity::Person;
use crate::records::{Student, login_key, loose_key, names_agree};

/// One way to recognise a student.
struct Rule {
    of_row: fn(&Person) -> Vec<String>,
    of_student: fn(&Student) -> Vec<String>,
    /// A key that is not sure counts only if the names agree.
    is_sure: bool,
}

/// The surest first. Each pairs those whom the earlier ones left.
const RULES: [Rule; 4] = [
    Rule {
        of_row: |row| vec![row.student.canvas_id.clone()],
        of_student: |student| vec![student.canvas_id.clone()],
        is_sure: true,
    },
    Rule {
        of_row: |row| row.logins.iter().chain(&row.ids).map(|id| login_key(id)).collect(),
        of_student: |student| vec![login_key(student.sis_login_id.trim_start_matches('#'))],
        is_sure: true,
    },
    Rule {
        of_row: |row| {
            row.logins
                .iter()
                .chain(&row.ids)
                .chain([&row.student.canvas_id])
                .map(|id| loose_key(id))
                .collect()
        },
        of_student: |student| {
            vec![loose_key(&student.sis_user_id), loose_key(&student.sis_login_id)]
        },
        is_sure: false,
    },
    // One side has `mquill`, and the other `mquill@example.edu`.
    Rule {
        of_row: |row| row.logins.iter().map(|login| user(login, "bare", "address")).collect(),
        of_student: |student| vec![user(&student.sis_login_id, "address", "bare")],
        is_sure: false,
    },
];

/// The part before any `@`, with a tag that keeps two addresses at different hosts apart.
fn user(login: &str, if_bare: &str, if_address: &str) -> String {
    match login.split_once('@') {
        Some((user, _)) => format!("{} {if_address}", login_key(user)),
        None => format!("{} {if_bare}", login_key(login)),
    }
}

/// A row's student, and whether they were paired by a key that is not sure.
pub type Pair = Option<(usize, bool)>;

/// One for each row.
pub fn pair(rows: &[Person], students: &[&Student]) -> Result<Vec<Pair>, FillError> {
    let mut pairs: Vec<Pair> = vec![None; rows.len()];
    let mut row_of: Vec<Option<usize>> = vec![None; students.len()];
    for rule in RULES {
        let mut by_key = HashMap::<String, Vec<usize>>::new();
        for (index, student) in
            students.iter().enumerate().filter(|&(index, _)| row_of[index].is_none())
        {
            for key in (rule.of_student)(student).into_iter().filter(|key| !key.is_empty()) {
                by_key.entry(key).or_default().push(index);
            }
        }
        for (at, row) in rows.iter().enumerate() {
            if pairs[at].is_some() {
                continue;
            }
            let keys = (rule.of_row)(row);
            let mut found: Vec<usize> =
                keys.iter().filter_map(|key| by_key.get(key)).flatten().copied().collect();
            found.retain(|&index| could_be(row, students[index], rule.is_sure));
            found.sort_unstable();
            found.dedup();
            match *found.as_slice() {
                [] => {}
                [index] => match row_of[index].replace(at) {
                    Some(earlier) => {
                        return Err(FillError::TwoRows(
                            rows[earlier].line,
                            row.line,
                            students[index].to_string(),
                        ));
                    }
                    None => pairs[at] = Some((index, !rule.is_sure)),
                },
                [one, other, ..] => {
                    return Err(FillError::TwoStudents(
                        row.line,
                        students[one].to_string(),
                        students[other].to_string(),
                    ));
                }
            }
        }
    }
    Ok(pairs)
}

/// A school may give a login to somebody new, so other ids and names can overrule it.
fn could_be(row: &Person, student: &Student, is_sure: bool) -> bool {
    let given = &row.student;
    if !given.canvas_id.is_empty() && !student.canvas_id.is_empty() {
        return given.canvas_id == student.canvas_id;
    }
    let ids_differ = !student.sis_user_id.is_empty()
        && !row.ids.is_empty()
        && row.ids.iter().all(|id| loose_key(id) != loose_key(&student.sis_user_id));
    let has_their_id = !student.sis_user_id.is_empty() && row.ids.contains(&student.sis_user_id);
    is_sure && !ids_differ || has_their_id || names_agree(&given.name, &student.name)
}
