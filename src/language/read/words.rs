//! Splits a person's line into words, and looks them up in word lists.

use super::numerals;
use crate::game::number;
use crate::unicode;

/// The most words that are read. No move or wish is longer, and the limit keeps a line cheap to
/// read.
const MAX_WORDS: usize = 40;
/// The marks that only separate words. Any other symbol is a word of its own.
const PUNCTUATION: &str = ".,;:!'\"`()[]{}*_#\\";

/// A list of meanings, each with its phrases, which are separated by commas.
pub type WordList<T> = &'static [(T, &'static str)];

/// Returns the line with ASCII in place of other scripts' digits and punctuation.
pub fn to_plain(line: &str) -> String {
    line.chars().filter_map(unicode::fold).map(unicode::straighten).filter_map(plain_char).collect()
}

/// Returns the ASCII for another script's digit or mark, or `None` for a character to drop. Any
/// other character stays as it is.
fn plain_char(c: char) -> Option<char> {
    match c {
        // An acute accent, typed as an apostrophe.
        '\u{b4}' => Some('\''),
        // Guillemets, and the brackets of Chinese and Japanese.
        '\u{ab}' | '\u{bb}' | '\u{3008}'..='\u{3011}' => Some('"'),
        // The ideographic full stop, an ellipsis, the Arabic decimal point and the danda.
        '\u{3002}' | '\u{2026}' | '\u{66b}' | '\u{964}' => Some('.'),
        // The ideographic comma, and the Arabic comma and separator of thousands.
        '\u{3001}' | '\u{60c}' | '\u{66c}' => Some(','),
        // The Arabic question mark.
        '\u{61f}' => Some('?'),
        // The division sign.
        '\u{f7}' => Some('/'),
        // Joiners and the parts of an emoji digit, which mean nothing in a move.
        '\u{200c}' | '\u{200d}' | '\u{fe0f}' | '\u{20e3}' => None,
        _ => Some(numerals::ascii_digit(c).unwrap_or(c)),
    }
}

/// Splits a line into words in lower case, with every number in digits. A line of more than
/// [`MAX_WORDS`] gives no words at all. `Take twenty-one, please!` gives `take`, `21` and `please`.
///
/// The `A` of `from A` keeps its capital, which tells `from A heap` from `from a heap`.
pub fn split(line: &str) -> Vec<String> {
    // An arrow, as in `9 -> 7`, stands for `to`.
    let line = to_plain(line).trim().replace("->", " to ").replace('\u{2192}', " to ");
    // Angle brackets around the whole line, as in `<12>`, are dropped. The one of `<3` stays.
    let mut rest = line.strip_prefix('<').and_then(|line| line.strip_suffix('>')).unwrap_or(&line);

    let mut words: Vec<String> = Vec::new();
    let mut previous = ' ';
    while let Some(first) = rest.chars().next() {
        let (word, after) = rest.split_at(word_length(rest, first));
        let next = after.chars().next().unwrap_or(' ');
        match first {
            '0'..='9' => words.extend(split_numbers(word)),
            // The point of `.5` is no full stop.
            '.' if next.is_ascii_digit() && previous == ' ' => words.push(word.into()),
            // The sign of `+2` and the hyphen of `twenty-one` are dropped.
            '+' if next.is_ascii_digit() => {}
            '-' if previous.is_alphanumeric() && next.is_alphabetic() => {}
            _ if first == ' ' || PUNCTUATION.contains(first) => {}
            'A' if word == "A" && words.last().is_some_and(|last| last == "from") => {
                words.push(word.into());
            }
            _ => words.push(word.to_lowercase().replace('\'', "")),
        }
        previous = word.chars().next_back().unwrap_or(first);
        rest = after;
    }
    if words.len() > MAX_WORDS { Vec::new() } else { numerals::in_digits(&words) }
}

/// Returns the length in bytes of the word at the start of the text, whose first character is
/// `first`. A word is a run of letters such as `i'll`, a run of digits such as `1,000` or `2nd`, or
/// one symbol.
fn word_length(text: &str, first: char) -> usize {
    let end = if first.is_ascii_digit() {
        run_length(text, |c| c.is_ascii_digit(), &['.', ','])
    } else if first.is_alphabetic() {
        run_length(text, char::is_alphabetic, &['\''])
    } else {
        return first.len_utf8();
    };

    let suffix = text[end..].split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_ordinal =
        numerals::ORDINAL_ENDINGS.iter().any(|ending| ending.eq_ignore_ascii_case(suffix));
    if is_ordinal { end + suffix.len() } else { end }
}

/// Returns the length in bytes of the run of characters at the start of the text for which
/// `belongs` holds. One of the `joiners`, which must be ASCII, counts too if the run goes on after
/// it.
fn run_length(text: &str, belongs: fn(char) -> bool, joiners: &[char]) -> usize {
    for (at, c) in text.char_indices() {
        let is_joiner = joiners.contains(&c) && text[at + 1..].starts_with(belongs);
        if !belongs(c) && !is_joiner {
            return at;
        }
    }
    text.len()
}

/// Splits a run of digits into its numbers: `1,000` is one number, and `1,2` is two.
fn split_numbers(run: &str) -> Vec<String> {
    if number::has_thousands(run) {
        vec![number_word(run)]
    } else {
        run.split(',').map(number_word).collect()
    }
}

/// Writes a whole number in plain digits. Anything else, such as `2ND`, is only put in lower case.
fn number_word(text: &str) -> String {
    match number::parse(text) {
        Ok(number) => number.to_string(),
        Err(_) => text.to_lowercase(),
    }
}

/// Returns whether any word has a letter that English does not.
pub fn has_non_ascii_letters(words: &[String]) -> bool {
    words.iter().flat_map(|word| word.chars()).any(|c| c.is_alphabetic() && !c.is_ascii())
}

/// Finds the longest of the phrases that `words` starts with, and returns how many words it has.
/// The phrases are separated by commas.
pub fn longest_phrase(phrases: &str, words: &[String]) -> Option<usize> {
    // Most lists lack the word altogether, which is much quicker to see.
    if !phrases.contains(words.first()?.as_str()) {
        return None;
    }
    phrases.split(',').filter_map(|phrase| matched_length(phrase, words)).max()
}

/// Returns how many words the phrase has, if `words` starts with it.
fn matched_length(phrase: &str, words: &[String]) -> Option<usize> {
    let mut length = 0;
    for wanted in phrase.split_whitespace() {
        if words.get(length)? != wanted {
            return None;
        }
        length += 1;
    }
    Some(length)
}

/// Returns whether one of the phrases stands anywhere in `words`.
pub fn has_phrase(phrases: &str, words: &[String]) -> bool {
    (0..words.len()).any(|at| longest_phrase(phrases, &words[at..]).is_some())
}

/// Returns the meaning of each phrase of `words` in turn, or `None` if some word has no meaning.
/// `unlisted` is asked about a word that starts no phrase of the lists.
pub fn look_up<T: Copy>(
    mut words: &[String],
    lists: &[WordList<T>],
    unlisted: impl Fn(&str) -> Option<T>,
) -> Option<Vec<T>> {
    let mut meanings = Vec::new();
    while let Some(word) = words.first() {
        let (meaning, length) = match best_match(words, lists) {
            Some(found) => found,
            None => (unlisted(word)?, 1),
        };
        meanings.push(meaning);
        words = &words[length..];
    }
    Some(meanings)
}

/// Returns the meaning and the length of the longest phrase that `words` starts with. Of equally
/// long phrases, the last in the lists wins.
fn best_match<T: Copy>(words: &[String], lists: &[WordList<T>]) -> Option<(T, usize)> {
    let rows = lists.iter().copied().flatten();
    rows.filter_map(|&(meaning, phrases)| Some((meaning, longest_phrase(phrases, words)?)))
        .max_by_key(|&(_, length)| length)
}
