//! The lists of commands and of games.

use super::phrase::joined;
use crate::game::VARIANTS;
use crate::language::commands::{COMMANDS, CommandSpec};
use crate::language::spans::{Spans, advice_with, spans};
use crate::language::terms::Term;

/// In two columns, to fit a screen.
pub fn commands() -> String {
    let cell = |row: &CommandSpec| format!("{:17}{}", row.usage(), row.summary);
    let (left, right) = COMMANDS.split_at(COMMANDS.len().div_ceil(2));
    let line = |(i, row)| {
        format!("{:40}{}", cell(row), right.get(i).map(cell).unwrap_or_default())
            .trim_end()
            .to_owned()
    };
    let table = joined(left.iter().enumerate().map(line), "\n");
    format!(
        "Answer the question and press Enter, or type one of these at any time.
{table}
The coach's words are explained too: help binary, nim-sum, nimber or misere.
A teacher can see your games, lessons and exams."
    )
}

pub fn topic(word: &str) -> String {
    let explain = |spec: &CommandSpec| format!("{}\n{}", spec.usage(), spec.details);
    let term = || Term::named(word).map(|term| term.meaning.into());
    CommandSpec::named(word).map(explain).or_else(term).unwrap_or_default()
}

pub fn usage(word: &str) -> Spans {
    let form = CommandSpec::named(word).map(CommandSpec::usage).unwrap_or_default();
    spans![format!("The form is: {form}. "), advice_with("help", word), " for more."]
}

pub fn games() -> String {
    let list = joined(
        VARIANTS.iter().map(|variant| format!("{:11}{}", variant.name, variant.summary)),
        "\n",
    );
    format!(
        "{list}
Type play and a name. Add numbers for another start, and words for other rules:
  play nim 2 5 7            your own heaps
  play stones take 1,3,4    or take 1-5, or take any
  play classic misere       the last move loses; normal is the opposite
  play nim second           the other side starts
  play fibonacci times 4    another multiplier; max 3 limits the first take"
    )
}
