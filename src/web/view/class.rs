//! The class, as only a teacher may see it: it has real names and logins.

use std::collections::HashMap;
use std::iter;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;
use serde_json::{Value, json};

use crate::course::Mark;
use crate::language::text::{self, Client};
use crate::lms::report;
use crate::lobby::{
    Activity, ClassRow, LAB_LENGTH, Need, Standing, Standings, StepFigures, Written,
};
use crate::records::StudentMarks;

/// One person in the class: a student on the roster, or a guest.
#[derive(Serialize)]
pub struct StudentView {
    /// Who they are on the roster, or `None` if they are not on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    enrolled: Option<RosterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    /// The checks that their program has failed, and not passed since. It is `None` if they have no
    /// result.
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<String>>,
    /// What they are doing, or `None` if they have not come to this lab.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<Seen>,
}

#[derive(Serialize)]
struct RosterView {
    name: String,
    login: String,
    sections: Vec<String>,
}

/// What is known of somebody who has come to this lab.
#[derive(Serialize)]
struct Seen {
    /// The names of their sessions. The other fields are about the first. The list is empty after a
    /// restart.
    names: Vec<String>,
    presence: &'static str,
    doing: String,
    /// The time at which they began what they are doing, in seconds of Unix time.
    since: u64,
    /// The mark that they are working on.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    /// Why they need help, if they do.
    #[serde(skip_serializing_if = "Option::is_none")]
    need: Option<String>,
}

/// The class in two lists.
pub struct Attendance {
    /// The people who have come to this lab, with those who need help first.
    pub present: Vec<StudentView>,
    /// The rest of the roster.
    pub absent: Vec<StudentView>,
}

/// Joins the lobby's rows, which are as of the Unix time `time`, with the roster. `roster` is
/// `None` if it has not been read yet.
pub fn attendance(
    rows: &[ClassRow],
    roster: Option<&[StudentMarks]>,
    time: Duration,
) -> Attendance {
    let is_roster_read = roster.is_some();
    let roster = roster.unwrap_or_default();
    let mut unlisted: HashMap<_, _> = roster.iter().map(|stored| (stored.key, stored)).collect();
    let mut students: Vec<StudentView> = Vec::with_capacity(rows.len().max(roster.len()));

    for row in rows {
        let stored = row.student.as_ref().and_then(|identity| unlisted.remove(&identity.key));
        // Before the roster's first read, nobody is known to be off it.
        let may_be_enrolled = stored.is_some() || !is_roster_read;
        let identity = if may_be_enrolled { row.student.as_ref() } else { None };
        let is_gone_guest = identity.is_none() && row.activity.is_none();
        if is_gone_guest && row.need.is_none() {
            continue;
        }
        students.push(StudentView {
            enrolled: identity
                .map(|student| RosterView::new(&student.name, &student.login, &student.sections)),
            marks: match stored {
                Some(stored) => mark_names(stored),
                None => row.earned.iter().map(Mark::to_string).collect(),
            },
            faults: stored.and_then(fault_names),
            seen: Some(Seen::new(row, time)),
        });
    }

    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    for stored in roster {
        if unlisted.contains_key(&stored.key) {
            students.push(offline_student(stored, now));
        }
    }

    let (present, absent) = students.into_iter().partition(|student| student.seen.is_some());
    Attendance { present, absent }
}

/// Describes a student for whom the lobby has no row. They count as having come if the records saw
/// them within a lab's length of `now`, which is in seconds of Unix time.
fn offline_student(stored: &StudentMarks, now: u64) -> StudentView {
    let StudentMarks { student, last_seen, .. } = stored;
    let seen_at_this_lab =
        last_seen.filter(|&seen| now.saturating_sub(seen) < LAB_LENGTH.as_secs());
    StudentView {
        enrolled: Some(RosterView::new(&student.name, student.login(), &student.sections)),
        marks: mark_names(stored),
        faults: fault_names(stored),
        seen: seen_at_this_lab.map(Seen::gone_since),
    }
}

/// Describes a guest who has gone. Such a guest is only counted, and so has nothing but marks.
pub fn gone_guest(earned: Vec<Mark>) -> StudentView {
    let marks = earned.iter().map(Mark::to_string).collect();
    StudentView { enrolled: None, marks, faults: None, seen: None }
}

/// Returns how each step of the lessons went, and what students wrote.
pub fn findings(steps: &[StepFigures], written: &[Written]) -> Value {
    json!({
        "steps": steps.iter().map(describe_step).collect::<Value>(),
        "written": written.iter().map(describe_written).collect::<Value>(),
    })
}

fn describe_step(StepFigures { at, answered, wrong, commonest }: &StepFigures) -> Value {
    let commonest = commonest.as_ref().map(|(answer, count)| {
        let text = text::wrong_answer(answer, Client::Page);
        json!({ "text": text, "count": count })
    });
    json!({
        "lesson": at.lesson,
        "step": at.step + 1,
        "answered": answered,
        "wrong": wrong,
        "commonest": commonest,
    })
}

fn describe_written(Written { number, lesson, text, is_shown }: &Written) -> Value {
    let text: &str = text;
    json!({ "number": number, "lesson": lesson, "text": text, "isShown": is_shown })
}

impl RosterView {
    fn new(name: &str, login: &str, sections: &[String]) -> Self {
        Self { name: name.into(), login: login.into(), sections: sections.into() }
    }
}

fn mark_names(student: &StudentMarks) -> Vec<String> {
    student.marks.iter().map(|held| held.mark.to_string()).collect()
}

/// Returns what is still wrong with a student's program, or `None` if they have no result.
fn fault_names(student: &StudentMarks) -> Option<Vec<String>> {
    let names = student.program_faults.iter().map(|fault| fault.name.clone());
    if student.program.is_some() { Some(names.collect()) } else { None }
}

impl Seen {
    /// Describes a row of the lobby, which is as of the Unix time `time`.
    fn new(row: &ClassRow, time: Duration) -> Self {
        Self {
            names: iter::once(&row.name).chain(&row.other_names).map(ToString::to_string).collect(),
            presence: match row.activity {
                None => "gone",
                Some(_) if row.is_away => "away",
                Some(_) => "here",
            },
            doing: text::doing(row, Client::Page),
            since: time.saturating_sub(row.time).as_secs(),
            on: mark_in_progress(row).map(|mark| mark.to_string()),
            need: row.need.as_ref().map(text::need),
        }
    }

    /// Describes somebody of whom only the time of their last visit is known.
    fn gone_since(since: u64) -> Self {
        Self {
            names: Vec::new(),
            presence: "gone",
            doing: text::GONE.into(),
            since,
            on: None,
            need: None,
        }
    }
}

/// Returns the lesson or the exam that a person is at, or else the exam that they need help with.
fn mark_in_progress(row: &ClassRow) -> Option<Mark> {
    let activity = if row.is_away { None } else { row.activity };
    match (activity, &row.need) {
        (Some(Activity::Lesson { number, .. }), _) => Some(Mark::Lesson(number.into())),
        (Some(Activity::Exam(game)), _) => Some(Mark::Exam(game.name)),
        (_, &Some(Need::Failed { mark: mark @ Mark::Exam(_), .. })) => Some(mark),
        _ => None,
    }
}

/// Returns the arena's standings as CSV, with each student's login.
pub fn standings_csv(standings: &Standings) -> String {
    let header = ["rank", "name", "login", "wins", "games", "percent_found"];
    let csv = report::to_csv(header, standings.rows.iter().map(standing_cells));
    String::from_utf8_lossy(&csv).into()
}

fn standing_cells(row: &Standing) -> [String; 6] {
    let login = row.student.as_ref().map(|student| student.login.to_string());
    let found = row.score.percent_found().map(|percent| percent.to_string());
    [
        row.rank.to_string(),
        row.name.to_string(),
        login.unwrap_or_default(),
        row.score.wins.to_string(),
        row.score.games.to_string(),
        found.unwrap_or_default(),
    ]
}
