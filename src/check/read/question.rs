//! Works out what a program is asking for, and what might answer it.

use super::tokens::{CHOICES, has_any, is_in, shape, split, tokens, without_colours};

/// What is tried at any question, after the answers that the question itself offers.
const USUAL_ANSWERS: [&str; 9] = ["1", "2", "y", "n", "true", "false", "0", "yes", "no"];
/// How many of the last lines can belong to one question, as those of a menu do.
const QUESTION_LINES: usize = 6;
/// How many of the answers that a question offers are tried.
const MAX_OFFERED: usize = 8;
/// How many characters of each line of a question are read.
const MAX_LINE_CHARS: usize = 200;

/// Returns the tokens of the prompt, which is the last line that has any words.
fn prompt(text: &str) -> Vec<String> {
    let text = without_colours(text);
    let mut lines = text.lines().rev().map(tokens);
    lines
        .find(|words| words.iter().any(|word| word.contains(char::is_alphabetic)))
        .unwrap_or_default()
}

/// Returns the shape of the prompt without its numbers. The prompt is known again by that shape.
///
/// "Take 1 or 2 of the 7 sticks:" gives `tak of th stick`.
pub fn prompt_shape(text: &str) -> String {
    let words = prompt(text);
    let mut shape = shape(&words);
    // "Take 1 or 2" becomes "Take 1" when one stick is left.
    shape.retain(|&word| word != "#" && word != CHOICES);
    shape.join(" ")
}

/// Returns the answer to a pause or to a question for a name, neither of which changes the game.
/// Returns `None` for any other question. Once play has begun, only a pause is answered.
///
/// "Press Enter to go on" gets an empty line, and "What is your name?" gets "Sam".
pub fn routine_answer(text: &str, has_begun: bool) -> Option<&'static str> {
    let line = prompt(text);
    let mut sentences = line.rsplit(|word| is_in(word, ". ?"));
    let last_sentence = sentences.find(|words| words.iter().any(|word| word.len() > 1))?;
    let says_press_enter = last_sentence
        .windows(2)
        .any(|pair| is_in(&pair[0], "press hit") && is_in(&pair[1], "enter return any"));
    // A pause in the game may speak of sticks. Before the game, such a line may ask for the pile.
    let is_pause_in_game = has_begun && is_in(&last_sentence[0], "press hit");
    let wants_more = has_any(&line, "number type again")
        || has_any(&line, CHOICES)
        || has_any(&line, "many sticks") && !is_pause_in_game;
    if says_press_enter && !wants_more {
        return Some("");
    }
    let asks_for_name = has_any(last_sentence, "name nickname username call")
        && !has_any(last_sentence, "many number sticks");
    (asks_for_name && !has_begun).then_some("Sam")
}

/// Lists the answers to try at a question that we do not understand, the likeliest first.
pub fn likely_answers(text: &str) -> Vec<String> {
    let offered = question_lines(text).into_iter().flat_map(|line| offered_answers(&line));
    let mut answers: Vec<String> = Vec::new();
    for answer in offered.take(MAX_OFFERED).chain(USUAL_ANSWERS.map(String::from)) {
        if !answers.contains(&answer) {
            answers.push(answer);
        }
    }
    answers
}

/// Finds the words that a line sets apart as choices: `(h/c)`, `'me'`, `[P]layer`, `a)`, `m = me`,
/// or those on both sides of "or".
fn offered_answers(line: &str) -> Vec<String> {
    let mut offered = Vec::new();
    let mut offset = 0;
    for piece in line.split_inclusive(|c: char| !c.is_alphanumeric()) {
        let word = piece.trim_end_matches(|c: char| !c.is_alphanumeric());
        let before = &line[..offset];
        let after = &line[offset + word.len()..];
        let next = after.trim_start_matches([' ', ',']);
        let is_marked = next.starts_with(['/', '=', ')', ']'])
            || before.ends_with(['/', '(', '['])
            || before.ends_with(['\'', '"']) && after.starts_with(['\'', '"']);
        let is_beside_or = next.starts_with("or ") || before.ends_with(" or ");
        if !word.is_empty() && (is_marked || is_beside_or) {
            offered.push(word.to_owned());
        }
        offset += piece.len();
    }
    offered
}

/// Lists the numbers in a question, which may be the limits of what it accepts.
pub fn numbers_in_question(text: &str) -> Vec<i64> {
    let lines = question_lines(text);
    lines.iter().flat_map(|line| split(line)).filter_map(|piece| piece.parse().ok()).collect()
}

/// Returns the last few lines that are not blank, the very last first.
fn question_lines(text: &str) -> Vec<String> {
    let text = without_colours(text);
    let lines = text.lines().rev().filter(|line| !line.trim().is_empty());
    lines.take(QUESTION_LINES).map(|line| line.chars().take(MAX_LINE_CHARS).collect()).collect()
}

/// Whether the prompt is worded as a question for a move.
pub fn asks_for_move(text: &str) -> bool {
    let line = prompt(text);
    let takes =
        has_any(&line, "take remove pick") || has_any(&line, "your") && has_any(&line, "turn move");
    let is_about_start = has_any(&line, "start starting initial begin total with first who");
    (takes || has_any(&line, CHOICES)) && !is_about_start
}

/// Whether the prompt is worded as a question for a number of sticks.
pub fn asks_for_number(text: &str) -> bool {
    let line = prompt(text);
    has_any(&line, "sticks stones pile") && has_any(&line, "many number amount size enter")
}

/// Whether the prompt asks how many, or speaks of sticks.
pub fn asks_for_count(text: &str) -> bool {
    has_any(&prompt(text), "many sticks stones")
}

/// Whether a line that comes after a game is worded as an offer of another.
pub fn offers_game(line: &[String]) -> bool {
    has_any(line, "again another yn yes rematch replay restart new quit exit continue")
}

/// Whether a line is worded as a refusal.
pub fn is_refusal(line: &[String]) -> bool {
    has_any(line, "invalid illegal valid again only must not wrong error too instead")
}
