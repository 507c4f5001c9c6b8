//! Who the student is, and what they are doing.

use std::time::Instant;

use serde::Serialize;

use crate::course::Mark;
use crate::language::text::{self, Client};
use crate::lobby::{Activity, ArenaStatus, Presence, StudentScreen};
use crate::message::{Question, Wait};
use crate::session::{Mode, Session};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusView {
    name: String,
    login: Option<String>,
    /// The student whose login is over, and who has not logged out.
    former_login: Option<String>,
    has_roster: bool,
    has_database: bool,
    level: &'static str,
    saved: Vec<String>,
    unsaved: Vec<String>,
    /// Those two, and what a guest's browser remembers.
    passed: Vec<String>,
    /// A guest's marks, and lessons under way, about which the student who has logged in is asked.
    offered: Vec<String>,
    offered_lessons: Vec<usize>,
    /// Each lesson that is begun and not passed, and how many of its steps are done.
    bookmarks: Vec<(usize, usize)>,
    lesson: Option<LessonView>,
    /// The positions answered, and how many there are.
    exam: Option<(usize, usize)>,
    /// The level and the streak in practice, once there are any.
    skill: Option<(u8, u32)>,
    is_practising: bool,
    /// The games that red and blue have won, while two share the screen.
    together: Option<[u32; 2]>,
    /// For the class, so a teacher may have the coach all the same.
    is_coach_off: bool,
    table: Option<&'static str>,
    /// None at no table, and once they have left it.
    opponent: Option<&'static str>,
    /// While the opponent is away, the milliseconds until the win can be claimed.
    claim_in: Option<u64>,
    watched: Option<WatchedView>,
    /// In the arena, for running out of time.
    is_paused: bool,
    /// At a table, or from the arena.
    is_watching: bool,
    is_teacher: bool,
    staff: Option<StaffView>,
}

#[derive(Serialize)]
struct StaffView {
    name: String,
    role: &'static str,
}

#[derive(Serialize)]
struct LessonView {
    number: usize,
    step: usize,
    steps: usize,
    won: usize,
    needed: usize,
}

/// The student whom a teacher is watching.
#[derive(Serialize)]
struct WatchedView {
    name: String,
    /// The step's words, what it asks, and the last answer.
    lines: Vec<String>,
}

impl StatusView {
    /// None once the session has ended, as it has no name then.
    pub fn new(session: &Session, now: Instant) -> Option<Self> {
        let Session { account, cx, mode, .. } = session;
        let ((saved, unsaved), work) = (account.marks(), account.work());
        let question = session.question();
        let claim_in = cx.opponent.and_then(|opponent| opponent.presence.claim_in(now));
        let practice =
            if let Mode::Practice(practice) = mode { Some(practice.skill) } else { None };
        Some(Self {
            name: cx.member.as_ref()?.name().to_string(),
            login: account.login().map(|login| login.to_string()),
            former_login: account.former_student().map(|student| student.login.to_string()),
            has_roster: account.has_roster,
            has_database: account.has_database,
            level: cx.level.name(),
            saved: names(saved),
            unsaved: names(unsaved),
            passed: names(work.marks.keys().copied()),
            offered: names(account.offered_marks()),
            offered_lessons: account.offered_lessons(),
            bookmarks: work.unfinished().map(|at| (at.lesson, at.step)).collect(),
            lesson: mode.progress().map(|progress| LessonView {
                number: progress.at.lesson,
                step: if cx.live_game().is_some() { progress.last_begun } else { progress.at.step },
                steps: progress.steps,
                won: progress.won,
                needed: progress.needed,
            }),
            skill: practice.or(work.skill).map(|skill| (skill.level, skill.streak)),
            is_practising: practice.is_some(),
            together: if let Mode::Together(together) = mode {
                Some(together.wins.0)
            } else {
                None
            },
            is_coach_off: cx.is_coach_off,
            exam: mode.exam_score(),
            opponent: cx.opponent.map(|opponent| match opponent.presence {
                Presence::Away { .. } => "away",
                Presence::Here if opponent.wants_rematch => "wantsRematch",
                Presence::Here => "here",
            }),
            claim_in: claim_in.map(|wait| wait.as_millis() as u64),
            watched: match &question {
                Question::Wait(Wait::Student(name)) => Some(WatchedView {
                    name: name.to_string(),
                    lines: mode.followed_screen().map(describe).unwrap_or_default(),
                }),
                _ => None,
            },
            is_paused: mode.arena_status() == Some(ArenaStatus::Paused),
            is_watching: mode.is_watching(),
            is_teacher: cx.is_teacher,
            staff: account
                .staff()
                .map(|it| StaffView { name: it.name.clone(), role: it.role.name() }),
            table: match mode.activity() {
                Activity::Hosting => Some("hosting"),
                Activity::AtTable => Some("seated"),
                Activity::Watching => Some("watching"),
                Activity::Arena => Some("arena"),
                _ => None,
            },
        })
    }
}

fn names(marks: impl IntoIterator<Item = Mark>) -> Vec<String> {
    marks.into_iter().map(|mark| mark.to_string()).collect()
}

fn describe(StudentScreen { prompt, last_answer, .. }: &StudentScreen) -> Vec<String> {
    let prose = prompt.as_ref().and_then(|prompt| prompt.prose.as_deref()).map(String::from);
    let asked = prompt.as_ref().map(|prompt| text::asked(prompt.asked).into());
    let answer = last_answer.as_ref().map(|answer| text::last_answer(answer, Client::Page));
    [prose, asked, answer].into_iter().flatten().collect()
}
