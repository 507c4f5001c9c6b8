//! The verdicts on one program: as text for its author, as JSON, and for Gradescope.

use serde::Serialize;
use serde_json::{Value, json};

use super::run::Unrunnable;
use super::verdict::{Check, Status, Verdict};
use crate::unicode::is_invisible;

/// Of a long game, this many lines are shown from each end.
const LINES_AT_EACH_END: usize = 20;
const MAX_LINE: usize = 200;
const WIDTH: usize = 100;

pub struct Report {
    /// One for each of `Check::ALL`.
    pub verdicts: [Verdict; 9],
    /// Why no game was played, in a few words.
    pub obstacle: Option<&'static str>,
}

impl From<Unrunnable> for Report {
    fn from(cause: Unrunnable) -> Self {
        let (status, obstacle, output) = match &cause {
            Unrunnable::DoesNotCompile(output) => (Status::Failed, "does not compile", &**output),
            Unrunnable::NoMain => (Status::Failed, "has no main method", ""),
            Unrunnable::Broken(_, output) => (Status::Unknown, "could not be run", &**output),
            Unrunnable::Missing(..) | Unrunnable::Io(_) => {
                (Status::Unknown, "could not be run", "")
            }
        };
        let output = output.lines().map(|line| format!("  {line}")).collect();
        let verdict = Verdict::new(status, &[&cause.to_string()]).showing(output);
        Self { verdicts: Check::ALL.map(|_| verdict.clone()), obstacle: Some(obstacle) }
    }
}

impl Report {
    pub fn not_run(obstacle: &'static str, reason: &str) -> Self {
        let verdicts = Check::ALL.map(|_| Verdict::new(Status::Unknown, &[reason]));
        Self { verdicts, obstacle: Some(obstacle) }
    }

    pub fn statuses(&self) -> [Status; 9] {
        self.verdicts.each_ref().map(|verdict| verdict.status)
    }

    fn checks(&self) -> impl Iterator<Item = (Check, &Verdict)> {
        Check::ALL.into_iter().zip(&self.verdicts)
    }

    pub fn text(&self) -> String {
        if self.obstacle.is_some() {
            return explanation(&self.verdicts[0]);
        }
        let mut text = String::new();
        for (check, verdict) in self.checks() {
            text += &format!("{:9}{:16}{}\n", verdict.status.name(), check.id(), check.title());
        }
        // Checks with the same explanation share it, and failures come first.
        let mut explained = Vec::<&Verdict>::new();
        for verdict in self.verdicts.iter().filter(|verdict| !verdict.sentences.is_empty()) {
            explained.extend((!explained.contains(&verdict)).then_some(verdict));
        }
        explained.sort_by_key(|verdict| std::cmp::Reverse(verdict.status));
        for verdict in explained {
            let ids = self.checks().filter(|other| other.1 == verdict).map(|other| other.0.id());
            let ids = Vec::from_iter(ids).join(", ");
            let legend = if verdict.evidence.is_empty() { "" } else { " (> marks what was typed)" };
            text += &format!("\n{}: {ids}{legend}\n", verdict.status.name());
            text += &textwrap::indent(&explanation(verdict), "  ");
        }
        let counts = Status::ALL.into_iter().filter_map(|status| {
            let count = self.statuses().iter().filter(|&&own| own == status).count();
            (count > 0).then(|| format!("{count} {}", status.name()))
        });
        text + &format!("\n{}.\n", Vec::from_iter(counts).join(", "))
    }

    pub fn json(&self) -> String {
        /// Unlike `json!`, a struct keeps its keys in order.
        #[derive(Serialize)]
        struct Entry {
            id: &'static str,
            status: &'static str,
            #[serde(skip_serializing_if = "String::is_empty")]
            message: String,
        }
        let entries = self.checks().map(|(check, verdict)| Entry {
            id: check.id(),
            status: verdict.status.name(),
            message: explanation(verdict),
        });
        let entries = serde_json::to_string(&Vec::from_iter(entries));
        format!("{{\"checks\":{}}}\n", entries.expect("strings can be written as JSON"))
    }

    /// Gradescope marks a test as failed if it lacks points, so an unknown one has no score either.
    pub fn gradescope(&self) -> String {
        let test = |(check, verdict): (Check, &Verdict)| match verdict.status {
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
        };
        let score = self.statuses().iter().filter(|&&status| status == Status::Passed).count();
        format!(
            "{:#}\n",
            json!({ "score": score, "tests": Value::from_iter(self.checks().map(test)) })
        )
    }
}

fn explanation(verdict: &Verdict) -> String {
    let mut lines = Vec::from_iter(verdict.evidence.iter().map(|line| harmless(line)));
    if let Some(left_out @ 2..) = lines.len().checked_sub(2 * LINES_AT_EACH_END) {
        let middle = LINES_AT_EACH_END..LINES_AT_EACH_END + left_out;
        lines.splice(middle, [format!("  [{left_out} lines are left out]")]);
    }
    lines.extend((!lines.is_empty()).then(String::new));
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
