//! Events that the page shows as words.

use serde::Serialize;

use crate::language::text::{self, Client};
use crate::language::{PageSpan, Spans};
use crate::message::{
    AccountEvent, ArenaEvent, Aside, Event, ExamEvent, LessonEvent, PracticeEvent, TableEvent,
    TeacherEvent,
};

#[derive(Serialize)]
pub struct Note {
    kind: NoteKind,
    paragraphs: Vec<Vec<PageSpan>>,
}

/// It decides where a note stands, and how it looks.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    Plain,
    Refusal,
    /// Work is not being saved.
    Warning,
    /// Staff have given a mark.
    Award,
    Coach,
    /// Text in columns, as a terminal has it.
    Screen,
    /// The result of an arena, which outranks that of its last game.
    Headline,
    Lesson,
    /// What the student wrote, which stands beside the note after it.
    Own,
    Right,
    Wrong,
}

impl Note {
    pub fn new(kind: NoteKind, words: impl Into<Spans>) -> Self {
        Self { kind, paragraphs: words.into().paragraphs() }
    }

    /// None if the page shows the event in another way.
    pub fn of(event: &Event) -> Option<Self> {
        let kind = match event {
            Event::Welcome | Event::Intro(_) | Event::Began(_) | Event::Board(_) => return None,
            Event::Round(..) | Event::Ended(_) | Event::Ask(_) | Event::Bye(_) => return None,
            Event::Lesson(LessonEvent::Began { .. } | LessonEvent::Bundles(_)) => return None,
            Event::Lesson(LessonEvent::Step { .. } | LessonEvent::CheckGame { .. }) => return None,
            Event::Score(_) | Event::Lesson(LessonEvent::Range(_)) => return None,
            Event::Teacher(TeacherEvent::Shown(_) | TeacherEvent::Coach(_))
            | Event::Aside(Aside::Coach(_)) => return None,
            Event::Lesson(LessonEvent::OwnWords(_)) => NoteKind::Own,
            Event::Practice(PracticeEvent::WillNotCount) => NoteKind::Coach,
            Event::Practice(PracticeEvent::Right(_)) => NoteKind::Right,
            Event::Practice(PracticeEvent::Missed(_)) => NoteKind::Wrong,
            Event::Teacher(TeacherEvent::Recognised | TeacherEvent::Watched(_)) => return None,
            Event::Teacher(TeacherEvent::Prompted(_) | TeacherEvent::Answered(_)) => return None,
            Event::Aside(Aside::NameBarred(_) | Aside::Revoked(_) | Aside::NoLongerStaff) => {
                NoteKind::Warning
            }
            Event::Aside(Aside::Awarded(_)) => NoteKind::Award,
            Event::Table(TableEvent::Opened { start, .. }) => {
                return Some(Self::new(
                    NoteKind::Plain,
                    text::words(&Event::Intro(start.clone()), Client::Page),
                ));
            }
            Event::Why(position) => {
                return Some(Self::new(NoteKind::Coach, text::why_in_prose(position)));
            }
            Event::Arena(ArenaEvent::Over(rank)) => {
                return Some(Self::new(NoteKind::Headline, text::page::final_rank(rank)));
            }
            Event::Refused(_) => NoteKind::Refusal,
            Event::Account(
                AccountEvent::GuestWarning
                | AccountEvent::NotSaved(_)
                | AccountEvent::LoginOver { .. },
            ) => NoteKind::Warning,
            Event::Lesson(LessonEvent::WillNotCount) => NoteKind::Coach,
            Event::Hint { .. } | Event::Moves(_) | Event::Review(..) => NoteKind::Coach,
            Event::Help(None) | Event::Games | Event::Solved(_) => NoteKind::Screen,
            Event::Teacher(
                TeacherEvent::Class(_) | TeacherEvent::Steps(_) | TeacherEvent::Written(_),
            )
            | Event::Arena(ArenaEvent::Standings(..)) => NoteKind::Screen,
            Event::Lesson(LessonEvent::Judged { right: true, .. } | LessonEvent::Passed { .. })
            | Event::Exam(ExamEvent::Right { .. } | ExamEvent::Ended { mark: Some(_), .. }) => {
                NoteKind::Right
            }
            Event::Lesson(LessonEvent::Judged { .. }) | Event::Exam(ExamEvent::Missed(_)) => {
                NoteKind::Wrong
            }
            Event::Lesson(_) | Event::Practice(_) | Event::Exam(_) => NoteKind::Lesson,
            _ => NoteKind::Plain,
        };
        Some(Self::new(kind, text::words(event, Client::Page)))
            .filter(|note| !note.paragraphs.is_empty())
    }

    /// Whether it belongs to a lesson or an exam, and so stays until that says something else.
    pub fn is_lasting(&self) -> bool {
        matches!(
            self.kind,
            NoteKind::Headline
                | NoteKind::Lesson
                | NoteKind::Own
                | NoteKind::Right
                | NoteKind::Wrong
        )
    }
}
