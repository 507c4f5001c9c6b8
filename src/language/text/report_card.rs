//! What counts for a student's grade, and what they have of it.

use super::layout::WIDTH;
use super::phrase::unaccented;
use crate::course::{HeldMark, Mark, Moment, Score, Timing};
use crate::records::ReportCard;

/// The width of an indented line, which leaves room for the mark that `layout::fit` may add.
const INDENTED_WIDTH: usize = WIDTH - 4;

/// Returns the lines that follow the list of marks. There are none if that list says it all.
pub fn lines(card: &ReportCard) -> Vec<String> {
    let mut lines = Vec::new();
    let due = card.due();
    if let Some(grading) = &card.grading
        && let Some(percentage) = card.percentage()
    {
        lines.push(match due {
            Some(due) => format!("These marks count, and are due by {due}:"),
            None => "These marks count, and have no due time:".into(),
        });
        for (&mark, weight) in &grading.required {
            let standing = match card.mark(mark) {
                Some(held) => describe(held, due),
                None => "not yet".into(),
            };
            lines.push(format!("  {mark}, weight {weight}: {standing}"));
        }
        lines.push(format!("So far you have {percentage}% of the points."));
    }

    for held in &card.marks {
        if !card.requires(held.mark) && held.has_details(due) {
            lines.push(format!("Your mark {}: {}", held.mark, describe(held, due)));
        }
    }

    if let Some(hand_in) = &card.hand_in {
        let summary = unaccented(&hand_in.result.summary.text);
        lines.push(format!("The program that you handed in: {summary}"));
        lines.extend(hand_in.result.verdict_lines().iter().map(|line| indented(line, "  ")));
        if card.mark(Mark::Program).is_none() {
            lines.push("It has not earned the mark program. A TA can tell you what to do.".into());
        }
    }
    lines
}

/// Gives a mark's score, and says if it is late. Any note gets a line of its own.
fn describe(held: &HeldMark, due: Option<Moment>) -> String {
    let mut text = if held.score == Score::WHOLE { "done".into() } else { held.score.to_string() };
    if held.is_late(due) {
        text += ", but late, so it does not count";
        if held.timing == Timing::ByDate {
            text += &format!("\n    It is dated {}.", held.date);
        }
    } else if held.is_extended {
        text += ", with an extension";
    }
    if !held.note.as_str().is_empty() {
        let note = format!("Note: {}", unaccented(held.note.as_str()));
        text.push('\n');
        text += &indented(&note, "    ");
    }
    text
}

/// Indents a line, and breaks it so that all of it stays under its heading.
fn indented(line: &str, indent: &str) -> String {
    let further = format!("{indent}  ");
    let options = textwrap::Options::new(INDENTED_WIDTH)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .initial_indent(indent)
        .subsequent_indent(&further);
    textwrap::fill(line, options)
}
