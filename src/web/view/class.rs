//! The class, as only a teacher may see it: it has real names and logins.

use std::collections::HashMap;
use std::time::{Duration, UNIX_EPOCH};

use serde::Serialize;

use crate::course::Mark;
use crate::language::text;
use crate::lms::report;
use crate::lobby::{Activity, ClassRow, Need, Standing, Standings};
use crate::records::Transcript;

/// Somebody on the roster who was last seen longer ago than this has not come to today's lab.
const LAB_LENGTH: Duration = Duration::from_secs(3 * 60 * 60);

/// One of those online or on the roster. Those who need help come first, and those offline last.
#[derive(Default, Serialize)]
pub struct StudentView {
    #[serde(skip_serializing_if = "Option::is_none")]
    enrolled: Option<RosterView>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seen: Option<Seen>,
}

#[derive(Serialize)]
struct RosterView {
    name: String,
    login: String,
    section: String,
    came: bool,
}

#[derive(Serialize)]
struct Seen {
    name: String,
    online: bool,
    doing: String,
    minutes: u64,
    /// The mark that they are working on.
    #[serde(skip_serializing_if = "Option::is_none")]
    on: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    need: Option<String>,
}

pub fn class(rows: &[ClassRow], roster: &[Transcript]) -> Vec<StudentView> {
    let mut unlisted: HashMap<_, _> = roster.iter().map(|row| (row.code.0, row)).collect();
    let mut students: Vec<StudentView> = Vec::with_capacity(rows.len().max(roster.len()));
    for row in rows {
        let stored = row.student.as_ref().and_then(|student| unlisted.remove(&student.code_hash));
        // A session learns only later that its code is void. Before the first read, nobody is known.
        let student = row.student.as_ref().filter(|_| stored.is_some() || roster.is_empty());
        students.push(StudentView {
            enrolled: student.map(|student| RosterView {
                name: student.name.clone(),
                login: student.login.to_string(),
                section: student.section.clone(),
                came: true,
            }),
            marks: stored.map_or_else(
                || row.marks.iter().map(Mark::to_string).collect(),
                |stored| stored.marks.clone(),
            ),
            seen: Some(seen(row)),
        });
    }
    let lab_began = UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(LAB_LENGTH).as_secs();
    let offline = roster.iter().filter(|row| unlisted.contains_key(&row.code.0));
    students.extend(offline.map(|Transcript { student, marks, last_seen, .. }| StudentView {
        enrolled: Some(RosterView {
            name: student.name.clone(),
            login: student.login().into(),
            section: student.section.clone(),
            came: *last_seen >= Some(lab_began),
        }),
        marks: marks.clone(),
        seen: None,
    }));
    students
}

fn seen(row: &ClassRow) -> Seen {
    let on = match row.activity {
        Some(Activity::Lesson { number, .. }) => Some(Mark::Lesson(number.into())),
        Some(Activity::Exam(game)) => Some(Mark::Exam(game.name)),
        _ => None,
    };
    let failing = match row.need {
        Some(Need::FailedExam { game, .. }) => Some(Mark::Exam(game)),
        _ => None,
    };
    Seen {
        name: row.name.as_str().into(),
        online: row.activity.is_some(),
        doing: text::doing(row),
        minutes: row.time.as_secs() / 60,
        on: on.or(failing).map(|mark| mark.to_string()),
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
            row.name.as_str().into(),
            login.unwrap_or_default(),
            wins,
            games,
            found.unwrap_or_default(),
        ]
    };
    let header = ["rank", "name", "login", "wins", "games", "percent_found"];
    String::from_utf8_lossy(&report::to_csv(header, standings.rows.iter().map(cells))).into()
}
