//! `nimlab award --from`: keeps the verdicts of `nimlab check --each`, and gives the mark
//! `program`.

use std::collections::HashMap;
use std::path::Path;

use crate::check::Status;
use crate::check::class::{self, SubmissionRow};
use crate::cli::storage::Storage;
use crate::cli::{input, output};
use crate::course::Score;
use crate::error::{Error, print_note};
use crate::records::{Enrolled, HandInOutcome, ScoredHandIn, Student, match_submissions};

/// The reason that is given for a row in which no program was found.
const NO_PROGRAM: &str = "has no program, so every check is unknown";

/// What the teacher has to look at afterwards. Each list has a line for a row or a student.
#[derive(Default)]
struct FollowUps {
    /// The rows that a person has to judge, or to match to a student.
    by_hand: Vec<String>,
    /// The students whose mark is late.
    late: Vec<String>,
    /// The students whose score has gone down.
    lowered: Vec<String>,
    /// The students whose mark was not changed, with the reason.
    left_alone: Vec<String>,
}

/// Records the file's rows. With `is_partial`, a program that fails a check gets a share.
pub fn award(file: &Path, is_partial: bool, storage: &Storage) -> Result<(), Error> {
    let (name, bytes) = input::read(file)?;
    let rows = class::read_csv(&bytes).map_err(|cause| input::refused(&name, cause))?;
    let mut follow_ups = FollowUps::default();
    let outcomes = storage
        .records()
        .record_hand_ins(|class| score_class(&rows, class, is_partial, &mut follow_ups))
        .map_err(|error| storage.failure(error))?;

    let awarded = outcomes.iter().filter(|(_, outcome)| outcome.has_what_it_earns()).count();
    print_note(format_args!("awarded program for {awarded} of {} submissions", rows.len()));
    print_note(format_args!(
        "students who can read their verdicts under marks: {}",
        outcomes.len()
    ));
    for (student, outcome) in outcomes {
        follow_ups.add_outcome(&student, outcome);
    }
    output::print(follow_ups.text().as_bytes())
}

/// Returns the hand-in of each student who has one, with the score that it earns.
fn score_class<'class>(
    rows: &[SubmissionRow],
    class: &'class [Enrolled],
    is_partial: bool,
    follow_ups: &mut FollowUps,
) -> Vec<ScoredHandIn<'class>> {
    let rows_by_login = sort_by_student(rows, class, follow_ups);
    let mut hand_ins = Vec::new();
    for student in class {
        let Some(own_rows) = rows_by_login.get(student.student.login()) else { continue };
        let row = merge(own_rows);
        let score = if row.has_passed() {
            Some(Score::WHOLE)
        } else if let Some(reason) = reason_for_doubt(own_rows) {
            for row in own_rows {
                follow_ups.add_by_hand(row, reason);
            }
            None
        } else if is_partial {
            Some(share_passed(&row))
        } else {
            None
        };
        hand_ins.push(ScoredHandIn { student, hand_in: row.to_hand_in(), score });
    }
    hand_ins
}

/// Returns a score with a point for each check that the row has passed.
fn share_passed(row: &SubmissionRow) -> Score {
    let passed = row.statuses.iter().filter(|&&status| status == Status::Passed).count();
    Score { points: passed as f64, out_of: row.statuses.len() as f64 }
}

/// Finds the rows of each student. A row that is nobody's is left for checking by hand.
fn sort_by_student<'class, 'rows>(
    rows: &'rows [SubmissionRow],
    class: &'class [Enrolled],
    follow_ups: &mut FollowUps,
) -> HashMap<&'class str, Vec<&'rows SubmissionRow>> {
    let mut rows_by_login = HashMap::<&str, Vec<&SubmissionRow>>::new();
    // The names may share a prefix. A stray folder need not have it, so the rows that have a
    // program are matched among themselves.
    let with_program: Vec<_> = rows.iter().filter(|row| has_program(row)).collect();
    let matches = match_submissions(&names_of(with_program.iter().copied()), class);
    for (row, found) in with_program.into_iter().zip(matches) {
        match found {
            Ok(known) => rows_by_login.entry(known.student.login()).or_default().push(row),
            Err(reason) => follow_ups.add_by_hand(row, &reason.to_string()),
        }
    }

    // A row with no program is kept only for a student who has no other row, so that they are told
    // that no program was found.
    let matches = match_submissions(&names_of(rows.iter()), class);
    for (row, found) in rows.iter().zip(matches).filter(|(row, _)| !has_program(row)) {
        match found {
            Ok(known) if !rows_by_login.contains_key(known.student.login()) => {
                rows_by_login.insert(known.student.login(), vec![row]);
            }
            _ => follow_ups.add_by_hand(row, NO_PROGRAM),
        }
    }
    rows_by_login
}

/// Returns the name and the Canvas ID of each row.
fn names_of<'a>(rows: impl Iterator<Item = &'a SubmissionRow>) -> Vec<(&'a str, &'a str)> {
    rows.map(|row| (row.student.as_str(), row.canvas_id.as_str())).collect()
}

/// Whether a program was found, or a TA has passed the row by hand.
fn has_program(row: &SubmissionRow) -> bool {
    !row.file.is_empty() || row.has_passed()
}

/// Makes one row of all that a student has. A check on which the rows differ is unknown, and the
/// result is late only if every row is.
fn merge(rows: &[&SubmissionRow]) -> SubmissionRow {
    let mut merged = rows[0].clone();
    for row in &rows[1..] {
        for (status, other) in merged.statuses.iter_mut().zip(row.statuses) {
            if *status != other {
                *status = Status::Unknown;
            }
        }
        if merged.note != row.note {
            merged.note.clear();
        }
        merged.is_late &= row.is_late;
    }
    merged
}

/// Returns why a person has to look at a student's rows, or `None` if their verdicts are certain.
/// Call it only for rows that have not all passed.
fn reason_for_doubt(rows: &[&SubmissionRow]) -> Option<&'static str> {
    let [row] = rows else { return Some("is one of several by the same student") };
    if !has_program(row) {
        Some(NO_PROGRAM)
    } else if !row.statuses.contains(&Status::Unknown) {
        None
    } else if row.statuses.contains(&Status::Failed) {
        Some("has an unknown check, and a failed one")
    } else {
        Some("has an unknown check")
    }
}

impl FollowUps {
    /// Lists a row that a person has to look at, with the reason.
    fn add_by_hand(&mut self, row: &SubmissionRow, reason: &str) {
        self.by_hand.push(format!("{}: {reason}", row.label()));
    }

    /// Lists a student if what became of their mark needs the teacher's attention.
    fn add_outcome(&mut self, student: &Student, outcome: HandInOutcome) {
        match outcome {
            HandInOutcome::NoMark | HandInOutcome::Awarded { is_late: false } => {}
            HandInOutcome::Awarded { is_late: true } => self.late.push(student.to_string()),
            HandInOutcome::Lowered { from, to } => {
                self.lowered.push(format!("{student}: from {from} to {to}"));
            }
            HandInOutcome::StaysRevoked => {
                self.left_alone.push(format!("{student}: staff have revoked the mark"));
            }
            HandInOutcome::KeepsScoreOfStaff(score) => {
                self.left_alone.push(format!("{student}: staff have given {score}"));
            }
            HandInOutcome::KeepsEarlierScore(score) => {
                self.left_alone.push(format!("{student}: an earlier hand-in has earned {score}"));
            }
        }
    }

    /// Returns each list that has a line, under its heading.
    fn text(&self) -> String {
        let lists = [
            ("Check these by hand, and then use: nimlab award LOGIN program", &self.by_hand),
            ("These are late, and count only after: nimlab extend LOGIN program", &self.late),
            ("These earn less than an earlier hand-in did:", &self.lowered),
            (
                "These are left as they were. To change one: nimlab award LOGIN program --score N/M",
                &self.left_alone,
            ),
        ];
        let mut text = String::new();
        for (heading, lines) in lists {
            if !lines.is_empty() {
                text += &format!("{heading}\n  {}\n", lines.join("\n  "));
            }
        }
        text
    }
}
