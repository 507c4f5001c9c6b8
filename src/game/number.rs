//! Numbers as people type them, and as they are written out.

use std::fmt;

/// The largest number that may be typed, which is 10^18.
pub const MAX: u64 = 1_000_000_000_000_000_000;

/// Why a word is not a number that can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    /// The word is not made of digits, as `-3` and `1.5` are not.
    NotWhole,
    /// The number is larger than [`MAX`].
    TooLarge,
}

/// Whether the word is meant as a number, or as several.
pub fn is_numeric(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || "+-.,".contains(c))
}

/// Whether the word has commas just where thousands would: `1,000`.
pub fn has_thousands(word: &str) -> bool {
    let Some((head, tail)) = word.trim_start_matches('+').split_once(',') else { return false };
    (1..=3).contains(&head.len()) && tail.split(',').all(|group| group.len() == 3)
}

/// Reads a whole number up to [`MAX`], such as `2`, `+2`, `02` or `1,000`.
pub fn parse(word: &str) -> Result<u64, NumberError> {
    if has_thousands(word) {
        return parse(&word.replace(',', ""));
    }
    let digits = word.strip_prefix('+').unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(NumberError::NotWhole);
    }
    digits.parse().ok().filter(|&number| number <= MAX).ok_or(NumberError::TooLarge)
}

/// A row of numbers, ready to be written out.
pub struct Numbers<'a> {
    numbers: &'a [u64],
    separator: &'static str,
    /// What is written if there are no numbers.
    placeholder: &'static str,
}

impl<'a> Numbers<'a> {
    /// Returns the numbers as programs read them: `3,4,5`, or `-` if there are none.
    pub fn commas(numbers: &'a [u64]) -> Self {
        Self { numbers, separator: ",", placeholder: "-" }
    }

    /// Returns the numbers as people read them: `3 4 5`, or `none` if there are none.
    pub fn spaces(numbers: &'a [u64]) -> Self {
        Self { numbers, separator: " ", placeholder: "none" }
    }

    /// Appends the numbers to the text. This costs a fraction of what `format!` does, which matters
    /// because every move writes several rows.
    pub fn push_to(&self, text: &mut String) {
        if self.numbers.is_empty() {
            text.push_str(self.placeholder);
        }
        for (index, &number) in self.numbers.iter().enumerate() {
            if index > 0 {
                text.push_str(self.separator);
            }
            push(number, text);
        }
    }
}

impl fmt::Display for Numbers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.push_to(&mut text);
        f.write_str(&text)
    }
}

/// Appends a number's digits to the text, more cheaply than `format!` would.
pub fn push(number: u64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(number));
}

/// Lists the powers of 2 that add up to the number, biggest first.
pub fn bundles(number: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS).rev().map(|place| 1 << place).filter(move |bundle| number & bundle != 0)
}

/// Lists every row of `count` numbers from 0 to `largest`, in ascending order.
pub fn rows(count: u32, largest: u64) -> impl Iterator<Item = Vec<u64>> {
    // Each row is the digits of its index, written in this base.
    let base = largest + 1;
    (0..base.pow(count))
        .map(move |index| (0..count).rev().map(|place| index / base.pow(place) % base).collect())
}
