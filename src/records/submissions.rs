//! Decides whose each submission of a class is. A wrong match would give away a mark, so anything
//! doubtful is left to a person.

use std::collections::HashMap;

use super::student::{Enrolled, Student, is_number, login_key, words};

/// The fewest characters in a school's number that can name a student. A shorter one may only count
/// the rows of a list.
const MIN_NUMBER_LENGTH: usize = 4;

/// Why a submission was matched with nobody.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unmatched {
    #[error("matches no student")]
    NoStudent,
    #[error("matches more than one student")]
    SeveralStudents,
    #[error("has the id of {0}, but another name, and may be a group's")]
    OtherName(String),
}

/// Finds the student of each submission. A submission is given as its name and its Canvas ID, and
/// the ID is empty if the submission has none.
///
/// A Canvas ID counts only with the student's name. Any other name must be a login, a full name or
/// a school's number. A login or a number may follow a prefix that all share, such as
/// `assignment-2-`.
pub fn match_submissions<'a>(
    submissions: &[(&str, &str)],
    students: &'a [Enrolled],
) -> Vec<Result<&'a Enrolled, Unmatched>> {
    let class = Class::new(students);
    let names: Vec<&str> =
        submissions.iter().filter(|(_, id)| id.is_empty()).map(|&(name, _)| name).collect();
    let prefix = class.shared_prefix(&names);
    let matches = submissions.iter().map(|&(name, canvas_id)| match canvas_id {
        "" => class.find_by_name(name, prefix),
        _ => class.find_by_canvas_id(canvas_id, name),
    });
    matches.collect()
}

/// The students who have each key.
type Index<'a> = HashMap<String, Vec<&'a Enrolled>>;

/// The students, indexed by each thing that a submission may be named after.
struct Class<'a> {
    by_login: Index<'a>,
    by_full_name: Index<'a>,
    by_number: Index<'a>,
    by_canvas_id: Index<'a>,
}

impl<'a> Class<'a> {
    fn new(students: &'a [Enrolled]) -> Self {
        let mut by_number = index(students, |student| student.sis_user_id.clone());
        by_number.retain(|number, _| number.len() >= MIN_NUMBER_LENGTH);
        Self {
            by_login: index(students, |student| login_key(student.login())),
            by_full_name: index(students, |student| name_key(&student.name)),
            by_number,
            by_canvas_id: index(students, |student| student.canvas_id.clone()),
        }
    }

    /// Returns the prefix that all the names share, which is empty if they are people's names.
    ///
    /// The logins may begin alike too, so the prefix is the shortest after which the most names are
    /// a login or a number. For `lab-cs-ada` and `lab-cs-bo`, it is `lab-` if the logins are
    /// `cs-ada` and `cs-bo`.
    fn shared_prefix<'name>(&self, names: &[&'name str]) -> &'name str {
        // One name alone shares nothing, and the end of it could be somebody else's login.
        let [_, second, ..] = names else { return "" };
        if names.iter().any(|name| self.by_full_name.contains_key(&name_key(name))) {
            return "";
        }

        // The prefixes come longest first, and `max_by_key` takes the last of equals.
        let prefixes = second.rmatch_indices(['-', '_', ' ', '.']).map(|(at, _)| &second[..=at]);
        let shared = prefixes.filter(|prefix| names.iter().all(|name| name.starts_with(prefix)));
        let best = shared.chain([""]).max_by_key(|prefix| {
            let ids = names.iter().map(|name| &name[prefix.len()..]);
            ids.filter(|id| self.has_login_or_number(id)).count()
        });
        best.unwrap_or_default()
    }

    fn has_login_or_number(&self, id: &str) -> bool {
        self.by_login.contains_key(&login_key(id)) || self.by_number.contains_key(id)
    }

    /// Finds a student by a submission's whole name, or else by what follows the prefix.
    fn find_by_name(&self, name: &str, prefix: &str) -> Result<&'a Enrolled, Unmatched> {
        let mut found = self
            .by_login
            .get(&login_key(name))
            .or_else(|| self.by_full_name.get(&name_key(without_moodle_number(name))))
            .or_else(|| self.by_number.get(name));
        if found.is_none()
            && let Some(id) = name.strip_prefix(prefix)
        {
            found = self.by_login.get(&login_key(id)).or_else(|| self.by_number.get(id));
        }
        only_one(found)
    }

    /// Finds the student who has this Canvas ID, if the submission has their name too.
    fn find_by_canvas_id(&self, id: &str, name: &str) -> Result<&'a Enrolled, Unmatched> {
        let known = only_one(self.by_canvas_id.get(id))?;
        if is_name_in_canvas(name, &known.student) {
            Ok(known)
        } else {
            Err(Unmatched::OtherName(known.student.to_string()))
        }
    }
}

/// Indexes the students by a key, and leaves out those for whom it is empty.
fn index(students: &[Enrolled], key: fn(&Student) -> String) -> Index<'_> {
    let mut index = Index::new();
    for known in students {
        index.entry(key(&known.student)).or_default().push(known);
    }
    index.remove("");
    index
}

/// Returns the student whom an index has under a key, if it has exactly one.
fn only_one<'a>(found: Option<&Vec<&'a Enrolled>>) -> Result<&'a Enrolled, Unmatched> {
    match found.map(Vec::as_slice) {
        Some([known]) => Ok(known),
        Some(_) => Err(Unmatched::SeveralStudents),
        None => Err(Unmatched::NoStudent),
    }
}

/// Returns a key that is the same for "Ada Li" and "Li, Ada".
fn name_key(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

/// Removes the number in `Ada Li (502)`, by which a row tells two students of one name apart.
fn without_moodle_number(name: &str) -> &str {
    match name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" (")) {
        Some((name, number)) if is_number(number) => name,
        _ => name,
    }
}

/// Whether Canvas would spell the student's name so in a file's name. Canvas runs the words
/// together with the surname first, so `liada` fits both `Li, Ada` and `Ada Li` in the roster.
fn is_name_in_canvas(spelled: &str, student: &Student) -> bool {
    let spelled = words(spelled).concat();
    let words = words(&student.name);
    (0..words.len()).any(|surname_begins| {
        let (given_names, surname) = words.split_at(surname_begins);
        surname.concat() + &given_names.concat() == spelled
    })
}
