//! Explains the XOR game, where only the count of the numbers matters.

use super::bundle_table::{BundleTable, HeapRow};
use super::{A_TRAP, Working, split_into_bundles};
use crate::game::{Move, Position};

/// Explains a position of the XOR game. `best` is the winning move, if there is one.
pub(super) fn working(position: &Position, best: Option<Move>) -> Working {
    let numbers = position.heaps();
    let xor = position.xor();
    let idea = format!(
        "{} The bundles without a partner of their own size add up to the XOR. Only erasing a \
         number that equals the XOR leaves 0. An even count of numbers cannot all equal it, as \
         they would pair up, so one is always safe. That makes an odd count {A_TRAP}.",
        split_into_bundles("number", numbers.iter().copied().max().unwrap_or(0)),
    );

    let count = numbers.len();
    let here = match best {
        Some(_) => format!("Here the count is {count}, which is even. Erase any number but {xor}."),
        None => format!(
            "Here the count is {count}, which is odd. A move leaves an XOR of 0, or else an \
             even count."
        ),
    };

    let rows =
        numbers.iter().map(|&number| HeapRow { label: String::new(), figures: vec![number] });
    let table = BundleTable {
        headings: vec!["", "number"],
        rows: rows.collect(),
        focus: best.map_or(0, |play| play.heap),
    };
    Working { idea, table: Some(table), here }
}
