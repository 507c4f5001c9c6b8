//! Decides which student a row of a roster or of a gradebook is.

use std::collections::{BTreeSet, HashMap};

use super::student::{Student, login_key, loose_key, names_agree};

/// What a row says about whose it is. None of its ids is empty.
pub struct Clues {
    pub line: usize,
    /// Their name and any Canvas ID, and the login by which messages name them.
    pub student: Student,
    /// The ids by which the file knows them.
    pub logins: Vec<String>,
    /// The numbers that the school gave them.
    pub numbers: Vec<String>,
    /// Other cells, one of which an earlier roster may have had as the login.
    pub aliases: Vec<String>,
}

/// Why a row is taken for a student, the surest first. From `Spelling` to `Address`, the names must
/// agree too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    /// A person has said so.
    Settled,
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

#[derive(Clone, Copy)]
pub struct Match {
    /// An index into the students.
    pub student: usize,
    pub evidence: Evidence,
}

/// The evidence is as good for one match as for another.
#[derive(Debug, thiserror::Error)]
pub enum Ambiguity {
    #[error("lines {} and {} could both be {student}", .lines[0], .lines[1])]
    TwoRows { lines: [usize; 2], student: String },
    #[error("line {line} could be {} or {}", .students[0], .students[1])]
    TwoStudents { line: usize, students: [String; 2] },
}

/// Gives each row its student, if there is one, on evidence no weaker than `weakest`.
/// `settled` has the indexes of each row and student that a person has paired.
pub fn match_rows(
    rows: &[Clues],
    students: &[&Student],
    settled: &[(usize, usize)],
    weakest: Evidence,
) -> Result<Vec<Option<Match>>, Ambiguity> {
    let mut matches: Vec<Option<Match>> = vec![None; rows.len()];
    let mut row_of: Vec<Option<(usize, Evidence)>> = vec![None; students.len()];
    let mut candidates = candidates(rows, students);
    candidates.extend(settled.iter().map(|&(row, student)| (Evidence::Settled, row, student)));
    // The surest come first, so a weak match never takes the student of a better one.
    for (evidence, row, student) in candidates {
        let rival_student = matches[row].map(|other| (other.student, other.evidence));
        let rival_row = row_of[student];
        let is_beaten = rival_student.iter().chain(&rival_row).any(|rival| rival.1 < evidence);
        if evidence > weakest || is_beaten {
            continue;
        }
        if let Some((other, _)) = rival_student {
            let students = [other, student].map(|at| students[at].to_string());
            return Err(Ambiguity::TwoStudents { line: rows[row].line, students });
        }
        if let Some((other, _)) = rival_row {
            let lines = [other, row].map(|at| rows[at].line);
            return Err(Ambiguity::TwoRows { lines, student: students[student].to_string() });
        }
        matches[row] = Some(Match { student, evidence });
        row_of[student] = Some((row, evidence));
    }
    Ok(matches)
}

/// The evidence, the row and the student of every possible match. An index by id spares comparing
/// each row with each student.
fn candidates(rows: &[Clues], students: &[&Student]) -> BTreeSet<(Evidence, usize, usize)> {
    let mut by_id = HashMap::<String, Vec<usize>>::new();
    for (at, student) in students.iter().enumerate() {
        let ids = [&student.canvas_id, &student.sis_user_id, &student.sis_login_id];
        let ids = ids.into_iter().filter(|id| !id.is_empty()).map(|id| loose_key(id));
        let user = student.login().split_once('@').map(|(user, _)| login_key(user) + "@");
        ids.chain(user).for_each(|key| by_id.entry(key).or_default().push(at));
    }
    let mut found = BTreeSet::new();
    for (at, row) in rows.iter().enumerate() {
        let users = row.logins.iter().map(|login| match login.split_once('@') {
            Some((user, _)) => loose_key(user),
            None => login_key(login) + "@",
        });
        let keys = row.ids().map(loose_key).chain(users);
        for &student in keys.filter_map(|key| by_id.get(&key)).flatten() {
            found.extend(row.evidence(students[student]).map(|evidence| (evidence, at, student)));
        }
    }
    found
}

impl Clues {
    fn ids(&self) -> impl Iterator<Item = &str> {
        let canvas_id = Some(&self.student.canvas_id).filter(|id| !id.is_empty());
        let ids = self.logins.iter().chain(&self.numbers).chain(&self.aliases).chain(canvas_id);
        ids.map(String::as_str)
    }

    fn evidence(&self, known: &Student) -> Option<Evidence> {
        let given = &self.student;
        if have_canvas_ids(given, known) {
            return (given.canvas_id == known.canvas_id).then_some(Evidence::CanvasId);
        }
        let (login, number) = (known.login(), &known.sis_user_id);
        let have_one_name = names_agree(&given.name, &known.name);
        if self.logins.iter().any(|id| login_key(id) == login_key(login)) {
            // A school may give a login to somebody new, who has another name and another number.
            let has_other_number = !number.is_empty()
                && !self.numbers.is_empty()
                && self.numbers.iter().all(|id| loose_key(id) != loose_key(number));
            return (have_one_name || !has_other_number).then_some(Evidence::Login);
        }
        if !have_one_name {
            return self.numbers.contains(number).then_some(Evidence::Number);
        }
        if self.logins.iter().any(|id| loose_key(id) == loose_key(login)) {
            return Some(Evidence::Spelling);
        }
        let are_named = !given.name.is_empty() && !known.name.is_empty();
        let is_in_row =
            |id: &&str| !id.is_empty() && self.ids().any(|own| loose_key(own) == loose_key(id));
        match [login, number].into_iter().find(is_in_row) {
            // A short one may only number the rows.
            Some(id) if are_named || id.len() > 3 => Some(Evidence::OtherId),
            Some(_) => Some(Evidence::Unconfirmed),
            None if !self.logins.iter().any(|id| is_user_and_address(id, login)) => None,
            None if are_named => Some(Evidence::Address),
            None => Some(Evidence::Unconfirmed),
        }
    }
}

/// If both have one, nothing else counts.
pub fn have_canvas_ids(one: &Student, other: &Student) -> bool {
    !one.canvas_id.is_empty() && !other.canvas_id.is_empty()
}

/// Two addresses at different hosts are different people.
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

    /// From a name, a Canvas ID, a number and a login.
    fn student(cells: &str) -> Student {
        let mut cells = cells.split('|').map(String::from);
        let [name, canvas_id, sis_user_id, sis_login_id] = [(); 4].map(|()| cells.next().unwrap());
        Student { name, canvas_id, sis_user_id, sis_login_id, sections: Vec::new() }
    }

    fn matched(rows: &[&str], class: &[&str]) -> Result<Vec<Option<(usize, Evidence)>>, String> {
        let clues = |(cells, line): (&&str, usize)| {
            crate::records::RosterEntry {
                lines: vec![line],
                student: student(cells),
                aliases: Vec::new(),
            }
            .clues()
        };
        let rows = Vec::from_iter(rows.iter().zip(1..).map(clues));
        let class = Vec::from_iter(class.iter().copied().map(student));
        let matches = match_rows(&rows, &Vec::from_iter(&class), &[], Unconfirmed);
        let matches = matches.map_err(|ambiguity| ambiguity.to_string())?.into_iter();
        Ok(matches.map(|found| found.map(|found| (found.student, found.evidence))).collect())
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
        let [bare, north, south] =
            ["Ada Li|||ada", "Ada Li|||ada@north.example", "Ada Li|||ada@south.example"];
        assert_eq!(matched(&[north, bare], &[bare]), Ok(vec![None, Some((0, Login))]));
        assert_eq!(matched(&[north], &[south]), Ok(vec![None]));
        let two_rows = matched(&[north, south], &[bare]).unwrap_err();
        assert_eq!(two_rows, "lines 1 and 2 could both be ada (Ada Li)");
        assert!(matched(&[bare], &[north, south]).unwrap_err().starts_with("line 1 could be ada@"));
    }
}
