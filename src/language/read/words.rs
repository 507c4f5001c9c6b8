//! Splits a person's line into words, and looks them up in word lists.

use super::numerals;
use crate::game::number;
use crate::unicode;

/// No move or wish is longer, and the limit keeps a line cheap to read.
const MAX_WORDS: usize = 40;
/// These only separate words. Any other symbol is a word of its own.
const PUNCTUATION: &str = ".,;:!'\"`()[]{}*_#\\";

/// Each meaning with its phrases, which are separated by commas.
pub type WordList<T> = &'static [(T, &'static str)];

/// The line with ASCII in place of other scripts' digits and punctuation.
pub fn plain(line: &str) -> String {
    let ascii = |c: char| match c {
        '\u{b4}' => Some('\''),
        '\u{ab}' | '\u{bb}' | '\u{3008}'..='\u{3011}' => Some('"'),
        '\u{3002}' | '\u{2026}' | '\u{66b}' | '\u{964}' => Some('.'),
        '\u{3001}' | '\u{60c}' | '\u{66c}' => Some(','),
        '\u{61f}' => Some('?'),
        '\u{f7}' => Some('/'),
        // Joiners and the parts of an emoji digit, which mean nothing in a move.
        '\u{200c}' | '\u{200d}' | '\u{fe0f}' | '\u{20e3}' => None,
        _ => Some(numerals::digit(c).unwrap_or(c)),
    };
    line.chars().filter_map(unicode::fold).map(unicode::straighten).filter_map(ascii).collect()
}

/// The words of a line, in lower case, with every number in digits. The `A` of
/// `from A` keeps its capital, which tells `from A heap` from `from a heap`.
pub fn split(line: &str) -> Vec<String> {
    let line = plain(line).trim().replace("->", " to ").replace('\u{2192}', " to ");
    let mut rest = line.strip_prefix('<').and_then(|line| line.strip_suffix('>')).unwrap_or(&line);
    let (mut words, mut before) = (Vec::<String>::new(), ' ');
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(word_length(rest, first));
        let next = after.chars().next().unwrap_or(' ');
        match first {
            '0'..='9' => words.extend(numbers(word)),
            // The point of `.5` is no full stop.
            '.' if next.is_ascii_digit() && before == ' ' => words.push(word.into()),
            '+' if next.is_ascii_digit() => {}
            '-' if before.is_alphanumeric() && next.is_alphabetic() => {}
            _ if first == ' ' || PUNCTUATION.contains(first) => {}
            'A' if word == "A" && words.last().is_some_and(|last| last == "from") => {
                words.push(word.into());
            }
            _ => words.push(word.to_lowercase().replace('\'', "")),
        }
        (before, rest) = (word.chars().next_back().unwrap_or(first), after);
    }
    if words.len() > MAX_WORDS { Vec::new() } else { numerals::in_digits(&words) }
}

/// A run of letters such as `i'll`, a run of digits such as `1,000` or `2nd`, or one symbol.
fn word_length(text: &str, first: char) -> usize {
    let (belongs, joiners): (fn(char) -> bool, &[char]) = match first {
        '0'..='9' => (|c| c.is_ascii_digit(), &['.', ',']),
        _ if first.is_alphabetic() => (char::is_alphabetic, &['\'']),
        _ => return first.len_utf8(),
    };
    let is_joined = |at: usize, c| joiners.contains(&c) && text[at + 1..].starts_with(belongs);
    let end = text.char_indices().find(|&(at, c)| !belongs(c) && !is_joined(at, c));
    let end = end.map_or(text.len(), |(at, _)| at);
    let suffix = text[end..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_ordinal = numerals::ORDINAL_ENDINGS.iter().any(|th| th.eq_ignore_ascii_case(suffix));
    if is_ordinal { end + suffix.len() } else { end }
}

/// `1,000` is one number, and `1,2` is two.
fn numbers(run: &str) -> Vec<String> {
    let word = |part: &str| number::parse(part).map_or(part.to_lowercase(), |n| n.to_string());
    if number::has_thousands(run) { vec![word(run)] } else { run.split(',').map(word).collect() }
}

pub fn has_other_letters(words: &[String]) -> bool {
    words.iter().flat_map(|word| word.chars()).any(|c| c.is_alphabetic() && !c.is_ascii())
}

/// How many words the longest of the phrases covers, at the start of `words`.
pub fn longest(phrases: &str, words: &[impl AsRef<str>]) -> Option<usize> {
    // Most lists lack the word altogether, which is much quicker to see.
    if !phrases.contains(words.first()?.as_ref()) {
        return None;
    }
    let covers = |phrase: &str| {
        let mut wanted = phrase.split_whitespace();
        wanted.try_fold(0, |at, word| (words.get(at)?.as_ref() == word).then_some(at + 1))
    };
    phrases.split(',').filter_map(covers).max()
}

/// Whether one of the phrases stands anywhere in `words`.
pub fn holds(phrases: &str, words: &[String]) -> bool {
    (0..words.len()).any(|at| longest(phrases, &words[at..]).is_some())
}

/// The meaning of each phrase in turn, or None if a word has none. The longest phrase wins, and
/// of equals the last. `other` is asked about a word that is in no list.
pub fn look_up<T: Copy>(
    mut words: &[String],
    lists: &[WordList<T>],
    other: impl Fn(&str) -> Option<T>,
) -> Option<Vec<T>> {
    let mut meanings = Vec::new();
    while let Some(word) = words.first() {
        let rows = lists.iter().copied().flatten();
        let found =
            rows.filter_map(|&(meaning, phrases)| Some((meaning, longest(phrases, words)?)));
        let (meaning, length) =
            found.max_by_key(|&(_, length)| length).or_else(|| Some((other(word)?, 1)))?;
        meanings.push(meaning);
        words = &words[length..];
    }
    Some(meanings)
}
