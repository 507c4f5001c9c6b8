//! Events that the page shows as words.

use serde::Serialize;

use crate::language::text::{self, Client};
use crate::language::{PageSpan, Spans};
use crate::message::{
    AccountEvent, ArenaEvent, Aside, Event, ExamEvent, LessonEvent, PracticeEvent, TableEvent,
    TeacherEvent,
};

/// The words that the page shows for an event. They may hold buttons.
#[derive(Serialize)]
pub struct Note {
    kind: NoteKind,
    paragraphs: Vec<Vec<PageSpan>>,
}

/// The kind of a note, which decides where it stands and how it looks.
#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    Plain,
    Refusal,
    /// Something has been lost or taken away, or work is not being saved.
    Warning,
    /// Staff have given a mark.
    Award,
    /// The coach's help, or a warning that the help keeps an answer from counting.
    Coach,
    /// Text in columns, as a terminal has it.
    Screen,
    /// The result of an arena, which outranks that of its last game.
    Headline,
    /// The words of a lesson, of practice or of an exam.
    Lesson,
    /// What the student wrote, which stands beside the note after it.
    Own,
    Right,
    Wrong,
}

impl Note {
    /// Makes a note of these words, split into paragraphs.
    pub fn new(kind: NoteKind, words: impl Into<Spans>) -> Self {
        Self { kind, paragraphs: words.into().paragraphs() }
    }

    /// Returns the note for an event. Returns `None` if the page shows the event in another way, or
    /// the event has no words.
    pub fn for_event(event: &Event) -> Option<Self> {
        let kind = NoteKind::for_event(event)?;
        let note = match event {
            Event::Table(TableEvent::Opened { start, .. }) => {
                Self::new(kind, text::words(&Event::Intro(start.clone()), Client::Page))
            }
            Event::Why(position) => Self::new(kind, text::why_in_prose(position)),
            Event::Arena(ArenaEvent::Over(rank)) => Self::new(kind, text::page::final_rank(rank)),
            _ => Self::new(kind, text::words(event, Client::Page)),
        };
        if note.paragraphs.is_empty() { None } else { Some(note) }
    }

    /// Returns whether the note is about the student's own marks or place, and so names no other
    /// player.
    pub fn is_about_own_work(&self) -> bool {
        matches!(self.kind, NoteKind::Warning | NoteKind::Award)
    }

    /// Returns whether the note says that the arena is over, and how the student did.
    pub fn is_arena_result(&self) -> bool {
        self.kind == NoteKind::Headline
    }

    /// Returns whether the note stays on the page until it is replaced. The words of a lesson, of
    /// practice and of an exam do, and so does an arena's result.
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

impl NoteKind {
    /// Returns the kind of an event's note, or `None` if the page shows the event in another way.
    fn for_event(event: &Event) -> Option<Self> {
        use {LessonEvent as Lesson, PracticeEvent as Practice, TeacherEvent as Teacher};
        let kind = match event {
            // The board, the status and the question show these.
            Event::Welcome | Event::Intro(_) | Event::Began(_) | Event::Board(_) => return None,
            Event::CheckSteps(_) | Event::Winnable => return None,
            Event::Table(TableEvent::Seated { .. }) => return None,
            Event::Round(..) | Event::Ended(_) | Event::Score(_) => return None,
            Event::Account(AccountEvent::LoginOver { .. }) => return None,
            Event::Ask(_) | Event::Bye(_) | Event::Aside(Aside::Coach(_)) => return None,
            Event::Lesson(
                Lesson::Began { .. } | Lesson::Step { .. } | Lesson::CheckGame { .. },
            )
            | Event::Lesson(Lesson::Bundles(_) | Lesson::Range(_))
            | Event::Teacher(Teacher::Shown(_) | Teacher::Coach(_) | Teacher::Recognised)
            | Event::Teacher(Teacher::Watched(_) | Teacher::Prompted(_) | Teacher::Answered(_)) => {
                return None;
            }

            Event::Refused(_) => Self::Refusal,
            Event::Aside(Aside::NameBarred(_) | Aside::Late(_) | Aside::Revoked(_))
            | Event::Aside(Aside::NotInBackup(_) | Aside::CodeIsVoid | Aside::GuestHasGone)
            | Event::Arena(ArenaEvent::Left { .. })
            | Event::Account(AccountEvent::GuestWarning | AccountEvent::NotSaved(_)) => {
                Self::Warning
            }
            Event::Aside(Aside::Awarded { .. } | Aside::MarkChanged(_)) => Self::Award,
            Event::Hint { .. } | Event::Why(_) | Event::Moves(_) | Event::Review(..) => Self::Coach,
            Event::Lesson(Lesson::WillNotCount) | Event::Practice(Practice::WillNotCount) => {
                Self::Coach
            }
            Event::HelpFor(_) | Event::AllCommands { .. } => Self::Screen,
            Event::Games | Event::Solved(_) => Self::Screen,
            Event::Teacher(Teacher::Class(_) | Teacher::Steps(_) | Teacher::Written(_))
            | Event::Arena(ArenaEvent::Standings(..)) => Self::Screen,
            Event::Arena(ArenaEvent::Over(_)) => Self::Headline,
            Event::Lesson(Lesson::OwnWords(_)) => Self::Own,
            Event::Lesson(Lesson::Judged { right: true, .. } | Lesson::Passed { .. })
            | Event::Practice(Practice::Right(_))
            | Event::Exam(ExamEvent::Right { .. } | ExamEvent::Ended { mark: Some(_), .. }) => {
                Self::Right
            }
            Event::Lesson(Lesson::Judged { .. })
            | Event::Practice(Practice::Missed(_))
            | Event::Exam(ExamEvent::Missed(_)) => Self::Wrong,
            Event::Lesson(_) | Event::Practice(_) | Event::Exam(_) => Self::Lesson,
            _ => Self::Plain,
        };
        Some(kind)
    }
}
