//! Works out what a roster changes, without changing anything.

use std::collections::{HashMap, HashSet};

use super::matching::{Clues, Evidence, Match, have_canvas_ids, match_rows};
use super::student::{has_lost_zeros, login_key, loose_key};
use super::{Enrolled, RecordsError, Student};

/// A row of a roster.
#[derive(Debug, Default)]
pub struct RosterEntry {
    pub line: usize,
    pub student: Student,
    /// The row's other ids, one of which an earlier import may have taken as the login.
    pub aliases: Vec<String>,
}

impl RosterEntry {
    pub(super) fn clues(&self) -> Clues {
        let filled = |ids: &[String]| ids.iter().filter(|id| !id.is_empty()).cloned().collect();
        Clues {
            line: self.line,
            student: self.student.clone(),
            logins: vec![self.student.login().into()],
            numbers: filled(std::slice::from_ref(&self.student.sis_user_id)),
            aliases: filled(&self.aliases),
        }
    }
}

/// One student of the roster.
pub struct Enrolment {
    /// None for a new student.
    pub before: Option<Enrolled>,
    pub after: Student,
}

impl Enrolment {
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
    /// Compares a roster with everybody whom the records have.
    pub fn new(roster: &[RosterEntry], everybody: &[Enrolled]) -> Result<Self, RecordsError> {
        let rows = Vec::from_iter(roster.iter().map(RosterEntry::clues));
        let students = Vec::from_iter(everybody.iter().map(|known| &known.student));
        // A wrong match would hand one student's marks to another. A spare code harms nobody.
        let matches = match_rows(&rows, &students, Evidence::Address)?;
        check_logins(roster, &students, &matches)?;

        let enrolment = |(entry, found): (&RosterEntry, &Option<Match>)| {
            let before = found.map(|found| everybody[found.student].clone());
            let after = match &before {
                Some(known) => merged(&known.student, entry)?,
                None => entry.student.clone(),
            };
            Ok::<_, RecordsError>(Enrolment { before, after })
        };
        let enrolments = roster.iter().zip(&matches).map(enrolment).collect::<Result<_, _>>()?;
        let matched: HashSet<_> = matches.iter().flatten().map(|found| found.student).collect();
        let absent = everybody.iter().enumerate();
        let absent = absent.filter(|(at, known)| !known.is_removed && !matched.contains(at));
        Ok(Self { enrolments, absent: absent.map(|(_, known)| known.student.clone()).collect() })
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

/// A row must not bring a login that is somebody else's, or that could be mistaken for one.
fn check_logins(
    roster: &[RosterEntry],
    students: &[&Student],
    matches: &[Option<Match>],
) -> Result<(), RecordsError> {
    let index = |key: fn(&str) -> String| -> HashMap<String, usize> {
        students.iter().enumerate().rev().map(|(at, known)| (key(known.login()), at)).collect()
    };
    let (by_login, by_loose_login) = (index(login_key), index(loose_key));
    for (&RosterEntry { line, student: ref given, .. }, found) in roster.iter().zip(matches) {
        let somebody_else = |at: Option<&usize>| {
            at.filter(|&&at| found.is_none_or(|found| found.student != at)).map(|&at| students[at])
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

#[test]
fn another_student_with_the_same_number_is_new() {
    let student = |name: &str| {
        let (name, sis_login_id) = (name.into(), name.into());
        Student { name, sis_login_id, sis_user_id: "1".into(), ..Student::default() }
    };
    let (id, code) = (super::student::StudentId(1), super::CodeHash::of(""));
    let key = super::StudentKey(code);
    let ada = Enrolled { id, key, student: student("ada"), code, is_removed: false };
    let plan = ImportPlan::new(
        &[RosterEntry { student: student("cy"), ..RosterEntry::default() }],
        &[ada],
    );
    assert_eq!(plan.unwrap().absent, [student("ada")]);
}
