//! Draws a position.

use super::layout::{WIDTH, fit_or_else};
use super::phrase::{joined, letter};
use crate::game::{Look, Numbers, Position, Rules, factors};

/// The most heaps that get a row each. More are listed side by side.
const MAX_ROWS: usize = 12;
/// The most pieces that fit a line, in groups of five, beside a letter and a count.
const MAX_DRAWN: u64 = 59;
/// How many pieces stand together in a row, so that they are easy to count.
const GROUP: u64 = 5;
/// The columns of bundles up to this size stay even when they are empty, so that the board keeps
/// its shape.
const ALWAYS_DRAWN_BUNDLE: u64 = 4;

/// Draws the position for a terminal, in the way that its game looks.
pub fn draw(position: &Position) -> String {
    match (&position.variant().look, position.heaps()) {
        (Look::Row(symbol), &[heap @ 1..=MAX_DRAWN]) => {
            row(*symbol, heap) + "  " + itoa::Buffer::new().format(heap) + " left"
        }
        (Look::Row(_), [heap]) => format!("{heap} left"),
        (Look::Row(symbol), heaps) if heaps.len() <= MAX_ROWS => rows(*symbol, heaps),
        (Look::Row(_), heaps) => {
            joined(heaps.iter().enumerate().map(|(i, heap)| format!("{}:{heap}", letter(i))), "  ")
        }
        (Look::Counting, heaps) => {
            let left = heaps[0];
            let goal = position.goal();
            format!("Next number: {}  ({left} left, up to {goal})", goal - left + 1)
        }
        (Look::Figures, &[number]) if *position.rules() != Rules::Xor => factored(number),
        (Look::Figures, numbers) => {
            format!("Board: {}  (XOR {})", Numbers::spaces(numbers), position.xor())
        }
    }
}

/// Draws the heaps in their bundles, with a column for each size of bundle. The heaps must be small
/// enough for that to fit a line.
pub fn draw_bundles(position: &Position) -> String {
    let Look::Row(symbol) = position.variant().look else { return draw(position) };
    let biggest = position.heaps().iter().copied().max().unwrap_or(0).max(ALWAYS_DRAWN_BUNDLE);
    let sizes: Vec<usize> = (0..=biggest.ilog2()).rev().map(|power| 1 << power).collect();

    let headings = sizes.iter().map(|&size| {
        let label = format!("{size}s");
        format!(" {label:width$}", width = size + 1)
    });
    let mut lines = vec![format!("   {}", joined(headings, " "))];
    for (index, &heap) in position.heaps().iter().enumerate() {
        let cells = sizes.iter().map(|&size| bundle_cell(symbol, size, heap));
        lines.push(format!("{}: {}  {heap}", letter(index), joined(cells, " ")));
    }
    lines.join("\n")
}

/// Draws the heap's bundle of this size in brackets, or as many spaces if it has no such bundle.
fn bundle_cell(symbol: char, size: usize, heap: u64) -> String {
    if heap & size as u64 == 0 {
        " ".repeat(size + "[]".len())
    } else {
        format!("[{}]", symbol.to_string().repeat(size))
    }
}

/// Draws `count` pieces in groups.
fn row(symbol: char, count: u64) -> String {
    let mut row = String::with_capacity(WIDTH);
    for drawn in 0..count {
        if drawn > 0 && drawn % GROUP == 0 {
            row.push(' ');
        }
        row.push(symbol);
    }
    row
}

/// Draws a row for each heap, with its letter and its size. A heap that is too big to draw gets
/// only those.
fn rows(symbol: char, heaps: &[u64]) -> String {
    let drawn: Vec<String> =
        heaps.iter().map(|&heap| row(symbol, if heap <= MAX_DRAWN { heap } else { 0 })).collect();
    let width = drawn.iter().map(String::len).max().unwrap_or(0);
    let lines = heaps.iter().enumerate().map(|(index, heap)| match heap {
        ..=MAX_DRAWN => format!("{}: {:width$}  {heap}", letter(index), drawn[index]),
        _ => format!("{}: {heap}", letter(index)),
    });
    joined(lines, "\n")
}

/// Writes the number as a product of primes, such as `12 = 2 x 2 x 3`, or of their powers if that
/// is too long.
fn factored(number: u64) -> String {
    let mut primes = Vec::new();
    for (prime, exponent) in factors(number) {
        primes.extend(std::iter::repeat_n(prime, exponent as usize));
    }
    if primes.len() <= 1 {
        return format!("{number}, a prime");
    }
    fit_or_else(format!("{number} = {}", joined(primes, " x ")), || powers(number))
}

/// Writes the number as a product of powers of primes, such as `360 = 2^3 x 3^2 x 5^1`.
pub fn powers(number: u64) -> String {
    let powers = factors(number).into_iter().map(|(prime, exponent)| format!("{prime}^{exponent}"));
    format!("{number} = {}", joined(powers, " x "))
}
