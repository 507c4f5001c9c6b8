//! Draws heaps in their bundles, with a column for each size.

use crate::game::number::bundles;
use crate::game::{Look, Position};
use crate::language::text::board;
use crate::language::text::phrase::{joined, letter};

/// The position must fit in bundles.
pub fn draw(position: &Position) -> String {
    let Look::Row(symbol) = position.variant().look else { return board::draw(position) };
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
