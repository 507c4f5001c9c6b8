//! Who the student is, and what they are doing.

use std::time::Instant;

use serde::Serialize;

use crate::course::Mark;
use crate::language::text::{self, Client};
use crate::lobby::{Activity, ArenaStatus, Opponent, Presence, StudentScreen};
use crate::message::{Question, Wait};
use crate::session::{Mode, Session};

/// All that the page shows about the student, apart from their game.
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
    /// The marks that the records have.
    saved: Vec<String>,
    /// The marks that are earned and not saved.
    unsaved: Vec<String>,
    /// The saved and the unsaved marks, and those that a guest's browser remembers.
    passed: Vec<String>,
    /// A guest's marks, about which the student who has logged in is asked.
    offered: Vec<String>,
    /// A guest's lessons under way, about which the student is asked too.
    offered_lessons: Vec<usize>,
    /// The lessons that are begun and not passed, each with how many of its steps are done.
    bookmarks: Vec<(usize, usize)>,
    lesson: Option<LessonView>,
    /// The positions of an exam that were answered rightly, and how many there are.
    exam: Option<(usize, usize)>,
    /// The level and the streak in practice, once there are any.
    skill: Option<(u8, u32)>,
    is_practising: bool,
    /// The games that red and blue have won, while two share the screen.
    together: Option<[u32; 2]>,
    /// Whether the coach is off for the class. A teacher may have the coach all the same.
    is_coach_off: bool,
    /// The student's part at a table or in the arena, if they have one.
    table: Option<&'static str>,
    /// How the opponent stands. It is `None` at no table, and once the opponent has left it.
    opponent: Option<&'static str>,
    /// The milliseconds until the win can be claimed, while the opponent is away.
    claim_in: Option<u64>,
    watched: Option<WatchedView>,
    /// Whether the arena has paused the student for running out of time.
    is_paused: bool,
    /// Whether the student is watching a game, at a table or from the arena.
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
    /// The games of the lesson's check that were won in a row.
    won: usize,
    /// How many wins in a row pass the check.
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
    /// Returns the session's status, or `None` once the session has ended, as it has no name then.
    pub fn new(session: &Session, now: Instant) -> Option<Self> {
        let Session { account, cx, mode, .. } = session;
        let marks = account.marks();
        let work = account.work();
        let claim_in = cx.opponent.and_then(|opponent| opponent.presence.claim_in(now));
        let practice_skill = match mode {
            Mode::Practice(practice) => Some(practice.skill),
            _ => None,
        };
        let wins_together = match mode {
            Mode::Together(together) => Some(together.wins.0),
            _ => None,
        };

        Some(Self {
            name: cx.member.as_ref()?.name().to_string(),
            login: account.login_name().map(|login| login.to_string()),
            former_login: account.former_student().map(|student| student.login.to_string()),
            has_roster: account.has_roster,
            has_database: account.has_database,
            level: cx.level.name(),
            saved: mark_names(marks.saved),
            unsaved: mark_names(marks.unsaved),
            passed: mark_names(work.marks.keys().copied()),
            offered: mark_names(account.offered_marks()),
            offered_lessons: account.offered_lessons(),
            bookmarks: work.unfinished().map(|at| (at.lesson, at.step)).collect(),
            lesson: LessonView::new(session),
            skill: practice_skill.or(work.skill).map(|skill| (skill.level, skill.streak)),
            is_practising: practice_skill.is_some(),
            together: wins_together,
            is_coach_off: cx.is_coach_off,
            exam: mode.exam_score().map(|score| (score.right, score.total)),
            opponent: cx.opponent.map(describe_opponent),
            claim_in: claim_in.map(|wait| wait.as_millis() as u64),
            watched: WatchedView::new(session),
            is_paused: mode.arena_status() == Some(ArenaStatus::Paused),
            is_watching: mode.is_watching(),
            is_teacher: cx.is_teacher,
            staff: account
                .staff()
                .map(|member| StaffView { name: member.name.clone(), role: member.role.name() }),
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

impl LessonView {
    /// Returns how far the student is in their lesson, or `None` outside a lesson.
    fn new(session: &Session) -> Option<Self> {
        let progress = session.mode.progress()?;
        // A game that is on counts as the step that began it.
        let is_playing = session.cx.live_game().is_some();
        Some(Self {
            number: progress.at.lesson,
            step: if is_playing { progress.last_begun } else { progress.at.step },
            steps: progress.steps,
            won: progress.won,
            needed: progress.needed,
        })
    }
}

impl WatchedView {
    /// Returns the student whom this session is watching, or `None` if it watches no student.
    fn new(session: &Session) -> Option<Self> {
        let Question::Wait(Wait::Student(name)) = session.question() else { return None };
        let lines = session.mode.followed_screen().map(screen_lines).unwrap_or_default();
        Some(Self { name: name.to_string(), lines })
    }
}

fn describe_opponent(opponent: Opponent) -> &'static str {
    match opponent.presence {
        Presence::Away { .. } => "away",
        Presence::Here if opponent.wants_rematch => "wantsRematch",
        Presence::Here => "here",
    }
}

fn mark_names(marks: impl IntoIterator<Item = Mark>) -> Vec<String> {
    marks.into_iter().map(|mark| mark.to_string()).collect()
}

/// Returns the words of a student's step, what it asks, and their last answer, where there are any.
fn screen_lines(StudentScreen { prompt, last_answer, .. }: &StudentScreen) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(prompt) = prompt {
        if let Some(prose) = prompt.prose.as_deref() {
            lines.push(prose.into());
        }
        lines.push(text::asked(prompt.asked).into());
    }
    if let Some(answer) = last_answer {
        lines.push(text::last_answer(answer, Client::Page));
    }
    lines
}
