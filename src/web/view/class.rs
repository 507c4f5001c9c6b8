//! The class, as only a teacher may see it: it has real names and logins.

use std::collections::HashMap;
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

/// One person.
#[derive(Serialize)]
pub struct StudentView {
    #[serde(skip_serializing_if = "Option::is_none")]
    enrolled: Option<RosterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    /// The checks that their program has failed, and not passed since. None if they have no result.
    #[serde(skip_serializing_if = "Option::is_none")]
    faults: Option<Vec<String>>,
    /// None if they have not come to this lab.
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<Seen>,
}

#[derive(Serialize)]
struct RosterView {
    name: String,
    login: String,
    sections: Vec<String>,
}

#[derive(Serialize)]
struct Seen {
    /// The first is that of the session that the rest is about. None is known after a restart.
    names: Vec<String>,
    presence: &'static str,
    doing: String,
    /// When they began that, in seconds of Unix time.
    since: u64,
    /// The mark that they are working on.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    need: Option<String>,
}

/// Those who have come to this lab, with those who need help first, and the rest of the roster.
/// `rows` are as of the Unix time `time`.
pub fn students(
    rows: &[ClassRow],
    roster: Option<&[StudentMarks]>,
    time: Duration,
) -> (Vec<StudentView>, Vec<StudentView>) {
    // Before the roster's first read, nobody is known to be off it.
    let (is_read, roster) = (roster.is_some(), roster.unwrap_or_default());
    let mut unlisted: HashMap<_, _> = roster.iter().map(|row| (row.key, row)).collect();
    let mut students: Vec<StudentView> = Vec::with_capacity(rows.len().max(roster.len()));
    for row in rows {
        let stored = row.student.as_ref().and_then(|known| unlisted.remove(&known.key));
        let student = row.student.as_ref().filter(|_| stored.is_some() || !is_read);
        if student.is_none() && row.activity.is_none() && row.need.is_none() {
            continue;
        }
        let earned = || row.earned.iter().map(Mark::to_string).collect();
        students.push(StudentView {
            enrolled: student.map(|it| RosterView::new(&it.name, &it.login, &it.sections)),
            marks: stored.map_or_else(earned, mark_names),
            faults: stored.and_then(faults),
            seen: Some(seen(row, time)),
        });
    }
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    let offline = roster.iter().filter(|row| unlisted.contains_key(&row.key));
    students.extend(offline.map(|row @ StudentMarks { student, last_seen, .. }| {
        let at_this_lab = last_seen.filter(|&seen| now.saturating_sub(seen) < LAB_LENGTH.as_secs());
        StudentView {
            enrolled: Some(RosterView::new(&student.name, student.login(), &student.sections)),
            marks: mark_names(row),
            faults: faults(row),
            seen: at_this_lab.map(|since| Seen {
                names: Vec::new(),
                presence: "gone",
                doing: text::GONE.into(),
                since,
                on: None,
                need: None,
            }),
        }
    }));
    students.into_iter().partition(|student| student.seen.is_some())
}

/// A guest who has gone is only counted.
pub fn gone_guest(earned: Vec<Mark>) -> StudentView {
    let marks = earned.iter().map(Mark::to_string).collect();
    StudentView { enrolled: None, marks, faults: None, seen: None }
}

/// How each step went, and what was written.
pub fn findings(steps: &[StepFigures], written: &[Written]) -> Value {
    let step = |StepFigures { at, answered, wrong, commonest }: &StepFigures| {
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
    };
    let answer = |Written { number, lesson, text, is_shown }: &Written| {
        let text: &str = text;
        json!({ "number": number, "lesson": lesson, "text": text, "isShown": is_shown })
    };
    json!({
        "steps": Value::from_iter(steps.iter().map(step)),
        "written": Value::from_iter(written.iter().map(answer)),
    })
}

impl RosterView {
    fn new(name: &str, login: &str, sections: &[String]) -> Self {
        Self { name: name.into(), login: login.into(), sections: sections.into() }
    }
}

fn mark_names(student: &StudentMarks) -> Vec<String> {
    student.marks.iter().map(|held| held.mark.to_string()).collect()
}

fn faults(student: &StudentMarks) -> Option<Vec<String>> {
    let names = student.program_faults.iter().map(|fault| fault.name.clone());
    student.program.is_some().then(|| names.collect())
}

fn seen(row: &ClassRow, time: Duration) -> Seen {
    let on = match (row.activity.filter(|_| !row.is_away), &row.need) {
        (Some(Activity::Lesson { number, .. }), _) => Some(Mark::Lesson(number.into())),
        (Some(Activity::Exam(game)), _) => Some(Mark::Exam(game.name)),
        (_, &Some(Need::Failed { mark: mark @ Mark::Exam(_), .. })) => Some(mark),
        _ => None,
    };
    Seen {
        names: [&row.name].into_iter().chain(&row.other_names).map(ToString::to_string).collect(),
        presence: match row.activity {
            None => "gone",
            Some(_) if row.is_away => "away",
            Some(_) => "here",
        },
        doing: text::doing(row, Client::Page),
        since: time.saturating_sub(row.time).as_secs(),
        on: on.map(|mark| mark.to_string()),
        need: row.need.as_ref().map(text::need),
    }
}

pub fn standings_csv(standings: &Standings) -> String {
    let cells = |row: &Standing| {
        let login = row.student.as_ref().map(|student| student.login.to_string());
        let found = row.score.percent_found().map(|percent| percent.to_string());
        let [wins, games] = [row.score.wins, row.score.games].map(|count| count.to_string());
        [
            row.rank.to_string(),
            row.name.to_string(),
            login.unwrap_or_default(),
            wins,
            games,
            found.unwrap_or_default(),
        ]
    };
    let header = ["rank", "name", "login", "wins", "games", "percent_found"];
    String::from_utf8_lossy(&report::to_csv(header, standings.rows.iter().map(cells))).into()
}
