//! Works out what a roster changes, without changing anything.

use std::collections::{HashMap, HashSet};

use serde::Deserialize;

use super::matching::{Clues, Evidence, Match, have_canvas_ids, match_rows};
use super::student::{has_lost_zeros, login_key, loose_key, names_overlap};
use super::{Enrolled, RecordsError, Student};

/// A roster is big enough to be a new term's if it is at least half the size of the class. A class
/// of more students than this counts as having this many.
const FULL_CLASS: usize = 20;

/// A person's word that an enrolled student is one of a roster's. The logins may be equal.
#[derive(Clone, Debug, Deserialize)]
pub struct SameStudent {
    /// The login that the student has now.
    pub old: String,
    /// The login that the roster gives the student.
    pub new: String,
}

/// One student of a roster.
#[derive(Debug)]
pub struct RosterEntry {
    /// The lines of the student's rows. There is at least one, and one more for each further
    /// section that has its own row.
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

    /// Returns what the entry says about whose it is.
    pub(super) fn clues(&self) -> Clues {
        let number = &self.student.sis_user_id;
        Clues {
            line: self.line(),
            student: self.student.clone(),
            logins: vec![self.student.login().into()],
            numbers: if number.is_empty() { Vec::new() } else { vec![number.clone()] },
            aliases: self.aliases.iter().filter(|id| !id.is_empty()).cloned().collect(),
        }
    }
}

/// What a roster does to one of its students.
pub struct Enrolment {
    /// The student as the records have them, even if removed, or `None` for a new student.
    pub before: Option<Enrolled>,
    /// The student as they will be.
    pub after: Student,
    /// Whether a person has said that the two are the same student.
    pub is_paired_by_person: bool,
}

impl Enrolment {
    /// Works out what a roster's entry makes of the student whom it is taken for, if there is one.
    fn new(
        entry: &RosterEntry,
        before: Option<Enrolled>,
        is_paired_by_person: bool,
    ) -> Result<Self, RecordsError> {
        let after = match &before {
            Some(known) if is_paired_by_person => {
                // The roster's login holds, even if it is only a Canvas ID or has lost a zero.
                let without_login =
                    Student { sis_login_id: String::new(), ..known.student.clone() };
                merged(&without_login, entry)?
            }
            Some(known) => merged(&known.student, entry)?,
            None => entry.student.clone(),
        };
        Ok(Self { before, after, is_paired_by_person })
    }

    /// Whether the student would get a name that has no word in common with their present one, and
    /// so may be somebody else, who would get their marks.
    pub fn is_in_doubt(&self) -> bool {
        let before = self.before.as_ref().map_or("", |known| &known.student.name);
        !self.is_paired_by_person && !names_overlap(before, &self.after.name)
    }

    /// Returns the student as they are now, if they are in the class already.
    pub(super) fn current_student(&self) -> Option<&Enrolled> {
        self.before.as_ref().filter(|known| !known.is_removed)
    }
}

/// What importing a roster would change.
pub struct ImportPlan {
    /// What happens to each of the roster's students, in its order.
    pub enrolments: Vec<Enrolment>,
    /// The students who are enrolled and not in the roster.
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
        let named_pairs = find_named_pairs(same, roster, &students)?;
        // A wrong match would hand one student's marks to another. A spare code harms nobody.
        let matches = match_rows(&rows, &students, &named_pairs, Evidence::Address)?;
        check_logins(roster, &students, &matches)?;

        let mut enrolments = Vec::new();
        for (entry, found) in roster.iter().zip(&matches) {
            let before = found.map(|found| everybody[found.student].clone());
            let is_paired_by_person =
                found.is_some_and(|found| found.evidence == Evidence::PairedByPerson);
            enrolments.push(Enrolment::new(entry, before, is_paired_by_person)?);
        }

        let matched: HashSet<usize> = matches.iter().flatten().map(|found| found.student).collect();
        let mut absent = Vec::new();
        for (index, known) in everybody.iter().enumerate() {
            if !known.is_removed && !matched.contains(&index) {
                absent.push(known.student.clone());
            }
        }
        Ok(Self { enrolments, absent })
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
        enrolments
            .filter(|enrolment| enrolment.current_student().is_none())
            .map(|enrolment| &enrolment.after)
    }

    /// Returns how many students of the roster are in the class already.
    pub fn staying(&self) -> usize {
        self.enrolments.iter().filter_map(Enrolment::current_student).count()
    }

    /// Whether the roster and the class share at most half of each. A few students who join late
    /// share nobody with the class either, so the roster must have some size.
    pub fn may_be_new_term(&self) -> bool {
        let staying = self.staying();
        let roster_size = self.enrolments.len();
        let class_size = staying + self.absent.len();
        let shares_few = 2 * staying <= roster_size.min(class_size);
        let is_big_enough = 2 * roster_size >= class_size.min(FULL_CLASS);
        class_size > 0 && shares_few && is_big_enough
    }
}

/// Returns the index of the roster's entry and of the student for each pair that a person has
/// named.
fn find_named_pairs(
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

/// Refuses a row that brings a login which is somebody else's, or could be mistaken for one.
fn check_logins(
    roster: &[RosterEntry],
    students: &[&Student],
    matches: &[Option<Match>],
) -> Result<(), RecordsError> {
    let by_login = index_by(students.iter().copied(), login_key);
    let by_loose_login = index_by(students.iter().copied(), loose_key);
    // A student whom a person has paired gets the login of their own row, and gives up the old one.
    let paired =
        matches.iter().flatten().filter(|found| found.evidence == Evidence::PairedByPerson);
    let paired: HashSet<usize> = paired.map(|found| found.student).collect();

    for (entry, found) in roster.iter().zip(matches) {
        let line = entry.line();
        let given = &entry.student;
        let matched_student = found.map(|found| found.student);

        // A login may belong to this student, or to one who is paired with a line of the roster.
        if let Some(&owner) = by_login.get(&login_key(given.login()))
            && Some(owner) != matched_student
            && !paired.contains(&owner)
        {
            let is_by_number = has_number_only(given) || has_number_only(students[owner]);
            let id = if is_by_number { "SIS User ID" } else { "Canvas ID" };
            return Err(RecordsError::Clash { line, login: given.login().into(), id });
        }

        let is_surely_matched = found.is_some_and(|found| found.evidence <= Evidence::Login);
        if let Some(&owner) = by_loose_login.get(&loose_key(given.login()))
            && Some(owner) != matched_student
            && !paired.contains(&owner)
            && !is_surely_matched
            && !have_canvas_ids(given, students[owner])
        {
            let known = students[owner].to_string();
            return Err(RecordsError::Namesake { line, given: given.to_string(), known });
        }
    }
    Ok(())
}

/// Whether the student has a school's number, and no Canvas ID.
fn has_number_only(student: &Student) -> bool {
    student.canvas_id.is_empty() && !student.sis_user_id.is_empty()
}

/// Returns the student with the roster's cells. A cell that this roster leaves empty keeps what an
/// earlier one gave, and an id keeps its zeros.
fn merged(known: &Student, entry: &RosterEntry) -> Result<Student, RecordsError> {
    let given = &entry.student;
    let sections = if given.sections.is_empty() { &known.sections } else { &given.sections };
    Ok(Student {
        name: merged_cell(&known.name, &given.name),
        canvas_id: merged_cell(&known.canvas_id, &given.canvas_id),
        sis_user_id: merged_id(&known.sis_user_id, &given.sis_user_id, entry)?,
        sis_login_id: merged_id(&known.sis_login_id, &given.sis_login_id, entry)?,
        sections: sections.clone(),
    })
}

/// Returns the new cell, or the old one if the new is empty.
fn merged_cell(old: &str, new: &str) -> String {
    if new.is_empty() { old.into() } else { new.into() }
}

/// Returns the new id, or the old one if the new is empty or has only lost its leading zeros. An
/// entry from Canvas that has lost them is refused.
fn merged_id(old: &str, new: &str, entry: &RosterEntry) -> Result<String, RecordsError> {
    if !has_lost_zeros(old, new) {
        return Ok(merged_cell(old, new));
    }
    // The ids of this export's new students would go back to Canvas without their zeros.
    if !entry.student.canvas_id.is_empty() {
        return Err(RecordsError::LostZeros { line: entry.line(), id: old.into() });
    }
    Ok(old.into())
}

#[test]
fn another_student_with_the_same_number_is_new() {
    let student = |name: &str| Student {
        name: name.into(),
        sis_login_id: name.into(),
        sis_user_id: "1".into(),
        ..Student::default()
    };
    let id = super::student::StudentId(1);
    let code = super::CodeHash::from_typed("");
    let key = super::StudentKey(code);
    let ada = Enrolled { id, key, student: student("ada"), code, is_removed: false };
    let entry = RosterEntry { lines: vec![1], student: student("cy"), aliases: Vec::new() };
    let plan = ImportPlan::new(&[entry], &[], &[ada]);
    assert_eq!(plan.unwrap().absent, [student("ada")]);
}
