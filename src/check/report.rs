//! The verdicts on one program: as text for its author, as JSON, and for Gradescope.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Value, json};

use super::rules::HeapRules;
use super::run::Unrunnable;
use super::verdict::{Check, Status, Verdict};
use crate::unicode::is_invisible;

/// How many lines are shown from each end of a long game.
const LINES_AT_EACH_END: usize = 20;
/// How many bytes are shown of a line that comes from outside.
const MAX_LINE: usize = 200;
/// The columns that a report's sentences fill, with their indent.
const WIDTH: usize = 100;
/// The indent of an explanation under its heading, and of the later lines of a sentence.
const INDENT: &str = "  ";

/// All that was found out about one program.
pub struct Report {
    /// The verdict on each of `Check::ALL`.
    pub verdicts: [Verdict; 9],
    /// Whether the program could be started. If it could not, every verdict gives the same cause.
    was_played: bool,
    /// The rules that the program keeps to, if they are not those that it was judged by.
    pub other_rules: Option<HeapRules>,
}

impl From<Unrunnable> for Report {
    fn from(cause: Unrunnable) -> Self {
        let status = if cause.is_programs_fault() { Status::Failed } else { Status::Unknown };
        let output = cause.output().lines().map(|line| format!("  {line}")).collect();
        let verdict =
            Verdict::new(status, cause.summary(), &[&cause.to_string()]).with_evidence(output);
        Self::unplayed(&verdict)
    }
}

impl Report {
    /// Makes the report on a program that was played against.
    pub fn played(verdicts: [Verdict; 9]) -> Self {
        Self { verdicts, was_played: true, other_rules: None }
    }

    /// Makes a report in which every check is unknown for that reason.
    pub fn not_run(headline: &str, reason: &str) -> Self {
        Self::unplayed(&Verdict::new(Status::Unknown, headline, &[reason]))
    }

    /// Makes the report on a program that was not played against, with this verdict on every check.
    fn unplayed(verdict: &Verdict) -> Self {
        Self { was_played: false, ..Self::played(Check::ALL.map(|_| verdict.clone())) }
    }

    /// Returns the status of each of `Check::ALL`.
    pub fn statuses(&self) -> [Status; 9] {
        self.verdicts.each_ref().map(|verdict| verdict.status)
    }

    /// Returns why nothing could be judged, in a few words. It is empty if something was.
    pub fn note(&self) -> &str {
        let first = &self.verdicts[0];
        // A program may start and yet let no game be played, as when it prints nothing.
        let is_all_same_unknown =
            first.status == Status::Unknown && self.verdicts.iter().all(|verdict| verdict == first);
        let was_judged = self.was_played && !is_all_same_unknown;
        if was_judged { "" } else { &first.headline }
    }

    /// Returns how many checks have passed.
    pub fn count_passed(&self) -> usize {
        self.count(Status::Passed)
    }

    /// Returns 0 if every check has passed, 1 if one has failed, and otherwise 3.
    pub fn exit_status(&self) -> u8 {
        match self.statuses().into_iter().max() {
            Some(Status::Failed) => 1,
            Some(Status::Unknown) => 3,
            _ => 0,
        }
    }

    /// Lists each check with its verdict.
    pub fn checks(&self) -> impl Iterator<Item = (Check, &Verdict)> {
        Check::ALL.into_iter().zip(&self.verdicts)
    }

    /// Returns the report for a person: a row for each check, and then the games that prove them.
    pub fn text(&self) -> String {
        self.text_with_remedy(self.game_option_hint().as_deref().unwrap_or_default())
    }

    /// Returns the report for a person. If the program keeps to other rules, `remedy` is the
    /// sentence that says what to do about that.
    pub fn text_with_remedy(&self, remedy: &str) -> String {
        if !self.was_played {
            return self.explanations();
        }
        let mut text = String::new();
        for (check, verdict) in self.checks() {
            text += &format!("{:9}{:16}{}\n", verdict.status.name(), check.id(), verdict.headline);
        }

        let explanations = self.explanations();
        if !explanations.is_empty() {
            text += &format!("\n{explanations}");
        }
        if let Some(finding) = self.other_rules_in_words() {
            text += &format!("\n{finding}\n{remedy}\n");
        }
        text + &format!("\n{}.\n", self.counts_in_words())
    }

    /// Returns how many checks have each status, such as "7 passed, 2 failed".
    fn counts_in_words(&self) -> String {
        let mut counts = Vec::new();
        for status in Status::ALL {
            let count = self.count(status);
            if count > 0 {
                counts.push(format!("{count} {}", status.name()));
            }
        }
        counts.join(", ")
    }

    /// Returns the games and the sentences that explain the verdicts, with the failures first.
    pub fn explanations(&self) -> String {
        if !self.was_played {
            return explanation(&self.verdicts[0]);
        }
        let mut parts = Vec::new();
        for verdict in self.distinct_explanations() {
            let checks_with_verdict = self.checks().filter(|&(_, other)| other == verdict);
            let ids: Vec<_> = checks_with_verdict.map(|(check, _)| check.id()).collect();
            let legend = if verdict.evidence.is_empty() { "" } else { " (> marks what was typed)" };
            let heading = format!("{}: {}{legend}\n", verdict.status.name(), ids.join(", "));
            parts.push(heading + &textwrap::indent(&explanation(verdict), INDENT));
        }
        parts.join("\n")
    }

    fn count(&self, status: Status) -> usize {
        self.verdicts.iter().filter(|verdict| verdict.status == status).count()
    }

    /// Lists each verdict that has an explanation once, with the failures first.
    fn distinct_explanations(&self) -> Vec<&Verdict> {
        let mut distinct = Vec::new();
        for verdict in &self.verdicts {
            if !verdict.sentences.is_empty() && !distinct.contains(&verdict) {
                distinct.push(verdict);
            }
        }
        distinct.sort_by_key(|verdict| Reverse(verdict.status));
        distinct
    }

    /// Returns the advice for a program that keeps to other rules: which rules those are, and how
    /// to have it checked by them.
    fn advice(&self) -> Option<String> {
        Some(format!("{}\n{}", self.other_rules_in_words()?, self.game_option_hint()?))
    }

    /// Returns the sentence that names the other rules that the program keeps to, if it does.
    fn other_rules_in_words(&self) -> Option<String> {
        let rules = self.other_rules.as_ref()?;
        Some(format!("The program keeps to other rules: {}.", rules.in_words()))
    }

    /// Returns the sentence that gives the `--game` for those other rules.
    fn game_option_hint(&self) -> Option<String> {
        let game = self.other_rules.as_ref()?.notation();
        Some(format!("If those are your assignment's rules, check it with --game \"{game}\"."))
    }

    /// Returns the report as one JSON object.
    pub fn json(&self) -> String {
        /// One check in the JSON. Unlike `json!`, a struct keeps its keys in order.
        #[derive(Serialize)]
        struct JsonCheck {
            id: &'static str,
            status: &'static str,
            #[serde(skip_serializing_if = "String::is_empty")]
            message: String,
        }
        #[derive(Serialize)]
        struct JsonReport {
            checks: Vec<JsonCheck>,
            #[serde(skip_serializing_if = "Option::is_none")]
            advice: Option<String>,
        }
        let checks = self.checks().map(|(check, verdict)| JsonCheck {
            id: check.id(),
            status: verdict.status.name(),
            message: explanation(verdict),
        });
        let report = JsonReport { checks: checks.collect(), advice: self.advice() };
        serde_json::to_string(&report).expect("strings can be written as JSON") + "\n"
    }

    /// Returns Gradescope's `results.json`, with a test of one point for each check.
    pub fn gradescope(&self) -> String {
        let tests: Vec<_> =
            self.checks().map(|(check, verdict)| gradescope_test(check, verdict)).collect();
        let mut results = json!({ "score": self.count_passed(), "tests": tests });
        if let Some(advice) = self.advice() {
            results["output"] = advice.into();
        }
        format!("{results:#}\n")
    }
}

/// Returns one check as a test for Gradescope. Gradescope marks a test as failed if it lacks
/// points, so an unknown check gets no score at all.
fn gradescope_test(check: Check, verdict: &Verdict) -> Value {
    match verdict.status {
        Status::Unknown => json!({
            "name": check.id(),
            "output": format!("This needs a look by hand.\n{}", explanation(verdict)),
        }),
        status => json!({
            "name": check.id(),
            "status": status.name(),
            "score": if status == Status::Passed { 1 } else { 0 },
            "max_score": 1,
            "output": explanation(verdict),
        }),
    }
}

/// Returns a verdict's evidence and its sentences, fit for a terminal.
fn explanation(verdict: &Verdict) -> String {
    let mut lines: Vec<_> = verdict.evidence.iter().map(|line| harmless(line)).collect();
    let left_out = lines.len().saturating_sub(2 * LINES_AT_EACH_END);
    // The remark takes a line itself, so leaving out only one would save nothing.
    if left_out > 1 {
        let middle = LINES_AT_EACH_END..LINES_AT_EACH_END + left_out;
        lines.splice(middle, [format!("  [{left_out} lines are left out]")]);
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }

    let options =
        textwrap::Options::new(WIDTH - INDENT.len()).subsequent_indent(INDENT).break_words(false);
    for sentence in &verdict.sentences {
        lines.push(textwrap::fill(&escaped(sentence), &options));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Returns a line from outside, cut to a length and unable to steer a terminal.
pub fn harmless(line: &str) -> String {
    let end = line.floor_char_boundary(MAX_LINE);
    let ellipsis = if end < line.len() { "..." } else { "" };
    escaped(&line[..end]) + ellipsis
}

/// Returns the text with each control or invisible character written as an escape, such as `\n`.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        if c == '\t' {
            // One space keeps a compiler's caret under its place.
            escaped.push(' ');
        } else if c.is_control() || is_invisible(c) {
            escaped.extend(c.escape_default());
        } else {
            escaped.push(c);
        }
    }
    escaped
}
