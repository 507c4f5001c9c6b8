//! Works out what a roster changes, without changing anything.

use std::collections::{HashMap, HashSet};

use super::student::{Student, login_key, loose_key, names_agree};
use super::{Enrolled, RecordsError, StudentId};

/// A row of a roster.
#[derive(Debug, Default)]
pub struct Entry {
    pub line: usize,
    pub student: Student,
    /// The row's other ids, one of which an earlier import may have taken as the login.
    pub aliases: Vec<String>,
}

/// One student of the roster.
pub struct Enrolment {
    /// None for a new student.
    pub before: Option<Enrolled>,
    pub after: Student,
}

pub struct ImportPlan {
    /// In the roster's order.
    pub enrolments: Vec<Enrolment>,
    /// Those who are enrolled and not in the roster.
    pub absent: Vec<Student>,
}

/// The class, to be searched by its ids.
pub struct Class<'a> {
    pub everybody: &'a [Enrolled],
    by_canvas_id: HashMap<String, &'a Enrolled>,
    by_login: HashMap<String, &'a Enrolled>,
    by_loose_login: HashMap<String, &'a Enrolled>,
    /// By the part of the login before any `@`.
    by_user: HashMap<String, &'a Enrolled>,
}

impl<'a> Class<'a> {
    pub fn of(everybody: &'a [Enrolled]) -> Self {
        let by = |key: fn(&Student) -> String| {
            everybody.iter().rev().map(|known| (key(&known.student), known)).collect()
        };
        Self {
            everybody,
            by_canvas_id: by(|student| student.canvas_id.clone()),
            by_login: by(|student| login_key(student.login())),
            by_loose_login: by(|student| loose_key(student.login())),
            by_user: by(user),
        }
    }

    /// The student whom a typed login means.
    pub fn find(&self, login: &str) -> Result<&'a Enrolled, RecordsError> {
        let found =
            self.by_login.get(&login_key(login)).or(self.by_loose_login.get(&loose_key(login)));
        found
            .copied()
            .filter(|known| !known.is_removed)
            .ok_or_else(|| RecordsError::NoSuchLogin(login.into()))
    }

    pub fn plan(&self, entries: &[Entry]) -> Result<ImportPlan, RecordsError> {
        // The sure matches come first, so that a loose one cannot take their student.
        let mut taken = HashSet::new();
        let mut matches = Vec::new();
        for entry in entries {
            let known = self.surely(entry)?;
            if known.is_some_and(|known| !taken.insert(known.id)) {
                return Err(RecordsError::Clash {
                    line: entry.line,
                    login: entry.student.login().into(),
                });
            }
            matches.push(known);
        }
        let mut enrolments = Vec::new();
        for (entry, mut known) in entries.iter().zip(matches) {
            if known.is_none() {
                known = self.loosely(entry, &taken)?;
                taken.extend(known.map(|known| known.id));
            }
            let after = match known {
                Some(known) => merged(&known.student, entry)?,
                None => entry.student.clone(),
            };
            enrolments.push(Enrolment { before: known.cloned(), after });
        }
        let absent =
            self.everybody.iter().filter(|known| !known.is_removed && !taken.contains(&known.id));
        Ok(ImportPlan { enrolments, absent: absent.map(|known| known.student.clone()).collect() })
    }

    /// The student with that Canvas ID, or else that login.
    fn surely(&self, entry: &Entry) -> Result<Option<&'a Enrolled>, RecordsError> {
        let given = &entry.student;
        let by_id = self.by_canvas_id.get(&given.canvas_id).filter(|_| !given.canvas_id.is_empty());
        let clash = Err(RecordsError::Clash { line: entry.line, login: given.login().into() });
        match (by_id, self.by_login.get(&login_key(given.login()))) {
            (Some(one), Some(other)) if one.id != other.id => clash,
            (None, Some(known)) if have_canvas_ids(given, &known.student) => clash,
            (by_id, by_login) => Ok(by_id.or(by_login).copied()),
        }
    }

    /// The student whose login is spelt another way, or is one of the row's other ids.
    fn loosely(
        &self,
        entry: &Entry,
        taken: &HashSet<StudentId>,
    ) -> Result<Option<&'a Enrolled>, RecordsError> {
        let given = &entry.student;
        let with = |id: &str| {
            let known = self.by_loose_login.get(&loose_key(id)).copied();
            known.filter(|known| !have_canvas_ids(given, &known.student))
        };
        let is_them = |known: &Enrolled| {
            !taken.contains(&known.id) && names_agree(&known.student.name, &given.name)
        };
        if let Some(known) = with(given.login()) {
            let namesake = || RecordsError::Namesake {
                line: entry.line,
                given: given.to_string(),
                known: known.student.to_string(),
            };
            return if is_them(known) { Ok(Some(known)) } else { Err(namesake()) };
        }
        // A row number is an id only together with a name.
        let is_telling = |known: &Enrolled| {
            known.student.login().len() > 3
                || !known.student.name.is_empty() && !given.name.is_empty()
        };
        let aliases = entry.aliases.iter().filter(|alias| !alias.is_empty());
        let by_alias = aliases
            .filter_map(|alias| with(alias))
            .find(|known| is_them(known) && is_telling(known));
        // One roster has `mquill`, and another `mquill@example.edu`.
        let by_user = self.by_user.get(&user(given)).copied().filter(|known| {
            let both = [given, &known.student];
            both.iter().filter(|one| one.login().contains('@')).count() == 1
                && both.iter().all(|one| !one.name.is_empty())
                && !have_canvas_ids(given, &known.student)
                && is_them(known)
        });
        Ok(by_alias.or(by_user))
    }
}

fn user(student: &Student) -> String {
    login_key(student.login().split('@').next().unwrap_or_default())
}

/// Two who were not matched by Canvas ID, though both have one, are different students.
fn have_canvas_ids(one: &Student, other: &Student) -> bool {
    !one.canvas_id.is_empty() && !other.canvas_id.is_empty()
}

/// A cell that this roster leaves empty keeps what an earlier one gave, and an id keeps its zeros.
fn merged(known: &Student, entry: &Entry) -> Result<Student, RecordsError> {
    let given = &entry.student;
    let newer = |old: &String, new: &String| if new.is_empty() { old.clone() } else { new.clone() };
    let id = |old: &String, new: &String| {
        let has_lost_zeros = !new.is_empty()
            && old.starts_with('0')
            && old.len() > new.len()
            && loose_key(old) == loose_key(new);
        match has_lost_zeros {
            // The ids of this export's new students would go back to Canvas without their zeros.
            true if !given.canvas_id.is_empty() => {
                Err(RecordsError::LostZeros { line: entry.line, id: old.clone() })
            }
            true => Ok(old.clone()),
            false => Ok(newer(old, new)),
        }
    };
    Ok(Student {
        name: newer(&known.name, &given.name),
        canvas_id: newer(&known.canvas_id, &given.canvas_id),
        sis_user_id: id(&known.sis_user_id, &given.sis_user_id)?,
        sis_login_id: id(&known.sis_login_id, &given.sis_login_id)?,
        section: newer(&known.section, &given.section),
    })
}
