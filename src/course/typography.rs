//! Undoes what Notepad and Word do to a file. Repairing TOML adds and loses no line, so a
//! mistake keeps the number of its line.

use crate::unicode;

const SOFT_HYPHEN: char = '\u{ad}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
const RIGHT_TO_LEFT_MARK: char = '\u{200f}';
/// The double quotes: the straight one, then the opening curly one, and then the others.
const DOUBLE_QUOTES: [char; 7] = ['"', '“', '”', '„', '‟', '«', '»'];
/// The single quotes, in the same order.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// Returns prose with plain quotes, dashes and spaces, and without the characters that cannot be
/// seen.
pub fn plain(text: &str) -> String {
    let text: String = text.chars().filter_map(plain_char).collect();
    text.replace('…', "...").trim().into()
}

/// Returns the plain form of a character, or `None` if it is to be left out.
fn plain_char(c: char) -> Option<char> {
    match c {
        '\n' | '\u{2028}' | '\u{2029}' => Some('\n'),
        _ if c.is_whitespace() => Some(' '),
        // Prose that runs right to left needs these two to place its numbers and punctuation.
        LEFT_TO_RIGHT_MARK | RIGHT_TO_LEFT_MARK => Some(c),
        _ if is_hidden(c) => None,
        _ => Some(unicode::straighten(c)),
    }
}

fn is_hidden(c: char) -> bool {
    c == SOFT_HYPHEN || unicode::is_invisible(c)
}

/// Makes TOML of a text in which Word has curled the quotes around strings, and capitalised keys.
/// Comments are left out.
///
/// `Say = “A “trap” here”` becomes `say = "A “trap” here"`.
pub fn repair_toml(text: &str) -> String {
    let mut toml = String::new();
    let mut open_brackets = 0_usize;
    let mut rest = text;
    while let Some(c) = rest.chars().next() {
        let is_in_list = open_brackets > 0;
        let bytes_read = if DOUBLE_QUOTES.contains(&c) {
            copy_string(rest, &DOUBLE_QUOTES, is_in_list, &mut toml)
        } else if SINGLE_QUOTES.contains(&c) {
            copy_string(rest, &SINGLE_QUOTES, is_in_list, &mut toml)
        } else if c == '#' {
            rest.find('\n').unwrap_or(rest.len())
        } else {
            match c {
                '[' | '{' => open_brackets += 1,
                ']' | '}' => open_brackets = open_brackets.saturating_sub(1),
                _ => {}
            }
            let is_blank = (c.is_whitespace() && c != '\n') || is_hidden(c);
            toml.push(if is_blank { ' ' } else { c.to_ascii_lowercase() });
            c.len_utf8()
        };
        rest = &rest[bytes_read..];
    }
    toml
}

/// Copies the string that `text` starts with to `toml`, between straight quotes. Returns how many
/// bytes of `text` the string takes.
///
/// A quote ends the string only if the value could end there. Any other is part of the prose, and
/// is kept as a curly one, which TOML does not take for the end.
fn copy_string(text: &str, quotes: &[char], is_in_list: bool, toml: &mut String) -> usize {
    let straight = quotes[0];
    let curly = quotes[1];
    let is_multiline = strip_quotes(text, quotes, 3).is_some();
    let quote_count = if is_multiline { 3 } else { 1 };
    let delimiter = straight.to_string().repeat(quote_count);

    toml.push_str(&delimiter);
    let mut chars = text.char_indices().skip(quote_count);
    while let Some((at, c)) = chars.next() {
        match c {
            // The string was never closed, which TOML will report.
            '\n' if !is_multiline => return at,
            // Between double quotes, a backslash escapes the next character.
            '\\' if straight == '"' => {
                toml.push(c);
                if let Some((_, escaped)) = chars.next() {
                    toml.push(escaped);
                }
            }
            _ if quotes.contains(&c) => {
                if let Some(after) = strip_quotes(&text[at..], quotes, quote_count)
                    && can_follow_value(after, is_in_list)
                {
                    toml.push_str(&delimiter);
                    return text.len() - after.len();
                }
                toml.push(if c == straight { curly } else { c });
            }
            _ => toml.push(c),
        }
    }
    text.len()
}

/// Takes `count` of these quotes off the start of a text. Returns `None` if it starts with fewer.
fn strip_quotes<'a>(mut text: &'a str, quotes: &[char], count: usize) -> Option<&'a str> {
    for _ in 0..count {
        text = text.strip_prefix(quotes)?;
    }
    Some(text)
}

/// Whether this text may follow a value. After any spaces, the line must end or a comment begin.
/// In a list or an inline table, a comma or a closing bracket will do too.
fn can_follow_value(text: &str, is_in_list: bool) -> bool {
    match text.chars().find(|&c| c == '\n' || !c.is_whitespace()) {
        None | Some('\n' | '#') => true,
        Some(',' | ']' | '}') => is_in_list,
        Some(_) => false,
    }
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
