//! One heap: which sizes are traps.

use super::heaps::Heaps;
use super::{A_TRAP, Working};
use crate::game::{Cycle, Takes};
use crate::language::text::phrase::{joined, takes_within, up_to};

/// How many traps of a take list are written out.
const LISTED: usize = 12;

/// `left` is what the winning move leaves, if there is one. That move does not end the game.
pub(super) fn working(heaps: &Heaps, left: Option<u64>) -> Working {
    let size = heaps.each[0].size;
    match &heaps.takes {
        Takes::List(list) => listed_traps(heaps, &list.cycle, size, left),
        Takes::UpTo(most) if !heaps.is_misere() || left.unwrap_or(size) > 1 => {
            remainder(heaps, *most, size, left)
        }
        _ => Working::new(
            format!("The last {} loses, so the aim is to leave exactly 1.", heaps.thing()),
            match left {
                Some(_) => "Do that now, and the other side must take it.",
                None => "Only 1 is left, and you must take it.",
            },
        ),
    }
}

fn remainder(heaps: &Heaps, most: u64, size: u64, left: Option<u64>) -> Working {
    let (round, goal) = (most + 1, u64::from(heaps.is_misere()));
    let traps = match heaps.is_misere() {
        true => format!(
            "The last {} loses, so 1 more than a multiple of {round} is {A_TRAP}.",
            heaps.thing()
        ),
        false => format!("Every multiple of {round} is {A_TRAP}."),
    };
    let idea = format!(
        "{traps} A move of {} can be answered to make {round} in all, which leaves the next \
         trap, and so on down to {goal}.",
        up_to(most)
    );
    let (times, over) = (size / round, size % round);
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

fn listed_traps(heaps: &Heaps, cycle: &Cycle, size: u64, left: Option<u64>) -> Working {
    let goal = u64::from(heaps.is_misere());
    let first = match heaps.is_misere() {
        true => format!("The last move loses, so {} is {A_TRAP}.", heaps.takes.smallest()),
        false => format!("A size with no move is {A_TRAP}."),
    };
    let idea = format!(
        "{first} Work upwards from there. A size is a trap too if no move of {} leaves a trap.",
        takes_within(&heaps.takes, u64::MAX)
    );
    let traps: Vec<u64> = (0..=size).filter(|&n| cycle.nimber(n) == goal).take(LISTED).collect();
    let trap = left.unwrap_or(size);
    let mut here = if traps.contains(&trap) && traps.len() < LISTED {
        format!("The traps up to {size}: {}.", joined(&traps, ", "))
    } else {
        format!("The traps are {} and so on.", joined(&traps, ", "))
    };
    if !traps.contains(&trap) && cycle.reduce(trap) != trap {
        here += &format!(" {}, and {trap} is like {}.", repeats(cycle), cycle.reduce(trap));
    }
    here += &match left {
        Some(left) => format!(" Leave the trap {left}."),
        None => format!(" So {size} is a trap."),
    };
    Working::new(idea, here)
}

/// A sentence without its full stop.
pub fn repeats(cycle: &Cycle) -> String {
    match cycle.start() {
        0 => format!("They repeat every {}", cycle.period()),
        start => format!("From size {start} on they repeat every {}", cycle.period()),
    }
}
