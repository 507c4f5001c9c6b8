//! Explains a counting game, in the numbers that are called and not in how many are left.

use super::{A_TRAP, Working};
use crate::game::{Move, Position, Rules, Takes};
use crate::language::text::phrase::{joined, up_to};

/// How many of the traps ahead are written out.
const LISTED: usize = 8;
/// How far ahead traps are looked for, as the goal may be 10^18.
const SEARCHED: usize = 1000;

/// Explains which numbers to stop on. `called` is the number that was last called, and `best` is
/// the winning move, if there is one.
pub(super) fn working(position: &Position, called: u64, best: Option<Move>) -> Working {
    let rule = match position.rules() {
        Rules::TakeAway { takes: Takes::UpTo(most), .. } => format!(
            "A call of {} can be answered to make {1} in all, so the traps are {1} apart.",
            up_to(*most),
            most + 1
        ),
        _ => "A number is a trap if no call leads from it to another trap.".into(),
    };
    let idea = format!(
        "Try to stop on a number that is {A_TRAP}. Work back from {}. {rule}",
        position.goal()
    );

    let stop = called + best.map_or(0, |play| play.amount);
    // Each number is reached by one jump, which need not be a legal move. One trap more than is
    // listed shows whether the list goes on.
    let traps: Vec<u64> = (stop..=position.goal())
        .take(SEARCHED)
        .filter(|number| !position.after(Move { heap: 0, amount: number - called }).mover_wins())
        .take(LISTED + 1)
        .collect();
    let more = if traps.len() > LISTED { " and so on" } else { "" };
    let step = match (best, called) {
        (Some(_), _) => format!("Stop on {stop}."),
        (None, 0) => "The count starts at 0, which is one of them.".into(),
        (None, _) => format!("The other side has stopped on {stop}."),
    };
    let traps = joined(traps.iter().take(LISTED), ", ");
    Working::new(idea, format!("The traps from here: {traps}{more}. {step}"))
}
