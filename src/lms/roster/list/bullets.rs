//! Takes the bullets and the numbers off the lines of a list.

/// The characters that are bullets at the start of a line. The last is the one that Word copies.
const BULLETS: [char; 8] = ['•', '·', '◦', '▪', '‣', '●', '○', '\u{f0b7}'];
/// The marks that are bullets only with a space after them.
const TYPED_BULLETS: [&str; 4] = ["-", "*", "+", "–"];
/// The characters that may follow the number of an item.
const AFTER_NUMBER: [char; 5] = ['.', ')', '．', '）', '、'];
/// The most digits in the number of an item. A longer number at the start of a line is an id.
const MAX_DIGITS: usize = 3;

/// Takes a bullet or a number off a line: `- ada`, `•ada`, `1. ada`, `2) ada`, `3 ada`.
pub fn without_bullet(line: &str) -> &str {
    let trimmed = line.trim_start();
    if let Some(item) = trimmed.strip_prefix(BULLETS) {
        return item.trim_start();
    }
    let Some((mark, item)) = trimmed.split_once([' ', '\t']) else { return line };
    let digits = mark.trim_start_matches('(').trim_end_matches(AFTER_NUMBER);
    // A bare number before a tab is a column, which may hold the logins.
    let is_column = digits == mark && line.contains('\t');
    if TYPED_BULLETS.contains(&mark) || (is_item_number(digits) && !is_column) {
        item.trim_start()
    } else {
        line
    }
}

/// Returns the item of a line such as `1.ada`, whose number is tight: no space follows it. Any
/// other line gives `None`.
pub fn without_tight_number(line: &str) -> Option<&str> {
    let (digits, item) = line.split_once(AFTER_NUMBER)?;
    if is_item_number(digits) && item.starts_with(char::is_alphabetic) { Some(item) } else { None }
}

fn is_item_number(digits: &str) -> bool {
    (1..=MAX_DIGITS).contains(&digits.chars().count()) && digits.chars().all(char::is_numeric)
}
