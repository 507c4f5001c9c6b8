//! Takes off what documents and chats put around a roster. Every line keeps its number.

use std::borrow::Cow;

use crate::lms::sheet::SEPARATORS;
use crate::unicode::narrow;

/// Keeps only what is inside code fences, if there are any, and drops a table's rules and edges.
pub fn without_markdown(text: &str) -> String {
    let is_fence = |line: &str| {
        let language = line.trim().strip_prefix("```").map(|rest| rest.trim_start_matches('`'));
        language.is_some_and(|language| !language.contains('`') && !language.contains(SEPARATORS))
    };
    let is_rule = |line: &str| {
        ["--", "==", "__", ":-", "-:", "|-", "| -"].iter().any(|run| line.contains(run))
            && line.chars().all(|c| "-=_:|+, \t".contains(c))
    };
    let mut is_inside = !text.lines().any(is_fence);
    let is_boxed =
        text.lines().any(|line| is_rule(line) && line.contains(['|', '+'])) && text.contains('|');
    let mut kept = String::new();
    for line in text.lines() {
        if is_fence(line) {
            is_inside = !is_inside;
        } else if is_inside && !is_rule(line) && (!is_boxed || line.contains('|')) {
            match line.trim().strip_prefix('|').filter(|_| is_boxed) {
                Some(row) => {
                    let cells = row.strip_suffix('|').unwrap_or(row);
                    // A bar inside a cell must not separate cells.
                    kept += &cells.replace("**", "").replace('`', "").replace("\\|", "¦");
                }
                None => kept += line,
            }
        }
        kept.push('\n');
    }
    kept
}

/// An East Asian keyboard types wide commas, digits and brackets. They count as the usual ones,
/// unless the first line has its own separators.
pub fn with_narrow_marks(text: &str) -> Cow<'_, str> {
    let narrow_line = |line: &str| -> String {
        // In a line that has separators already, a wide comma is part of a cell.
        let is_row = line.contains(SEPARATORS);
        line.chars().map(|c| if is_row && "，；｜＂".contains(c) { c } else { narrow(c) }).collect()
    };
    let first = text.trim_start().lines().next().unwrap_or_default();
    if text.is_ascii() || first.contains(SEPARATORS) {
        text.into()
    } else {
        text.split_inclusive('\n').map(narrow_line).collect()
    }
}

/// Text that was copied from a PDF or a terminal has runs of spaces between its columns.
pub fn with_tabs(text: &str) -> Cow<'_, str> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_aligned = !text.contains([';', '\t', '|'])
        && lines.next().is_some_and(|first| first.contains("  ") && !first.contains(','))
        && lines.all(|line| line.contains("  "));
    let tabbed = |line: &str| {
        let cells = line.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
        Vec::from_iter(cells).join("\t") + "\n"
    };
    if is_aligned { text.lines().map(tabbed).collect() } else { text.into() }
}

/// A line's number, and what follows it: `1. ada`, `(2) bo`, `3 - cy`, `4.di`.
pub fn numbered(line: &str) -> Option<(u32, &str)> {
    let line = line.strip_prefix(['(', '[', '#', '（']).unwrap_or(line);
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let item = rest.trim_start_matches(|c| " .)]:-–,;、．）".contains(c));
    // 1.5 is one number.
    let is_decimal = rest.len() == item.len() + 1
        && rest.starts_with(['.', '-'])
        && item.starts_with(|c: char| c.is_ascii_digit());
    let is_numbered = digits.len() <= 6 && item.len() < rest.len() && !item.is_empty();
    Some((digits.parse().ok()?, item)).filter(|_| is_numbered && !is_decimal)
}

/// Takes off a bullet, a check box, or a number or letter that has a mark and a space after it.
pub fn without_bullet(line: &str) -> &str {
    // Any symbol beyond ASCII may be a bullet. One within it needs a space, or it may start a formula.
    let is_symbol = |c: char| {
        !c.is_ascii() && !c.is_alphabetic() && !"“‘「\u{fffd}".contains(c) || c.is_whitespace()
    };
    let mut rest = line.trim_start_matches(is_symbol);
    if let Some((_, item)) = rest
        .split_once('、')
        .filter(|(number, _)| number.chars().all(|c| "一二三四五六七八九十".contains(c)))
    {
        rest = item;
    }
    while let Some((mark, item)) = rest.split_once([' ', '\t']) {
        let counter = mark.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or_default();
        let is_lettered =
            counter.len() == 1 || counter.bytes().all(|byte| b"ivxIVX".contains(&byte));
        let is_initial = mark.starts_with(char::is_uppercase)
            && mark.ends_with('.')
            && item.starts_with(char::is_uppercase);
        let is_counter = matches!(counter.len(), 1..=4)
            && (counter.bytes().all(|byte| byte.is_ascii_digit()) || is_lettered && !is_initial);
        let is_bullet =
            mark.chars().all(|c| "-*+>[]".contains(c)) || ["o", "[x]", "[X]"].contains(&mark);
        if !is_counter && !is_bullet {
            break;
        }
        rest = item.trim_start();
    }
    if rest.chars().all(|c| "-*+>".contains(c)) { "" } else { rest }
}
