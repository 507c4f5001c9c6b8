//! Numbers in English words, and in the digits of other scripts.

const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen \
                     fourteen fifteen sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
                        twelfth";
pub const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// The 0 of Arabic, Persian, the Indian scripts, Thai, Lao, Tibetan, Burmese and Khmer.
const ZEROS: [u32; 16] = [
    0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0,
    0xf20, 0x1040, 0x17e0,
];
const CHINESE_DIGITS: &str = "〇一二三四五六七八九";

pub fn digit(c: char) -> Option<char> {
    let after_zero = |zero: &u32| char::from_digit(u32::from(c).checked_sub(*zero)?, 10);
    let chinese = || (CHINESE_DIGITS.chars().zip('0'..='9')).find(|&(known, _)| known == c);
    ZEROS.iter().find_map(after_zero).or_else(|| Some(chinese()?.1))
}

/// `first` and `1st` are 0.
pub fn ordinal(word: &str) -> Option<usize> {
    let digits = ORDINAL_ENDINGS.iter().find_map(|ending| word.strip_suffix(ending));
    index(ORDINALS, word).or_else(|| digits?.parse::<usize>().ok()?.checked_sub(1))
}

/// The same words, with each number that was spelt out as one word of digits.
pub fn in_digits(mut words: &[String]) -> Vec<String> {
    let mut written = Vec::new();
    while let Some((first, others)) = words.split_first() {
        let (word, rest) =
            match scaled(words, &[("thousand", 1000), ("hundred", 100), ("dozen", 12)]) {
                Some((number, rest)) => (number.to_string(), rest),
                None => (first.clone(), others),
            };
        written.push(word);
        words = rest;
    }
    written
}

/// A number at the start of the words, and the words after it.
type Parsed<'a> = Option<(u64, &'a [String])>;

/// `[COUNT] SCALE [[and] SMALLER]`, or a number that needs only the smaller scales.
fn scaled<'a>(words: &'a [String], scales: &[(&str, u64)]) -> Parsed<'a> {
    let Some((&(name, scale), smaller)) = scales.split_first() else { return below_hundred(words) };
    let count = scaled(words, smaller);
    let (times, rest) = match (count, words.first()?.parse::<u8>()) {
        (Some(count), _) => count,
        (None, Ok(digits)) => (digits.into(), &words[1..]),
        (None, Err(_)) => (1, skip("a", words)),
    };
    if rest.first().is_none_or(|word| word != name) {
        return count;
    }
    let rest = &rest[1..];
    let extra = scaled(skip("and", rest), smaller).filter(|&(extra, _)| extra < scale);
    let (extra, rest) = extra.unwrap_or((0, rest));
    Some((times * scale + extra, rest))
}

fn below_hundred(words: &[String]) -> Parsed<'_> {
    match skip("a", words).split_first()? {
        (word, rest) if word == "single" => return Some((1, skip("one", rest))),
        (word, rest) if word == "couple" || word == "pair" => return Some((2, rest)),
        _ => {}
    }
    let (word, rest) = words.split_first()?;
    if let Some(small) = index(UNITS, word) {
        return Some((small as u64, rest));
    }
    let (tens, ending) = (20..)
        .step_by(10)
        .zip(TENS.split(' '))
        .find_map(|(n, name)| Some((n, word.strip_prefix(name)?)))?;
    let unit = |word: &str| index(UNITS, word).filter(|unit| (1..10).contains(unit));
    match (ending, rest.first().and_then(|next| unit(next))) {
        ("", Some(unit)) => Some((tens + unit as u64, &rest[1..])),
        ("", None) => Some((tens, rest)),
        _ => Some((tens + unit(ending.trim_start_matches('-'))? as u64, rest)),
    }
}

fn index(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|known| known == word)
}

fn skip<'a>(optional: &str, words: &'a [String]) -> &'a [String] {
    if words.first().is_some_and(|word| word == optional) { &words[1..] } else { words }
}
