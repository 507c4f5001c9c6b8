//! Undoes what Notepad and Word do to a file. No line is added or lost, so its number holds.

use crate::unicode;

const SOFT_HYPHEN: char = '\u{ad}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
const DOUBLE_QUOTES: [char; 7] = ['"', '“', '”', '„', '‟', '«', '»'];
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// Prose with plain quotes, dashes and spaces, and without the characters that cannot be seen.
pub fn plain(text: &str) -> String {
    let each = |c| match c {
        '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if c.is_whitespace() => Some(' '),
        // Prose that runs right to left needs these two to place its numbers and punctuation.
        LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK => Some(c),
        _ if is_hidden(c) => None,
        _ => Some(unicode::straighten(c)),
    };
    text.chars().filter_map(each).collect::<String>().replace('…', "...").trim().into()
}

fn is_hidden(c: char) -> bool {
    c == SOFT_HYPHEN || unicode::is_invisible(c)
}

/// TOML from text in which Word has curled the quotes around strings, and capitalised keys.
pub fn repair_toml(mut rest: &str) -> String {
    let (mut toml, mut depth) = (String::new(), 0_usize);
    while let Some(c) = rest.chars().next() {
        let length = match c {
            _ if DOUBLE_QUOTES.contains(&c) => string(rest, &DOUBLE_QUOTES, depth > 0, &mut toml),
            _ if SINGLE_QUOTES.contains(&c) => string(rest, &SINGLE_QUOTES, depth > 0, &mut toml),
            '#' => rest.find('\n').unwrap_or(rest.len()),
            _ => {
                match c {
                    '[' | '{' => depth += 1,
                    ']' | '}' => depth = depth.saturating_sub(1),
                    _ => {}
                }
                let is_blank = (c.is_whitespace() && c != '\n') || is_hidden(c);
                toml.push(if is_blank { ' ' } else { c.to_ascii_lowercase() });
                c.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    toml
}

/// Copies the string that `text` starts with, between straight quotes, and returns its length.
///
/// A quote ends the string only if the value could end there. Any other is part of the prose, and
/// is kept as a curly one, which TOML does not take for the end.
fn string(text: &str, quotes: &[char], is_in_list: bool, toml: &mut String) -> usize {
    let (straight, curly) = (quotes[0], quotes[1]);
    let leading_quotes = |text: &str| text.chars().take_while(|c| quotes.contains(c)).count();
    let width = if leading_quotes(text) >= 3 { 3 } else { 1 };
    let could_end = |after: &str| {
        let next = after.chars().find(|&c| c == '\n' || !c.is_whitespace());
        next.is_none_or(|c| "\n#".contains(c) || (is_in_list && ",]}".contains(c)))
    };
    toml.extend([straight].repeat(width));
    let mut chars = text.char_indices().skip(width);
    while let Some((at, c)) = chars.next() {
        match c {
            '\n' if width == 1 => return at,
            '\\' if straight == '"' => {
                toml.push(c);
                toml.extend(chars.next().map(|(_, escaped)| escaped));
            }
            _ if quotes.contains(&c) => {
                let closing = text[at..].chars().take(width).take_while(|c| quotes.contains(c));
                let end = at + closing.map(char::len_utf8).sum::<usize>();
                if leading_quotes(&text[at..end]) == width && could_end(&text[end..]) {
                    toml.extend([straight].repeat(width));
                    return end;
                }
                toml.push(if c == straight { curly } else { c });
            }
            _ => toml.push(c),
        }
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_ends_a_string_only_where_a_value_can_end() {
        let cases = [
            ("Say\u{a0}= “A “trap”, it’s called” # “x", "say = \"A “trap”, it’s called\" "),
            ("a = \"half”\nb = „other half\"", "a = \"half\"\nb = \"other half\""),
            ("a = “say \"two\" or \\\"one\\\"”", "a = \"say “two“ or \\\"one\\\"\""),
            ("a = { b = [“nim”, ‘xor’], C = “” }", "a = { b = [\"nim\", 'xor'], c = \"\" }"),
            ("a = “””\nOne “two”\n“three””””\nB", "a = \"\"\"\nOne “two”\n“three”\"\"\"\nb"),
            ("a = ‘it’s’", "a = 'it’s'"),
            ("a = “never closed\nB", "a = \"never closed\nb"),
        ];
        for (typed, toml) in cases {
            assert_eq!(repair_toml(typed), toml);
        }
    }
}
