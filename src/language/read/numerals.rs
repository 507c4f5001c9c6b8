//! Reads numbers in English words, and in the digits of other scripts.

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                     fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
                        twelfth";
/// The endings that make an ordinal of digits, as in `2nd`.
pub const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// The 0 of Arabic, Persian, the Indian scripts, Thai, Lao, Tibetan, Burmese and Khmer.
const ZEROS: [u32; 16] = [
    0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
    0xf20, 0x1040, 0x17e0,
];
const CHINESE_DIGITS: &str = "〇一二三四五六七八九";

/// The words that multiply the number before them, largest first.
const SCALES: &[(&str, u64)] = &[("thousand", 1000), ("hundred", 100), ("dozen", 12)];

/// Returns the ASCII digit for a digit of another script, or `None` for any other character.
pub fn ascii_digit(c: char) -> Option<char> {
    // In each of these scripts, the other nine digits follow the 0.
    let code = u32::from(c);
    for zero in ZEROS {
        if (zero..zero + 10).contains(&code) {
            return char::from_digit(code - zero, 10);
        }
    }
    let value = CHINESE_DIGITS.chars().position(|digit| digit == c)?;
    char::from_digit(value as u32, 10)
}

/// Reads an ordinal as an index, so `first` and `1st` are 0.
pub fn ordinal(word: &str) -> Option<usize> {
    if let Some(index) = index_in(ORDINALS, word) {
        return Some(index);
    }
    let digits = ORDINAL_ENDINGS.iter().find_map(|ending| word.strip_suffix(ending))?;
    let number: usize = digits.parse().ok()?;
    number.checked_sub(1)
}

/// Returns the words with each number that is spelt out replaced by one word of digits.
pub fn in_digits(mut words: &[String]) -> Vec<String> {
    let mut written = Vec::new();
    while let Some((first, others)) = words.split_first() {
        if let Some((number, rest)) = spelt_number(words, SCALES) {
            written.push(number.to_string());
            words = rest;
        } else {
            written.push(first.clone());
            words = others;
        }
    }
    written
}

/// A number at the start of the words, and the words after it.
type Parsed<'a> = Option<(u64, &'a [String])>;

/// Reads a number that is spelt out at the start of the words, using only these scales.
///
/// The form is `[COUNT] SCALE [[and] SMALLER]` for the first scale, as in `two hundred and six`. A
/// number that needs only the smaller scales is read too.
fn spelt_number<'a>(words: &'a [String], scales: &[(&str, u64)]) -> Parsed<'a> {
    let Some((&(name, scale), smaller)) = scales.split_first() else { return below_hundred(words) };

    // The count may be spelt out, in digits (`2 hundred`) or missing (`a hundred`).
    let spelt_count = spelt_number(words, smaller);
    let (count, rest) = if let Some(parsed) = spelt_count {
        parsed
    } else if let Ok(digits) = words.first()?.parse::<u8>() {
        (digits.into(), &words[1..])
    } else {
        (1, skip("a", words))
    };
    // Without the scale's word, digits or an `a` were no count. A spelt count is the whole number.
    if rest.first().is_none_or(|word| word != name) {
        return spelt_count;
    }

    let after_scale = &rest[1..];
    match spelt_number(skip("and", after_scale), smaller) {
        Some((extra, rest)) if extra < scale => Some((count * scale + extra, rest)),
        _ => Some((count * scale, after_scale)),
    }
}

/// Reads a number below 100 that is spelt out at the start of the words, such as `a couple` or
/// `twenty one`.
fn below_hundred(words: &[String]) -> Parsed<'_> {
    let (word, rest) = skip("a", words).split_first()?;
    match word.as_str() {
        "single" => return Some((1, skip("one", rest))),
        "couple" | "pair" => return Some((2, rest)),
        _ => {}
    }

    let (word, rest) = words.split_first()?;
    if let Some(below_twenty) = index_in(UNITS, word) {
        return Some((below_twenty as u64, rest));
    }

    let (tens, ending) = split_tens(word)?;
    if !ending.is_empty() {
        // The units are in the same word, as in `twenty-one` or `twentyone`.
        return Some((tens + one_to_nine(ending.trim_start_matches('-'))?, rest));
    }
    match rest.first().and_then(|next| one_to_nine(next)) {
        Some(units) => Some((tens + units, &rest[1..])),
        None => Some((tens, rest)),
    }
}

/// Reads `twenty` to `ninety` at the start of a word. Returns its value, and the rest of the word.
fn split_tens(word: &str) -> Option<(u64, &str)> {
    for (name, tens) in TENS.split(' ').zip((20..).step_by(10)) {
        if let Some(ending) = word.strip_prefix(name) {
            return Some((tens, ending));
        }
    }
    None
}

/// Reads one of the words `one` to `nine`.
fn one_to_nine(word: &str) -> Option<u64> {
    let value = index_in(UNITS, word)? as u64;
    (1..=9).contains(&value).then_some(value)
}

/// Returns the place of the word in a list that is separated by spaces.
fn index_in(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|known| known == word)
}

/// Returns the words without the first, if that is the `optional` word.
fn skip<'a>(optional: &str, words: &'a [String]) -> &'a [String] {
    if words.first().is_some_and(|word| word == optional) { &words[1..] } else { words }
}
