//! A student, and the rules for the cells that describe one.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::CodeHash;

/// The fewest hex digits in a login that Canvas has made up for its test student.
const MIN_MADE_UP_LOGIN: usize = 32;
/// The length of made-up login that gives the test student away under any name.
const USUAL_MADE_UP_LOGIN: usize = 40;

/// A student's number in one database. A new term begins again at 1, so an id means something only
/// inside the transaction that read it.
#[derive(Clone, Copy)]
pub(super) struct StudentId(pub i64);

/// What names one student for good: the hash of the first code that they were given.
///
/// It survives a new code, a new login and a restore. A namesake in another term has another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StudentKey(pub CodeHash);

/// A student in the database.
#[derive(Clone)]
pub struct Enrolled {
    pub(super) id: StudentId,
    pub(super) key: StudentKey,
    pub student: Student,
    /// The hash of their present code.
    pub(super) code: CodeHash,
    pub is_removed: bool,
}

/// A student as the roster gave them. A cell that it did not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Deserialize, Serialize)]
pub struct Student {
    pub name: String,
    pub canvas_id: String,
    /// The number that the school gave them.
    pub sis_user_id: String,
    pub sis_login_id: String,
    pub sections: Vec<String>,
}

impl Student {
    /// Returns the id by which staff name the student: their login, or else their Canvas ID.
    pub fn login(&self) -> &str {
        if self.sis_login_id.is_empty() { &self.canvas_id } else { &self.sis_login_id }
    }

    /// Whether this is the test student that Canvas adds to a course. Canvas makes up its login, as
    /// a long run of hex digits, while a real student of that name has a real one.
    pub fn is_canvas_test_student(&self) -> bool {
        if !self.sis_user_id.is_empty() {
            return false;
        }
        let login = &self.sis_login_id;
        let is_made_up =
            login.len() >= MIN_MADE_UP_LOGIN && login.bytes().all(|byte| byte.is_ascii_hexdigit());
        match self.name.to_lowercase().as_str() {
            "student, test" | "test student" => is_made_up || login.is_empty(),
            _ => is_made_up && login.len() == USUAL_MADE_UP_LOGIN,
        }
    }

    /// Describes the cells that differ from `before`, such as `name "Ada Li" to "Ada Ng"`.
    pub fn changes_from(&self, before: &Self) -> String {
        let cells = [
            ("login", before.login(), self.login()),
            ("name", &before.name, &self.name),
            ("Canvas ID", &before.canvas_id, &self.canvas_id),
            ("SIS user ID", &before.sis_user_id, &self.sis_user_id),
            ("section", &before.sections.join(", "), &self.sections.join(", ")),
        ];
        let changed = cells.into_iter().filter(|(_, old, new)| old != new);
        let changes: Vec<String> =
            changed.map(|(what, old, new)| format!("{what} \"{old}\" to \"{new}\"")).collect();
        changes.join(", ")
    }

    /// Whether the student is in a section, in any letter case.
    ///
    /// Canvas gives no way to tell a section called `Data and Logic` from two. So a name also
    /// matches if the student has its parts, one after the other.
    pub fn is_in(&self, section: &str) -> bool {
        let sections: Vec<String> = self.sections.iter().map(|name| name.to_lowercase()).collect();
        let wanted = section.trim().to_lowercase();
        if sections.contains(&wanted) {
            return true;
        }

        let parts = wanted.split(" and ").flat_map(|part| part.split([',', ';'])).map(str::trim);
        let parts: Vec<&str> = parts.filter(|part| !part.is_empty()).collect();
        !parts.is_empty() && sections.windows(parts.len()).any(|run| run == parts)
    }
}

/// Writes a student as messages name them, such as `ada (Ada Li)`.
impl fmt::Display for Student {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let login = self.login();
        if self.name.is_empty() || self.name == login {
            f.write_str(login)
        } else {
            write!(f, "{login} ({})", self.name)
        }
    }
}

/// Returns what is compared of a login. As in Canvas, logins that differ only in case are the same.
pub fn login_key(login: &str) -> String {
    login.to_lowercase()
}

/// Returns a key that is the same for an id in any case, with or without Brightspace's `#`, and, if
/// it is a number, with or without its leading zeros.
pub fn loose_key(id: &str) -> String {
    let id = id.trim_start_matches('#');
    login_key(if is_number(id) { id.trim_start_matches('0') } else { id })
}

/// Whether `given` is the id `known` after a spreadsheet has taken that id for a number, as `71` is
/// for `0071`.
pub fn has_lost_zeros(known: &str, given: &str) -> bool {
    known.starts_with('0')
        && (1..known.len()).contains(&given.len())
        && loose_key(known) == loose_key(given)
}

/// Whether the cell has ASCII digits and nothing else.
pub fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the cell looks like one email address, with nothing around it.
pub fn is_address(cell: &str) -> bool {
    let has_parts = cell
        .split_once('@')
        .is_some_and(|(user, host)| !user.is_empty() && host.contains('.') && !host.contains('@'));
    has_parts && !cell.contains(|c: char| c.is_whitespace() || "<>()[],;:\"".contains(c))
}

/// Returns the text's runs of letters and digits, in lower case and without accents. For
/// `O'Neil, Zoë`, they are `o`, `neil` and `zoe`.
pub fn words(text: &str) -> Vec<String> {
    let plain: String = if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.to_lowercase().nfkd().filter(|&c| !is_combining_mark(c)).collect()
    };
    let words = plain.split(|c: char| !c.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Whether two names could be one person's: the words of one are all in the other, in any order.
pub fn names_agree(one: &str, other: &str) -> bool {
    let one: BTreeSet<String> = words(one).into_iter().collect();
    let other: BTreeSet<String> = words(other).into_iter().collect();
    one.is_subset(&other) || other.is_subset(&one)
}

/// Whether two names have a word in common, or one of them is missing.
pub fn names_overlap(one: &str, other: &str) -> bool {
    let one = words(one);
    let other = words(other);
    one.is_empty() || other.is_empty() || one.iter().any(|word| other.contains(word))
}

/// Whether a spreadsheet would run this cell as a formula.
pub fn is_formula(cell: &str) -> bool {
    cell.trim_start().starts_with(|c| "=+-@".contains(crate::unicode::narrow(c)))
}
