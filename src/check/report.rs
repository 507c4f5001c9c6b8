//! The verdicts on one program: as text for its author, as JSON, and for Gradescope.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Value, json};

use super::rules::HeapRules;
use super::run::Unrunnable;
use super::verdict::{Check, Status, Verdict};
use crate::unicode::is_invisible;

/// Of a long game, this many lines are shown from each end.
const LINES_AT_EACH_END: usize = 20;
const MAX_LINE: usize = 200;
const WIDTH: usize = 100;

/// All that was found out about one program.
pub struct Report {
    /// One for each of `Check::ALL`.
    pub verdicts: [Verdict; 9],
    /// False if the program could not be started. All verdicts then give the one cause.
    was_played: bool,
    /// The rules that the program keeps to, if they are not those that it was judged by.
    pub other_rules: Option<HeapRules>,
}

impl From<Unrunnable> for Report {
    fn from(cause: Unrunnable) -> Self {
        let status = if cause.is_programs_fault() { Status::Failed } else { Status::Unknown };
        let output = cause.output().lines().map(|line| format!("  {line}")).collect();
        let verdict = Verdict::new(status, cause.summary(), &[&cause.to_string()]).showing(output);
        Self::stopped_by(&verdict)
    }
}

impl Report {
    /// Makes the report on a program that was played against.
    pub fn of(verdicts: [Verdict; 9]) -> Self {
        Self { verdicts, was_played: true, other_rules: None }
    }

    /// Makes a report in which every check is unknown for that reason.
    pub fn not_run(headline: &str, reason: &str) -> Self {
        Self::stopped_by(&Verdict::new(Status::Unknown, headline, &[reason]))
    }

    fn stopped_by(verdict: &Verdict) -> Self {
        Self { was_played: false, ..Self::of(Check::ALL.map(|_| verdict.clone())) }
    }

    /// Returns the status of each of `Check::ALL`.
    pub fn statuses(&self) -> [Status; 9] {
        self.verdicts.each_ref().map(|verdict| verdict.status)
    }

    /// Returns why nothing could be judged, in a few words. It is empty if something was.
    pub fn note(&self) -> &str {
        let first = &self.verdicts[0];
        let is_one_doubt =
            first.status == Status::Unknown && self.verdicts.iter().all(|it| it == first);
        if self.was_played && !is_one_doubt { "" } else { &first.headline }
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
        self.text_with_remedy(self.game_option().as_deref().unwrap_or_default())
    }

    /// Returns the same, with another sentence on what to do if the program keeps to other rules.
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
        let mut counts = Vec::new();
        for status in Status::ALL {
            let count = self.count(status);
            if count > 0 {
                counts.push(format!("{count} {}", status.name()));
            }
        }
        text + &format!("\n{}.\n", counts.join(", "))
    }

    /// Returns the games and the sentences that explain the verdicts, with the failures first.
    pub fn explanations(&self) -> String {
        if !self.was_played {
            return explanation(&self.verdicts[0]);
        }
        let mut parts = Vec::new();
        for verdict in self.distinct_explanations() {
            let sharing = self.checks().filter(|&(_, other)| other == verdict);
            let ids: Vec<_> = sharing.map(|(check, _)| check.id()).collect();
            let legend = if verdict.evidence.is_empty() { "" } else { " (> marks what was typed)" };
            let heading = format!("{}: {}{legend}\n", verdict.status.name(), ids.join(", "));
            parts.push(heading + &textwrap::indent(&explanation(verdict), "  "));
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

    /// Tells the author of a program for other rules how to have it checked by those.
    fn advice(&self) -> Option<String> {
        Some(format!("{}\n{}", self.other_rules_in_words()?, self.game_option()?))
    }

    fn other_rules_in_words(&self) -> Option<String> {
        let rules = self.other_rules.as_ref()?;
        Some(format!("The program keeps to other rules: {}.", rules.in_words()))
    }

    fn game_option(&self) -> Option<String> {
        let game = self.other_rules.as_ref()?.notation();
        Some(format!("If those are your assignment's rules, check it with --game \"{game}\"."))
    }

    /// Returns the report as one JSON object.
    pub fn json(&self) -> String {
        /// Unlike `json!`, a struct keeps its keys in order.
        #[derive(Serialize)]
        struct Entry {
            id: &'static str,
            status: &'static str,
            #[serde(skip_serializing_if = "String::is_empty")]
            message: String,
        }
        #[derive(Serialize)]
        struct Whole {
            checks: Vec<Entry>,
            #[serde(skip_serializing_if = "Option::is_none")]
            advice: Option<String>,
        }
        let checks = self.checks().map(|(check, verdict)| Entry {
            id: check.id(),
            status: verdict.status.name(),
            message: explanation(verdict),
        });
        let whole = Whole { checks: checks.collect(), advice: self.advice() };
        serde_json::to_string(&whole).expect("strings can be written as JSON") + "\n"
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

/// Gradescope marks a test as failed if it lacks points, so an unknown one has no score either.
fn gradescope_test(check: Check, verdict: &Verdict) -> Value {
    match verdict.status {
        Status::Unknown => json!({
            "name": check.id(),
            "output": format!("This needs a look by hand.\n{}", explanation(verdict)),
        }),
        status => json!({
            "name": check.id(),
            "status": status.name(),
            "score": u8::from(status == Status::Passed),
            "max_score": 1,
            "output": explanation(verdict),
        }),
    }
}

/// Returns a verdict's evidence and its sentences, fit for a terminal.
fn explanation(verdict: &Verdict) -> String {
    let mut lines: Vec<_> = verdict.evidence.iter().map(|line| harmless(line)).collect();
    if let Some(left_out @ 2..) = lines.len().checked_sub(2 * LINES_AT_EACH_END) {
        let middle = LINES_AT_EACH_END..LINES_AT_EACH_END + left_out;
        lines.splice(middle, [format!("  [{left_out} lines are left out]")]);
    }
    if !lines.is_empty() {
        lines.push(String::new());
    }
    for sentence in &verdict.sentences {
        let options = textwrap::Options::new(WIDTH - 2).subsequent_indent("  ").break_words(false);
        lines.push(textwrap::fill(&escaped(sentence), options));
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

/// A line from outside, made short and unable to steer a terminal.
pub fn harmless(line: &str) -> String {
    let end = line.floor_char_boundary(MAX_LINE);
    escaped(&line[..end]) + if end < line.len() { "..." } else { "" }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        // One space keeps a compiler's caret under its place.
        '\t' => " ".into(),
        _ if c.is_control() || is_invisible(c) => c.escape_default().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
