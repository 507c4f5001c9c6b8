//! Works out what a roster changes, without changing anything.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::matching::{Clues, Evidence, Match, have_canvas_ids, match_rows};
use super::student::{has_lost_zeros, login_key, loose_key, names_overlap};
use super::{Enrolled, RecordsError, Student};

/// A person's word that an enrolled student is one of a roster's. The logins may be equal.
#[derive(Clone, Debug, Deserialize)]
pub struct SameStudent {
    pub old: String,
    pub new: String,
}

/// One student of a roster.
#[derive(Debug)]
pub struct RosterEntry {
    /// There is at least one, and one more for each further section that has its own row.
    pub lines: Vec<usize>,
    pub student: Student,
    /// The row's other ids, one of which an earlier import may have taken as the login.
    pub aliases: Vec<String>,
}

impl RosterEntry {
    /// Returns the line of the student's first row.
    pub fn line(&self) -> usize {
        self.lines[0]
    }

    pub(super) fn clues(&self) -> Clues {
        let filled = |ids: &[String]| ids.iter().filter(|id| !id.is_empty()).cloned().collect();
        Clues {
            line: self.line(),
            student: self.student.clone(),
            logins: vec![self.student.login().into()],
            numbers: filled(std::slice::from_ref(&self.student.sis_user_id)),
            aliases: filled(&self.aliases),
        }
    }
}

/// What a roster does to one of its students.
pub struct Enrolment {
    /// None for a new student.
    pub before: Option<Enrolled>,
    pub after: Student,
    /// Whether a person has said that the two are the same student.
    pub is_settled: bool,
}

impl Enrolment {
    /// Whether the student would get a name that has no word in common with their present one, and
    /// so may be somebody else, who would get their marks.
    pub fn is_in_doubt(&self) -> bool {
        let before = self.before.as_ref().map_or("", |known| &known.student.name);
        !self.is_settled && !names_overlap(before, &self.after.name)
    }

    /// Returns the student as they are now, if they are in the class already.
    pub(super) fn known(&self) -> Option<&Enrolled> {
        self.before.as_ref().filter(|known| !known.is_removed)
    }
}

pub struct ImportPlan {
    /// In the roster's order.
    pub enrolments: Vec<Enrolment>,
    /// Those who are enrolled and not in the roster.
    pub absent: Vec<Student>,
}

impl ImportPlan {
    /// Compares a roster with everybody whom the records have. The plan may still be in doubt.
    pub fn new(
        roster: &[RosterEntry],
        same: &[SameStudent],
        everybody: &[Enrolled],
    ) -> Result<Self, RecordsError> {
        let rows: Vec<Clues> = roster.iter().map(RosterEntry::clues).collect();
        let students: Vec<&Student> = everybody.iter().map(|known| &known.student).collect();
        let settled = find_settled(same, roster, &students)?;
        // A wrong match would hand one student's marks to another. A spare code harms nobody.
        let matches = match_rows(&rows, &students, &settled, Evidence::Address)?;
        check_logins(roster, &students, &matches)?;

        let mut enrolments = Vec::new();
        for (entry, found) in roster.iter().zip(&matches) {
            let before = found.map(|found| everybody[found.student].clone());
            let is_settled = found.is_some_and(|found| found.evidence == Evidence::Settled);
            let after = match &before {
                Some(known) if is_settled => {
                    // The roster's login holds, even if it is only a Canvas ID or has lost a zero.
                    let without_login =
                        Student { sis_login_id: String::new(), ..known.student.clone() };
                    merged(&without_login, entry)?
                }
                Some(known) => merged(&known.student, entry)?,
                None => entry.student.clone(),
            };
            enrolments.push(Enrolment { before, after, is_settled });
        }
        let matched: HashSet<_> = matches.iter().flatten().map(|found| found.student).collect();
        let absent = everybody.iter().enumerate();
        let absent = absent.filter(|(at, known)| !known.is_removed && !matched.contains(at));
        Ok(Self { enrolments, absent: absent.map(|(_, known)| known.student.clone()).collect() })
    }

    /// Refuses the plan if a student's new name leaves doubt that they are the same person.
    pub fn check_names(&self) -> Result<(), RecordsError> {
        let mut pairs = Vec::new();
        for enrolment in &self.enrolments {
            if let Some(before) = &enrolment.before
                && enrolment.is_in_doubt()
            {
                pairs.push((before.student.clone(), enrolment.after.clone()));
            }
        }
        if pairs.is_empty() { Ok(()) } else { Err(RecordsError::Renamed(pairs)) }
    }

    /// Returns the students who need a code: those who are new, and those who were removed.
    pub fn needing_codes(&self) -> impl Iterator<Item = &Student> {
        let enrolments = self.enrolments.iter();
        enrolments.filter(|enrolment| enrolment.known().is_none()).map(|enrolment| &enrolment.after)
    }

    /// How many students of the roster are in the class already.
    pub fn staying(&self) -> usize {
        self.enrolments.iter().filter_map(Enrolment::known).count()
    }

    /// Whether the roster and the class share at most half of each. A few students who join late
    /// share nobody with the class either, so the roster must have some size.
    pub fn may_be_new_term(&self) -> bool {
        let (roster, class) = (self.enrolments.len(), self.staying() + self.absent.len());
        class > 0 && 2 * self.staying() <= roster.min(class) && 2 * roster >= class.min(20)
    }
}

/// Returns the index of the roster's entry and of the student for each pair that a person has
/// named.
fn find_settled(
    same: &[SameStudent],
    roster: &[RosterEntry],
    students: &[&Student],
) -> Result<Vec<(usize, usize)>, RecordsError> {
    let entries = index_by(roster.iter().map(|entry| &entry.student), login_key);
    let enrolled = index_by(students.iter().copied(), login_key);
    let mut pairs = Vec::new();
    for SameStudent { old, new } in same {
        let student =
            *enrolled.get(&login_key(old)).ok_or(RecordsError::NoSuchLogin(old.clone()))?;
        let entry = *entries.get(&login_key(new)).ok_or(RecordsError::NotInRoster(new.clone()))?;
        pairs.push((entry, student));
    }
    // A login is free for another student only if its owner is in a pair too, as in a renumbering.
    let named: HashSet<usize> = pairs.iter().map(|&(_, student)| student).collect();
    for SameStudent { new, .. } in same {
        if enrolled.get(&login_key(new)).is_some_and(|owner| !named.contains(owner)) {
            return Err(RecordsError::LoginTaken(new.clone()));
        }
    }
    Ok(pairs)
}

/// Returns the index of the first student who has each key of a login.
fn index_by<'a>(
    students: impl Iterator<Item = &'a Student>,
    key: fn(&str) -> String,
) -> HashMap<String, usize> {
    let mut index = HashMap::new();
    for (at, student) in students.enumerate() {
        index.entry(key(student.login())).or_insert(at);
    }
    index
}

/// A row must not bring a login that is somebody else's, or that could be mistaken for one.
fn check_logins(
    roster: &[RosterEntry],
    students: &[&Student],
    matches: &[Option<Match>],
) -> Result<(), RecordsError> {
    let by_login = index_by(students.iter().copied(), login_key);
    let by_loose_login = index_by(students.iter().copied(), loose_key);
    // These get the login of their own row, and so give up any other.
    let settled = matches.iter().flatten().filter(|found| found.evidence == Evidence::Settled);
    let settled: HashSet<usize> = settled.map(|found| found.student).collect();
    for (entry, found) in roster.iter().zip(matches) {
        let line = entry.line();
        let given = &entry.student;
        let somebody_else = |at: Option<&usize>| {
            let is_own = found.is_some_and(|found| Some(&found.student) == at);
            at.filter(|at| !is_own && !settled.contains(at)).map(|&at| students[at])
        };
        if let Some(known) = somebody_else(by_login.get(&login_key(given.login()))) {
            let has_number_only =
                |student: &Student| student.canvas_id.is_empty() && !student.sis_user_id.is_empty();
            let is_by_number = has_number_only(given) || has_number_only(known);
            let id = if is_by_number { "SIS User ID" } else { "Canvas ID" };
            return Err(RecordsError::Clash { line, login: given.login().into(), id });
        }
        if let Some(known) = somebody_else(by_loose_login.get(&loose_key(given.login())))
            && found.is_none_or(|found| found.evidence > Evidence::Login)
            && !have_canvas_ids(given, known)
        {
            let [given, known] = [given, known].map(Student::to_string);
            return Err(RecordsError::Namesake { line, given, known });
        }
    }
    Ok(())
}

/// A cell that this roster leaves empty keeps what an earlier one gave, and an id keeps its zeros.
fn merged(known: &Student, entry: &RosterEntry) -> Result<Student, RecordsError> {
    let given = &entry.student;
    let newer = |old: &String, new: &String| if new.is_empty() { old.clone() } else { new.clone() };
    let id = |old: &String, new: &String| {
        match has_lost_zeros(old, new) {
            // The ids of this export's new students would go back to Canvas without their zeros.
            true if !given.canvas_id.is_empty() => {
                Err(RecordsError::LostZeros { line: entry.line(), id: old.clone() })
            }
            true => Ok(old.clone()),
            false => Ok(newer(old, new)),
        }
    };
    let sections = if given.sections.is_empty() { &known.sections } else { &given.sections };
    Ok(Student {
        name: newer(&known.name, &given.name),
        canvas_id: newer(&known.canvas_id, &given.canvas_id),
        sis_user_id: id(&known.sis_user_id, &given.sis_user_id)?,
        sis_login_id: id(&known.sis_login_id, &given.sis_login_id)?,
        sections: sections.clone(),
    })
}

#[test]
fn another_student_with_the_same_number_is_new() {
    let student = |name: &str| {
        let (name, sis_login_id) = (name.into(), name.into());
        Student { name, sis_login_id, sis_user_id: "1".into(), ..Student::default() }
    };
    let (id, code) = (super::student::StudentId(1), super::CodeHash::of(""));
    let key = super::StudentKey(code);
    let ada = Enrolled { id, key, student: student("ada"), code, is_removed: false };
    let entry = RosterEntry { lines: vec![1], student: student("cy"), aliases: Vec::new() };
    let plan = ImportPlan::new(&[entry], &[], &[ada]);
    assert_eq!(plan.unwrap().absent, [student("ada")]);
}
