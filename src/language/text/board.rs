//! Draws a position.

use super::layout::{WIDTH, fitting};
use super::phrase::{joined, letter};
use crate::game::number::bundles;
use crate::game::{Look, Numbers, Position, Rules, factors};

/// More heaps than this are listed side by side.
const MAX_ROWS: usize = 12;
/// The most that fits a line, in groups of five, beside a letter and a count.
const MAX_DRAWN: u64 = 59;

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
            let (left, goal) = (heaps[0], position.goal());
            format!("Next number: {}  ({left} left, up to {goal})", goal - left + 1)
        }
        (Look::Figures, &[number]) if *position.rules() != Rules::Xor => factored(number),
        (Look::Figures, numbers) => {
            format!("Board: {}  (XOR {})", Numbers::spaces(numbers), position.xor())
        }
    }
}

/// The heaps in their bundles, with a column for each size. The position must fit in bundles.
pub fn draw_bundles(position: &Position) -> String {
    let Look::Row(symbol) = position.variant().look else { return draw(position) };
    // The columns of 4, 2 and 1 stay even when they are empty, so that the board keeps its shape.
    let biggest = position.heaps().iter().copied().fold(4, u64::max);
    let columns = || bundles((2 << biggest.ilog2()) - 1).map(|size| size as usize);
    let heading =
        joined(columns().map(|size| format!(" {:1$}", format!("{size}s"), size + 1)), " ");
    let row = |(index, &heap): (usize, &u64)| {
        let bundle = |size: usize| match heap & size as u64 {
            0 => " ".repeat(size + 2),
            _ => format!("[{}]", symbol.to_string().repeat(size)),
        };
        format!("{}: {}  {heap}", letter(index), joined(columns().map(bundle), " "))
    };
    format!("   {heading}\n{}", joined(position.heaps().iter().enumerate().map(row), "\n"))
}

fn row(symbol: char, count: u64) -> String {
    let mut row = String::with_capacity(WIDTH);
    for drawn in 0..count {
        if drawn > 0 && drawn % 5 == 0 {
            row.push(' ');
        }
        row.push(symbol);
    }
    row
}

fn rows(symbol: char, heaps: &[u64]) -> String {
    let drawn: Vec<String> =
        heaps.iter().map(|&heap| row(symbol, if heap <= MAX_DRAWN { heap } else { 0 })).collect();
    let width = drawn.iter().map(String::len).max().unwrap_or(0);
    let line = |(i, heap): (usize, &u64)| match heap {
        ..=MAX_DRAWN => format!("{}: {:width$}  {heap}", letter(i), drawn[i]),
        _ => format!("{}: {heap}", letter(i)),
    };
    joined(heaps.iter().enumerate().map(line), "\n")
}

fn factored(number: u64) -> String {
    let each =
        factors(number).into_iter().flat_map(|(prime, times)| (0..times).map(move |_| prime));
    match each.collect::<Vec<_>>().as_slice() {
        [] | [_] => format!("{number}, a prime"),
        primes => fitting(format!("{number} = {}", joined(primes, " x ")), || powers(number)),
    }
}

/// `360 = 2^3 x 3^2 x 5^1`
pub fn powers(number: u64) -> String {
    let powers = factors(number).into_iter().map(|(prime, exponent)| format!("{prime}^{exponent}"));
    format!("{number} = {}", joined(powers, " x "))
}
