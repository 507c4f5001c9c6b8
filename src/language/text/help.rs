//! The lists of commands and of games.

use super::phrase::joined;
use crate::game::VARIANTS;
use crate::language::commands::{COMMANDS, CommandSpec};
use crate::language::spans::{Spans, advice_with, spans};
use crate::language::terms::Term;
use crate::message::{Doing, Situation};

/// The commands that `help all` lists only for a teacher.
const FOR_TEACHERS: [&str; 5] = ["teacher", "class", "coach", "bar", "kick"];

const HOW_TO_ANSWER: &str =
    "Answer the question and press Enter, or type one of these at any time.";
const TEACHER_SEES: &str = "A teacher can see your games, lessons and exams.";

/// Lists the few commands that fit what the player is doing.
pub fn commands_for(situation: Situation) -> String {
    let mut lines = vec![HOW_TO_ANSWER.to_owned()];
    for word in words_for(situation.doing).split(' ') {
        if can_be_used(word, situation)
            && let Some(spec) = CommandSpec::named(word)
        {
            lines.push(summary(spec));
        }
    }
    lines.push("Type help all for the other commands, or help rules for more on one.".into());
    if situation.has_server {
        lines.push(TEACHER_SEES.into());
    }
    lines.join("\n")
}

/// Returns the commands that fit an activity, separated by spaces.
fn words_for(doing: Doing) -> &'static str {
    match doing {
        Doing::Playing => "rules hint why undo games play lesson who check login quit",
        Doing::BetweenGames => "review games play level lesson practice host join check login quit",
        Doing::Together => "rules hint why undo resign review games together leave quit",
        Doing::Lesson => "rules hint why undo resign lesson leave login marks quit",
        Doing::Practice => "rules hint why moves practice lesson leave quit",
        Doing::Exam => "rules resign exam login marks quit",
        Doing::Table => "rules resign claim review name who host join leave quit",
        Doing::Watching => "rules review name who watch host join leave quit",
        Doing::Arena => "rules resign standings name who watch arena leave quit",
        Doing::Teaching => "class watch coach bar kick arena standings together leave logout quit",
    }
}

/// Returns whether the command is of any use in this situation.
fn can_be_used(word: &str, situation: Situation) -> bool {
    match word {
        "resign" | "claim" => situation.can_resign,
        "review" => situation.can_review && situation.has_coach,
        "hint" | "why" | "moves" => situation.has_coach,
        "who" | "host" | "join" | "login" => situation.has_server,
        _ => true,
    }
}

/// Lists every command that the player may use, in two columns, so that they fit a screen.
pub fn all_commands(is_teacher: bool) -> String {
    let listed = COMMANDS.iter().filter(|spec| is_teacher || !FOR_TEACHERS.contains(&spec.word));
    let summaries: Vec<String> = listed.map(summary).collect();
    let (left, right) = summaries.split_at(summaries.len().div_ceil(2));
    let mut lines = vec![HOW_TO_ANSWER.to_owned()];
    for (row, first) in left.iter().enumerate() {
        lines.push(match right.get(row) {
            Some(second) => format!("{first:40}{second}"),
            None => first.clone(),
        });
    }
    lines.push(
        "The coach's words are explained too: help binary, nim-sum, nimber or misere.".into(),
    );
    lines.push(TEACHER_SEES.into());
    lines.join("\n")
}

/// Returns a command's entry in a list: its form, and then a few words on it.
fn summary(spec: &CommandSpec) -> String {
    format!("{:17}{}", spec.usage(), spec.summary)
}

/// Explains one command, or one of the coach's terms. The text is empty for any other word.
pub fn topic(word: &str) -> String {
    if let Some(spec) = CommandSpec::named(word) {
        format!("{}\n{}", spec.usage(), spec.details)
    } else if let Some(term) = Term::named(word) {
        term.meaning.into()
    } else {
        String::new()
    }
}

/// Gives the form of a command that was wrongly used.
pub fn usage(word: &str) -> Spans {
    let form = CommandSpec::named(word).map(CommandSpec::usage).unwrap_or_default();
    spans![format!("The form is: {form}. "), advice_with("help", word), " for more."]
}

/// Lists the games, and the words that change their rules.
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
