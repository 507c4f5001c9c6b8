//! Decides which student a row of a roster or of a gradebook is.

use std::collections::{BTreeSet, HashMap};

use super::student::{Student, login_key, loose_key, names_agree};

/// The length up to which an id may only number the rows of a list.
const MAX_SHORT_ID: usize = 3;

/// What a row says about whose it is. None of its ids is empty.
pub struct Clues {
    pub line: usize,
    /// The name and any Canvas ID in the row, and the login by which messages name it.
    pub student: Student,
    /// The ids by which the file knows the student.
    pub logins: Vec<String>,
    /// The numbers that the school gave the student.
    pub numbers: Vec<String>,
    /// Other cells, one of which an earlier roster may have had as the login.
    pub aliases: Vec<String>,
}

/// Why a row is taken for a student, the surest first. From `Spelling` to `Address`, the names must
/// agree too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A person has said so.
    PairedByPerson,
    CanvasId,
    Login,
    /// The login, but for leading zeros or a `#`.
    Spelling,
    /// Another of the row's ids is the student's login or number.
    OtherId,
    /// One side has `mquill`, and the other `mquill@example.edu`.
    Address,
    /// The number alone, under another name. Two lists may each number their students from 1.
    Number,
    /// A short id or a part of an address, with a name missing that could have confirmed it.
    Unconfirmed,
}

/// The student whom a row is taken for, and why.
#[derive(Clone, Copy)]
pub struct Match {
    /// The student's index among those that were given.
    pub student: usize,
    pub evidence: Evidence,
}

/// Two matches that cannot both hold, with evidence that is as good for one as for the other.
#[derive(Debug, thiserror::Error)]
pub enum Ambiguity {
    #[error("lines {} and {} could both be {student}", .lines[0], .lines[1])]
    TwoRows { lines: [usize; 2], student: String },
    #[error("line {line} could be {} or {}", .students[0], .students[1])]
    TwoStudents { line: usize, students: [String; 2] },
}

/// A possible match of a row and a student, by their indexes. The surest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    evidence: Evidence,
    row: usize,
    student: usize,
}

impl Candidate {
    /// Whether there is a rival, with surer evidence than this.
    fn is_beaten_by(self, rival: Option<Self>) -> bool {
        rival.is_some_and(|rival| rival.evidence < self.evidence)
    }

    fn into_match(self) -> Match {
        Match { student: self.student, evidence: self.evidence }
    }
}

/// Gives each row its student, if there is one, on evidence no weaker than `weakest`.
/// `named_pairs` has the indexes of each row and student that a person has paired.
pub fn match_rows(
    rows: &[Clues],
    students: &[&Student],
    named_pairs: &[(usize, usize)],
    weakest: Evidence,
) -> Result<Vec<Option<Match>>, Ambiguity> {
    let mut candidates = candidates(rows, students);
    for &(row, student) in named_pairs {
        candidates.insert(Candidate { evidence: Evidence::PairedByPerson, row, student });
    }

    let mut accepted_by_row: Vec<Option<Candidate>> = vec![None; rows.len()];
    let mut accepted_by_student: Vec<Option<Candidate>> = vec![None; students.len()];
    // The surest come first, so a weak match never takes the student of a better one.
    for candidate in candidates {
        let Candidate { evidence, row, student } = candidate;
        let rival_for_row = accepted_by_row[row];
        let rival_for_student = accepted_by_student[student];
        let is_too_weak = evidence > weakest;
        let is_beaten =
            candidate.is_beaten_by(rival_for_row) || candidate.is_beaten_by(rival_for_student);
        if is_too_weak || is_beaten {
            continue;
        }

        // Any rival that is left is just as sure.
        if let Some(rival) = rival_for_row {
            let students = [students[rival.student].to_string(), students[student].to_string()];
            return Err(Ambiguity::TwoStudents { line: rows[row].line, students });
        }
        if let Some(rival) = rival_for_student {
            let lines = [rows[rival.row].line, rows[row].line];
            return Err(Ambiguity::TwoRows { lines, student: students[student].to_string() });
        }
        accepted_by_row[row] = Some(candidate);
        accepted_by_student[student] = Some(candidate);
    }
    Ok(accepted_by_row.into_iter().map(|accepted| accepted.map(Candidate::into_match)).collect())
}

/// Returns every possible match. An index by id spares comparing each row with each student.
fn candidates(rows: &[Clues], students: &[&Student]) -> BTreeSet<Candidate> {
    let by_id = index_by_id(students);
    let mut found = BTreeSet::new();
    for (row, clues) in rows.iter().enumerate() {
        for key in clues.keys_to_look_up() {
            let Some(students_with_key) = by_id.get(&key) else { continue };
            for &student in students_with_key {
                if let Some(evidence) = clues.evidence(students[student]) {
                    found.insert(Candidate { evidence, row, student });
                }
            }
        }
    }
    found
}

/// Returns the indexes of the students who have each id, by its loose key. A login such as
/// `mquill@example.edu` is also under `mquill@`.
fn index_by_id(students: &[&Student]) -> HashMap<String, Vec<usize>> {
    let mut by_id = HashMap::<String, Vec<usize>>::new();
    for (index, student) in students.iter().enumerate() {
        for id in [&student.canvas_id, &student.sis_user_id, &student.sis_login_id] {
            if !id.is_empty() {
                by_id.entry(loose_key(id)).or_default().push(index);
            }
        }
        if let Some((user, _)) = student.login().split_once('@') {
            by_id.entry(login_key(user) + "@").or_default().push(index);
        }
    }
    by_id
}

impl Clues {
    /// Returns all the row's ids, of every kind.
    fn ids(&self) -> impl Iterator<Item = &str> {
        let canvas_id = Some(&self.student.canvas_id).filter(|id| !id.is_empty());
        let ids = self.logins.iter().chain(&self.numbers).chain(&self.aliases).chain(canvas_id);
        ids.map(String::as_str)
    }

    /// Returns the keys under which [`index_by_id`] may have the row's student. Besides the row's
    /// ids, they are `mquill` for the login `mquill@example.edu`, and `mquill@` for `mquill`.
    fn keys_to_look_up(&self) -> impl Iterator<Item = String> {
        let other_forms = self.logins.iter().map(|login| match login.split_once('@') {
            Some((user, _)) => loose_key(user),
            None => login_key(login) + "@",
        });
        self.ids().map(loose_key).chain(other_forms)
    }

    /// Whether any of the row's ids is this one, but for case, leading zeros or a `#`.
    fn has_id(&self, id: &str) -> bool {
        !id.is_empty() && self.ids().any(|own| loose_key(own) == loose_key(id))
    }

    /// Returns the surest reason to take this row for the student, or `None` if there is none.
    fn evidence(&self, known: &Student) -> Option<Evidence> {
        let given = &self.student;
        if have_canvas_ids(given, known) {
            return (given.canvas_id == known.canvas_id).then_some(Evidence::CanvasId);
        }

        let login = known.login();
        let number = &known.sis_user_id;
        let is_same_name = names_agree(&given.name, &known.name);
        if self.logins.iter().any(|id| login_key(id) == login_key(login)) {
            // A school may give a login to somebody new, who has another name and another number.
            let has_other_number = !number.is_empty()
                && !self.numbers.is_empty()
                && self.numbers.iter().all(|id| loose_key(id) != loose_key(number));
            return (is_same_name || !has_other_number).then_some(Evidence::Login);
        }
        if !is_same_name {
            return self.numbers.contains(number).then_some(Evidence::Number);
        }
        if self.logins.iter().any(|id| loose_key(id) == loose_key(login)) {
            return Some(Evidence::Spelling);
        }

        // A missing name agrees with any other, but confirms nothing.
        let are_both_named = !given.name.is_empty() && !known.name.is_empty();
        if let Some(id) = [login, number].into_iter().find(|id| self.has_id(id)) {
            let is_confirmed = are_both_named || id.len() > MAX_SHORT_ID;
            return Some(if is_confirmed { Evidence::OtherId } else { Evidence::Unconfirmed });
        }
        if self.logins.iter().any(|id| is_user_and_address(id, login)) {
            return Some(if are_both_named { Evidence::Address } else { Evidence::Unconfirmed });
        }
        None
    }
}

/// Whether both students have a Canvas ID. If they do, nothing else counts in matching them.
pub fn have_canvas_ids(one: &Student, other: &Student) -> bool {
    !one.canvas_id.is_empty() && !other.canvas_id.is_empty()
}

/// Whether one login is an address, and the other is its user alone. Two addresses never match so,
/// as those at different hosts are different people's.
fn is_user_and_address(one: &str, other: &str) -> bool {
    match (one.split_once('@'), other.split_once('@')) {
        (Some((user, _)), None) => login_key(user) == login_key(other),
        (None, Some((user, _))) => login_key(user) == login_key(one),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::Evidence::*;
    use super::*;
    use crate::records::RosterEntry;

    /// Makes a student from a name, a Canvas ID, a number and a login, with `|` between them.
    fn student(cells: &str) -> Student {
        let mut cells = cells.split('|').map(String::from);
        let [name, canvas_id, sis_user_id, sis_login_id] = [(); 4].map(|()| cells.next().unwrap());
        Student { name, canvas_id, sis_user_id, sis_login_id, sections: Vec::new() }
    }

    /// Returns the index of each row's student with the evidence, or the message of an ambiguity.
    fn matched(rows: &[&str], class: &[&str]) -> Result<Vec<Option<(usize, Evidence)>>, String> {
        let rows: Vec<Clues> =
            rows.iter().zip(1..).map(|(cells, line)| clues(cells, line)).collect();
        let class: Vec<Student> = class.iter().copied().map(student).collect();
        let class: Vec<&Student> = class.iter().collect();
        let matches = match_rows(&rows, &class, &[], Unconfirmed);
        let matches = matches.map_err(|ambiguity| ambiguity.to_string())?.into_iter();
        Ok(matches.map(|found| found.map(|found| (found.student, found.evidence))).collect())
    }

    /// Returns the clues of a roster's row that has these cells.
    fn clues(cells: &str, line: usize) -> Clues {
        RosterEntry { lines: vec![line], student: student(cells), aliases: Vec::new() }.clues()
    }

    #[test]
    fn each_kind_of_evidence_counts_unless_something_surer_contradicts_it() {
        let cases = [
            ("Bo Wu|301||bo", Some(CanvasId)),
            ("Ada Li|302|0071|ada", None),
            ("Bo Wu|||ADA", Some(Login)),
            ("Ada Li||0099|ada", Some(Login)),
            ("Bo Wu||0099|ada", None),
            ("Li, Ada|||#ada", Some(Spelling)),
            ("Bo Wu|||#ada", None),
            ("Ada Li|||71", Some(OtherId)),
            ("Ada Ng||0071|ang", Some(Number)),
            ("Bo Wu|||0071", None),
            ("Ada Li|||ada@example.edu", Some(Address)),
            ("|||ada@example.edu", Some(Unconfirmed)),
            ("Ada Li|||ali", None),
        ];
        for (row, evidence) in cases {
            let expected = vec![evidence.map(|evidence| (0, evidence))];
            assert_eq!(matched(&[row], &["Ada Li|301|0071|ada"]), Ok(expected), "{row}");
        }
    }

    #[test]
    fn the_surer_match_wins_and_a_tie_is_refused() {
        let bare = "Ada Li|||ada";
        let north = "Ada Li|||ada@north.example";
        let south = "Ada Li|||ada@south.example";
        assert_eq!(matched(&[north, bare], &[bare]), Ok(vec![None, Some((0, Login))]));
        assert_eq!(matched(&[north], &[south]), Ok(vec![None]));
        let two_rows = matched(&[north, south], &[bare]).unwrap_err();
        assert_eq!(two_rows, "lines 1 and 2 could both be ada (Ada Li)");
        assert!(matched(&[bare], &[north, south]).unwrap_err().starts_with("line 1 could be ada@"));
    }
}
