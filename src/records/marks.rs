//! What staff do to one mark: award it, change it, extend it and revoke it.

use rusqlite::params;

use super::author::Change;
use super::class::find_one;
use super::student::StudentId;
use super::{Enrolled, EntryKind, Records, RecordsError, Student, grading, hand_in, rows};
use crate::course::{HeldMark, Mark, Moment, Note, Score, Source, Timing};

/// What staff say of a mark. A part that is None stays as it was. For a new mark, that is a whole
/// score, no note and the present time.
#[derive(Default, PartialEq)]
pub struct Award {
    pub score: Option<Score>,
    pub note: Option<Note>,
    pub date: Option<Moment>,
    /// Whether the award is meant for a mark that the student has. It is refused if that is gone.
    pub is_regrade: bool,
}

/// What an award or an extension has done.
pub struct MarkChange {
    pub student: Student,
    /// The mark as it was, or `None` if the student did not have it.
    pub before: Option<HeldMark>,
    pub after: HeldMark,
    /// The saved due time, by which to tell whether the mark is late.
    pub due: Option<Moment>,
}

impl Records {
    /// Gives a student a mark, or changes one that they have. It keeps its date unless the award
    /// has one, so a regrade never makes it late.
    pub fn award(&self, login: &str, mark: Mark, award: Award) -> Result<MarkChange, RecordsError> {
        self.change(|change| {
            let Enrolled { id, student, .. } = find_one(change.connection, login)?;
            let before = rows::mark(change.connection, id, mark)?;
            let mut after = match &before {
                Some(held) => held.clone(),
                None if award.is_regrade => {
                    return Err(RecordsError::NoSuchMark { student: student.to_string(), mark });
                }
                None => new_mark(change, id, mark)?,
            };

            after.score = award.score.unwrap_or(after.score);
            after.note = award.note.unwrap_or(after.note);
            if let Some(date) = award.date {
                after.date = date;
                after.timing = Timing::ByDate;
            }
            // A note alone decides nothing, so it leaves a mark as the student or the checker made
            // it.
            let is_decision = before.is_none() || award.score.is_some() || award.date.is_some();
            if is_decision {
                after.source = Source::Staff;
                // An awarded lesson or exam excuses the student from it, so it is never late.
                if !mark.is_for_coursework() {
                    after.timing = Timing::OnTime;
                }
            }

            write(change, id, before.as_ref(), &after)?;
            Ok(MarkChange { student, before, after, due: grading::due(change.connection)? })
        })
    }

    /// Lets a mark count even if it is late, or takes that back. The mark is otherwise untouched.
    pub fn set_extension(
        &self,
        login: &str,
        mark: Mark,
        is_extended: bool,
    ) -> Result<MarkChange, RecordsError> {
        self.change(|change| {
            let known = find_one(change.connection, login)?;
            let before = require_mark(change, &known, mark)?;
            if before.is_extended != is_extended {
                change.connection.execute(
                    "UPDATE mark SET extended = ? WHERE student = ? AND name = ?",
                    (is_extended, known.id.0, mark.to_string()),
                )?;
                let kind =
                    if is_extended { EntryKind::Extension } else { EntryKind::ExtensionUndone };
                change.add_history(Some(known.id), kind, mark)?;
            } else if !is_extended {
                return Err(RecordsError::NotExtended { student: known.student.to_string(), mark });
            }
            Ok(MarkChange {
                student: known.student,
                after: HeldMark { is_extended, ..before.clone() },
                before: Some(before),
                due: grading::due(change.connection)?,
            })
        })
    }

    /// Takes a mark back, and returns the student. Only a later pass or award gives it again.
    pub fn revoke(&self, login: &str, mark: Mark) -> Result<Student, RecordsError> {
        self.change(|change| {
            let known = find_one(change.connection, login)?;
            require_mark(change, &known, mark)?;
            let delete = "DELETE FROM mark WHERE student = ? AND name = ?";
            change.connection.execute(delete, (known.id.0, mark.to_string()))?;
            change.add_history(Some(known.id), EntryKind::Revocation, mark)?;
            Ok(known.student)
        })
    }
}

/// Returns a mark of a student, or an error if they do not have it.
fn require_mark(change: &Change, known: &Enrolled, mark: Mark) -> Result<HeldMark, RecordsError> {
    rows::mark(change.connection, known.id, mark)?
        .ok_or_else(|| RecordsError::NoSuchMark { student: known.student.to_string(), mark })
}

/// Returns a mark that staff give now. Staff look at programs after the due time, so the mark for a
/// program that was handed in is late only if the hand-in was.
fn new_mark(change: &Change, student: StudentId, mark: Mark) -> rusqlite::Result<HeldMark> {
    let mut held = HeldMark::new(mark, change.moment(), Source::Staff);
    if mark == Mark::Program
        && let Some(hand_in) = hand_in::read(change.connection, student)?
    {
        held.timing = hand_in.timing();
    }
    Ok(held)
}

/// Stores a mark in place of what it was before, and adds any difference to the history.
pub(super) fn write(
    change: &Change,
    student: StudentId,
    before: Option<&HeldMark>,
    after: &HeldMark,
) -> Result<(), RecordsError> {
    if before == Some(after) {
        return Ok(());
    }
    change.connection.execute(
        "REPLACE INTO mark (student, name, earned, source, timing, points, out_of, note, extended)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![
            student.0,
            after.mark.to_string(),
            i64::from(after.date),
            after.source,
            after.timing,
            after.score.points,
            after.score.out_of,
            after.note.as_str(),
            after.is_extended,
        ],
    )?;

    let is_first_award =
        before.is_none_or(|held| held.source == Source::Student && after.source != Source::Student);
    let kind = if is_first_award { EntryKind::Award } else { EntryKind::Regrade };
    // A new mark is described by how it differs from a whole one, given now and with no note.
    let plain = HeldMark::new(after.mark, change.moment(), after.source);
    let detail = describe_differences(before.unwrap_or(&plain), after);
    change.add_history_with_detail(Some(student), kind, after.mark, detail)
}

/// Returns a line for each part of a mark that has changed, with its new value.
fn describe_differences(before: &HeldMark, after: &HeldMark) -> String {
    let mut lines = Vec::new();
    if after.score != before.score {
        lines.push(format!("Score: {}", after.score));
    }
    if after.mark.is_for_coursework() && after.timing != before.timing {
        lines.push(match after.timing {
            Timing::ByDate => format!("Dated: {}", after.date),
            Timing::OnTime => "Handed in on time".into(),
            Timing::HandedInLate => "Handed in late".into(),
        });
    } else if after.date != before.date {
        lines.push(format!("Dated: {}", after.date));
    }
    if after.note != before.note {
        lines.push(match after.note.as_str() {
            "" => "The note is removed".into(),
            note => format!("Note: {note}"),
        });
    }
    lines.join("\n")
}
