//! The result of a student's own check of their program, for them and for staff.

use std::time::UNIX_EPOCH;

use serde::Serialize;

use crate::records::{CheckRow, ProgramResult, ProgramSummary};

/// A result in a few words, and its time in seconds since 1970.
#[derive(Serialize)]
pub struct SummaryView<'a> {
    text: &'a str,
    time: u64,
}

/// A whole result: its summary, each check's verdict and the explanation.
#[derive(Serialize)]
pub struct ProgramView<'a> {
    summary: SummaryView<'a>,
    checks: &'a [CheckRow],
    explanation: &'a str,
}

impl<'a> From<&'a ProgramSummary> for SummaryView<'a> {
    fn from(ProgramSummary { time, text }: &'a ProgramSummary) -> Self {
        Self { text, time: time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() }
    }
}

impl<'a> From<&'a ProgramResult> for ProgramView<'a> {
    fn from(ProgramResult { summary, checks, explanation }: &'a ProgramResult) -> Self {
        Self { summary: summary.into(), checks, explanation }
    }
}
