//! The verdicts on the programs that students have handed in, and the marks that follow from them.
//!
//! What a person has decided always stands: a mark that staff have revoked, or have given a score
//! or a date, is never touched from here.

use rusqlite::{Connection, OptionalExtension};

use super::author::Change;
use super::history::to_micros;
use super::student::StudentId;
use super::{
    Enrolled, EntryKind, ProgramResult, Records, RecordsError, Student, class, grading, history,
    marks, program, rows,
};
use crate::course::{HeldMark, Mark, Score, Source, Timing};

/// What `check --each` found in the program that a student handed in.
pub struct HandIn {
    pub result: ProgramResult,
    /// Whether Canvas has marked the file's name as late. The result's summary then says so too.
    pub is_late: bool,
}

/// One student's hand-in, and the score that it earns. With no score it earns no mark.
pub struct ScoredHandIn<'class> {
    pub student: &'class Enrolled,
    pub hand_in: HandIn,
    pub score: Option<Score>,
}

/// What has become of one student's mark `program`.
pub enum HandInOutcome {
    /// The hand-in earns no mark, and the student has none.
    NoMark,
    /// The student has the mark that the hand-in earns.
    Awarded { is_late: bool },
    /// The student has the mark that the hand-in earns, in place of a higher score from an earlier
    /// one.
    Lowered { from: Score, to: Score },
    /// The hand-in earns a mark, but staff have revoked it.
    StaysRevoked,
    /// Staff have given this other score.
    KeepsScoreOfStaff(Score),
    /// An earlier hand-in earned this score. The new one earns none, or would not count.
    KeepsEarlierScore(Score),
}

impl HandInOutcome {
    /// Whether the student now has the score that the hand-in earns.
    pub fn has_what_it_earns(&self) -> bool {
        matches!(self, Self::Awarded { .. } | Self::Lowered { .. })
    }
}

impl HandIn {
    /// Returns the timing of a mark for this hand-in.
    pub(super) fn timing(&self) -> Timing {
        if self.is_late { Timing::HandedInLate } else { Timing::OnTime }
    }

    /// Lists the verdicts for the history, after a line that sums them up.
    fn describe(&self) -> String {
        let mut lines = vec![self.result.summary.text.clone()];
        lines.extend(self.result.verdict_lines());
        lines.join("\n")
    }
}

impl Records {
    /// Keeps the hand-ins that `assign` finds for the class, and gives the marks that they earn.
    pub fn record_hand_ins(
        &self,
        assign: impl FnOnce(&[Enrolled]) -> Vec<ScoredHandIn>,
    ) -> Result<Vec<(Student, HandInOutcome)>, RecordsError> {
        self.change(|change| {
            let class = class::class(change.connection)?;
            let mut outcomes = Vec::new();
            for scored in assign(&class) {
                keep_verdicts(change, scored.student.id, &scored.hand_in)?;
                let outcome = give_mark(change, &scored)?;
                outcomes.push((scored.student.student.clone(), outcome));
            }
            Ok(outcomes)
        })
    }
}

/// Returns the verdicts on a student's hand-in, if there are any.
pub(super) fn read(
    connection: &Connection,
    student: StudentId,
) -> rusqlite::Result<Option<HandIn>> {
    let mut query = connection.prepare_cached("SELECT * FROM hand_in WHERE student = ?")?;
    let hand_in = query.query_row([student.0], |row| {
        Ok(HandIn { result: program::read_result(row)?, is_late: row.get("is_late")? })
    });
    hand_in.optional()
}

/// Stores the verdicts and adds them to the history, unless they are those on record.
fn keep_verdicts(
    change: &Change,
    student: StudentId,
    hand_in: &HandIn,
) -> Result<(), RecordsError> {
    let known = read(change.connection, student)?;
    if known.is_some_and(|known| known.describe() == hand_in.describe()) {
        return Ok(());
    }
    let HandIn { result, is_late } = hand_in;
    let time = to_micros(result.summary.time);
    change.connection.execute(
        "REPLACE INTO hand_in VALUES (?, ?, ?, ?, ?, ?)",
        (student.0, time, &result.summary.text, result.checks_json(), &result.explanation, is_late),
    )?;
    change.add_history_with_detail(Some(student), EntryKind::HandIn, "", hand_in.describe())
}

/// Brings the student's mark `program` into line with their hand-in, unless staff have decided it.
fn give_mark(change: &Change, scored: &ScoredHandIn) -> Result<HandInOutcome, RecordsError> {
    let student = scored.student.id;
    let Some(before) = rows::mark(change.connection, student, Mark::Program)? else {
        return give_first_mark(change, scored);
    };

    if before.source != Source::Checker {
        // Staff have decided this mark, so it stays. The outcome only says if the hand-in agrees.
        if scored.score.is_some_and(|score| score.share() == before.score.share()) {
            let is_late = before.is_late(grading::due(change.connection)?);
            return Ok(HandInOutcome::Awarded { is_late });
        }
        return Ok(HandInOutcome::KeepsScoreOfStaff(before.score));
    }

    let Some(score) = scored.score else {
        return Ok(HandInOutcome::KeepsEarlierScore(before.score));
    };
    let after = HeldMark { score, timing: scored.hand_in.timing(), ..before.clone() };
    // The checker's marks are late only if Canvas says so, so no due time is needed.
    let is_late = after.is_late(None);
    // A late hand-in does not replace one that was on time. But with the same score, this is more
    // likely the same hand-in, whose lateness has been corrected.
    let has_become_late = is_late && !before.is_late(None);
    if has_become_late && score != before.score {
        return Ok(HandInOutcome::KeepsEarlierScore(before.score));
    }

    marks::write(change, student, Some(&before), &after)?;
    if score.share() < before.score.share() {
        return Ok(HandInOutcome::Lowered { from: before.score, to: score });
    }
    Ok(HandInOutcome::Awarded { is_late })
}

/// Gives the mark to a student who does not have it, unless staff took it from them.
fn give_first_mark(change: &Change, scored: &ScoredHandIn) -> Result<HandInOutcome, RecordsError> {
    let student = scored.student.id;
    let Some(score) = scored.score else { return Ok(HandInOutcome::NoMark) };
    let revocations = history::revocations(change.connection, student)?;
    if revocations.iter().any(|&(mark, _)| mark == Mark::Program) {
        return Ok(HandInOutcome::StaysRevoked);
    }
    let whole = HeldMark::new(Mark::Program, change.moment(), Source::Checker);
    let held = HeldMark { score, timing: scored.hand_in.timing(), ..whole };
    marks::write(change, student, None, &held)?;
    Ok(HandInOutcome::Awarded { is_late: scored.hand_in.is_late })
}
