//! Numbers as people type them, and as they are written out.

use std::fmt;

pub const MAX: u64 = 1_000_000_000_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberError {
    NotWhole,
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

/// Reads `2`, `+2`, `02` or `1,000`.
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

/// Numbers in a row: the separator between them, and what stands for none.
pub struct Numbers<'a>(&'a [u64], &'static str, &'static str);

impl<'a> Numbers<'a> {
    /// As programs read them: `3,4,5`.
    pub fn commas(numbers: &'a [u64]) -> Self {
        Self(numbers, ",", "-")
    }

    /// As people read them: `3 4 5`.
    pub fn spaces(numbers: &'a [u64]) -> Self {
        Self(numbers, " ", "none")
    }

    /// The same as formatting them, at a fraction of the cost. Every move writes several.
    pub fn push_to(&self, text: &mut String) {
        let &Self(numbers, separator, none) = self;
        if numbers.is_empty() {
            text.push_str(none);
        }
        for (index, &number) in numbers.iter().enumerate() {
            text.push_str(if index == 0 { "" } else { separator });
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

pub fn push(number: u64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(number));
}

/// The powers of 2 that add up to the number, biggest first.
pub fn bundles(number: u64) -> impl Iterator<Item = u64> {
    (0..u64::BITS).rev().map(|place| 1 << place).filter(move |bundle| number & bundle != 0)
}

/// Every row of that many numbers from 0 to `largest`.
pub fn rows(count: u32, largest: u64) -> impl Iterator<Item = Vec<u64>> {
    let base = largest + 1;
    (0..base.pow(count))
        .map(move |n| (0..count).rev().map(|place| n / base.pow(place) % base).collect())
}
