//! Takes off what documents and chats put around a roster. Every line keeps its number.

use std::borrow::Cow;

/// Word's own bullets are in the private use area.
const BULLETS: &str = "•◦▪▫‣⁃·●○■□◆◇►▶➢➤→✓✔☐☑・\u{f0b7}\u{f0a7}\u{f0d8}";
/// These are bullets only before a space. Without one, they may start a formula.
const SPACED_BULLETS: &str = "-*+–—>";

/// Keeps only what is inside code fences, if there are any, and drops a table's rules and edges.
pub fn without_markdown(text: &str) -> Cow<'_, str> {
    let is_fence = |line: &str| line.trim_start().starts_with("```");
    let is_rule = |line: &str| {
        ["--", "==", "__", ":-", "-:", "|-", "| -"].iter().any(|run| line.contains(run))
            && line.chars().all(|c| "-=_:|+, \t".contains(c))
    };
    if !["```", "-", "==", "__", "|"].iter().any(|mark| text.contains(mark)) {
        return text.into();
    }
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
                    kept +=
                        &row.strip_suffix('|').unwrap_or(row).replace("**", "").replace('`', "");
                }
                None => kept += line,
            }
        }
        kept.push('\n');
    }
    kept.into()
}

/// Text that was copied from a PDF or a terminal has runs of spaces between its columns.
pub fn with_tabs(text: &str) -> Cow<'_, str> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_aligned = !text.contains([';', '\t', '|'])
        && lines.next().is_some_and(|first| first.contains("  ") && !first.contains(','))
        && lines.all(|line| line.contains("  "));
    let tabbed = |line: &str| {
        let cells = line.split("  ").filter(|cell| !cell.trim().is_empty()).map(str::trim);
        cells.fold(
            String::new(),
            |row, cell| if row.is_empty() { cell.into() } else { row + "\t" + cell },
        ) + "\n"
    };
    if is_aligned { text.lines().map(tabbed).collect() } else { text.into() }
}

/// A line's number, and what follows it: `1. ada`, `(2) bo`, `3 - cy`, `4.di`.
pub fn numbered(line: &str) -> Option<(u32, &str)> {
    let line = line.strip_prefix(['(', '[', '#', '（']).unwrap_or(line);
    let (digits, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit())?);
    let item = rest.trim_start_matches(|c| " \t.)]:-–,;、．）".contains(c));
    // 1.5 is one number.
    let is_decimal = rest.len() == item.len() + 1
        && rest.starts_with(['.', '-'])
        && item.starts_with(|c: char| c.is_ascii_digit());
    let is_numbered = digits.len() <= 6 && item.len() < rest.len() && !item.is_empty();
    Some((digits.parse().ok()?, item)).filter(|_| is_numbered && !is_decimal)
}

/// Takes off a bullet, a check box, or a number or letter that has a mark and a space after it.
pub fn without_bullet(line: &str) -> &str {
    let mut rest = line.trim_start_matches(|c: char| BULLETS.contains(c) || c.is_whitespace());
    while let Some((mark, item)) = rest.split_once([' ', '\t']) {
        let counter = mark.trim_start_matches('(').strip_suffix(['.', ')']).unwrap_or_default();
        let is_counter = matches!(counter.len(), 1..=4)
            && (counter.bytes().all(|byte| byte.is_ascii_digit())
                || counter.bytes().all(|byte| b"ivx".contains(&byte))
                || counter.len() == 1 && counter.as_bytes()[0].is_ascii_lowercase());
        let is_bullet = mark.chars().all(|c| SPACED_BULLETS.contains(c))
            || ["o", "[", "]", "[x]", "[X]"].contains(&mark);
        if !is_counter && !is_bullet {
            break;
        }
        rest = item.trim_start();
    }
    if rest.chars().all(|c| SPACED_BULLETS.contains(c)) { "" } else { rest }
}
