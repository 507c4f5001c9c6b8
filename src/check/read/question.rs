//! What a program is asking for.

use super::tokens::{CHOICES, is_in, tokens};

/// What to type at a question that is not about sticks.
#[derive(Clone, Copy)]
pub struct Answer {
    pub text: &'static str,
    /// Whether another answer might have changed the game.
    pub is_choice: bool,
}

fn has_any(words: &[String], list: &str) -> bool {
    words.iter().any(|word| is_in(word, list))
}

/// The words of the last line that has any.
fn prompt(text: &str) -> Vec<String> {
    let mut lines = text.lines().rev().map(tokens);
    lines
        .find(|words| words.iter().any(|word| word.contains(char::is_alphabetic)))
        .unwrap_or_default()
}

/// Once play has begun, only a pause is answered.
pub fn answer(text: &str, has_begun: bool) -> Option<Answer> {
    let line = prompt(text);
    let mut sentences = line.rsplit(|word| is_in(word, ". ?"));
    let last = sentences.find(|words| words.iter().any(|word| word.len() > 1))?;
    let has = |list| has_any(&line, list);
    let is_pause = last
        .windows(2)
        .any(|pair| is_in(&pair[0], "press hit") && is_in(&pair[1], "enter return any"))
        && !has("many number type sticks again")
        && !has(CHOICES);
    let is_menu = || {
        let lines = Vec::from_iter(text.lines().rev().take(6).flat_map(tokens));
        has_any(&lines, "easy difficulty") && !has("many sticks take remove")
    };
    let (text, is_choice) = match () {
        _ if is_pause => ("", false),
        _ if has_begun => return None,
        _ if has_any(last, "name nickname username call")
            && !has_any(last, "many number sticks") =>
        {
            ("Sam", false)
        }
        _ if has("yn") => (if has("rules instructions") { "n" } else { "y" }, true),
        _ if has("yes") && has("no") => {
            (if has("rules instructions") { "no" } else { "yes" }, true)
        }
        _ if has("true") && has("false") => ("true", true),
        _ if has("many") && has_any(last, "players games") => ("1", true),
        _ if has("who") && has("first starts") && !has("many number") || is_menu() => ("1", true),
        _ => return None,
    };
    Some(Answer { text, is_choice })
}

pub fn asks_for_move(text: &str) -> bool {
    let line = prompt(text);
    let takes =
        has_any(&line, "take remove pick") || has_any(&line, "your") && has_any(&line, "turn move");
    (takes || has_any(&line, CHOICES)) && !has_any(&line, "start starting initial begin total with")
}

pub fn asks_for_number(text: &str) -> bool {
    let line = prompt(text);
    has_any(&line, "sticks stones pile") && has_any(&line, "many number amount size enter")
}

pub fn offers_game(line: &[String]) -> bool {
    has_any(line, "again another yn yes rematch replay restart new quit exit continue")
}

pub fn is_refusal(line: &[String]) -> bool {
    has_any(line, "invalid illegal valid again only must not wrong error too instead")
}
