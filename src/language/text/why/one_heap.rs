//! Explains a position of one heap, by saying which sizes are traps.

use super::heaps::Heaps;
use super::{A_TRAP, Working};
use crate::game::{Cycle, Takes};
use crate::language::text::phrase::{joined, takes_within, up_to};

/// How many traps of a take list are written out.
const LISTED: usize = 12;

/// Explains the only heap in play. `left` is what the winning move leaves, if there is one. That
/// move must not end the game.
pub(super) fn working(heaps: &Heaps, left: Option<u64>) -> Working {
    let size = heaps.in_play[0].size;
    let is_trap_last_piece = heaps.is_misere() && left.unwrap_or(size) <= 1;
    match &heaps.takes {
        Takes::List(list) => listed_traps(heaps, &list.cycle, size, left),
        Takes::UpTo(most) if !is_trap_last_piece => remainder(heaps, *most, size, left),
        // A game with no limit on the take gets here only if it is misère. Otherwise the winning
        // move would take the whole heap, and end the game.
        _ => Working::new(
            format!("The last {} loses, so the aim is to leave exactly 1.", heaps.thing()),
            match left {
                Some(_) => "Do that now, and the other side must take it.",
                None => "Only 1 is left, and you must take it.",
            },
        ),
    }
}

/// Explains a game in which a move takes 1 to `most`, by the remainder of the heap's size.
fn remainder(heaps: &Heaps, most: u64, size: u64, left: Option<u64>) -> Working {
    // A move and its answer can always be made to take this many.
    let round = most + 1;
    let last_trap = if heaps.is_misere() { 1 } else { 0 };
    let traps = if heaps.is_misere() {
        format!(
            "The last {} loses, so 1 more than a multiple of {round} is {A_TRAP}.",
            heaps.thing()
        )
    } else {
        format!("Every multiple of {round} is {A_TRAP}.")
    };
    let idea = format!(
        "{traps} A move of {} can be answered to make {round} in all, which leaves the next \
         trap, and so on down to {last_trap}.",
        up_to(most)
    );

    let times = size / round;
    let over = size % round;
    let division = format!(
        "Here {size} = {times} x {round} + {over}: the remainder, or what is left over, is {over}."
    );
    let step = match left {
        Some(left) if heaps.is_misere() => format!("Leave the trap {left}, which has remainder 1."),
        Some(left) => format!("Remove it, to leave the trap {left}."),
        None => format!("So {size} is a trap."),
    };
    Working::new(idea, format!("{division} {step}"))
}

/// Explains a game with a list of amounts, by listing its first traps.
fn listed_traps(heaps: &Heaps, cycle: &Cycle, size: u64, left: Option<u64>) -> Working {
    let first = if heaps.is_misere() {
        format!("The last move loses, so {} is {A_TRAP}.", heaps.takes.smallest())
    } else {
        format!("A size with no move is {A_TRAP}.")
    };
    let idea = format!(
        "{first} Work upwards from there. A size is a trap too if no move of {} leaves a trap.",
        takes_within(&heaps.takes, u64::MAX)
    );

    let trap_nimber = if heaps.is_misere() { 1 } else { 0 };
    let traps: Vec<u64> =
        (0..=size).filter(|&size| cycle.nimber(size) == trap_nimber).take(LISTED).collect();
    let trap = left.unwrap_or(size);
    let is_trap_listed = traps.contains(&trap);
    let is_list_whole = traps.len() < LISTED;
    let mut here = if is_trap_listed && is_list_whole {
        format!("The traps up to {size}: {}.", joined(&traps, ", "))
    } else {
        format!("The traps are {} and so on.", joined(&traps, ", "))
    };
    // A trap beyond the list is explained by a smaller one at the same point of the cycle.
    if !is_trap_listed && cycle.reduce(trap) != trap {
        here += &format!(" {}, and {trap} is like {}.", repeats(cycle), cycle.reduce(trap));
    }
    here += &match left {
        Some(left) => format!(" Leave the trap {left}."),
        None => format!(" So {size} is a trap."),
    };
    Working::new(idea, here)
}

/// Says how often the pattern of a take list repeats, in a sentence without its full stop.
pub fn repeats(cycle: &Cycle) -> String {
    match cycle.start() {
        0 => format!("They repeat every {}", cycle.period()),
        start => format!("From size {start} on they repeat every {}", cycle.period()),
    }
}
