//! What the coach draws to go with its words.

use serde::Serialize;

use super::exact::{Exact, MoveView};
use crate::game::solver::{EXPONENT_TAKES, split};
use crate::game::{Convention, Move, Position, Rules, Takes, factors, number};
use crate::language::text;

/// The page draws no larger heap piece by piece.
const MAX_DRAWN: u64 = 60;
/// How many sizes a number line has at most.
const LINE_LENGTH: u64 = 32;
/// A wider table of bundles would explain nothing.
const MAX_COLUMNS: usize = 14;

#[derive(Default, Serialize)]
pub struct Picture {
    best: Option<MoveView>,
    /// How to tie up each heap on the board.
    groups: Option<Vec<Vec<Group>>>,
    line: Option<NumberLine>,
    bundles: Option<Bundles>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    size: u64,
    /// Whether it is the one that the reasoning turns on.
    lit: bool,
}

/// Sizes of one heap, each with whether it is a trap.
#[derive(Serialize)]
struct NumberLine {
    sizes: Vec<(Exact, bool)>,
    here: Exact,
    goal: Option<Exact>,
}

/// A table with a column for each size of bundle.
#[derive(Serialize)]
struct Bundles {
    /// The largest first, each with whether it comes an odd number of times.
    columns: Vec<(Exact, bool)>,
    rows: Vec<BundleRow>,
}

#[derive(Serialize)]
struct BundleRow {
    label: String,
    has: Vec<bool>,
}

impl Picture {
    pub fn why(position: &Position) -> Self {
        let (heaps, best) = (position.heaps(), text::advised(position));
        let picture = match (position.rules(), position.lone_heap()) {
            _ if position.is_over() => Self::default(),
            (Rules::TakeAway { takes, .. }, Some(heap)) => one_heap(position, takes, heap, best),
            (Rules::TakeAway { takes, .. }, None) => several_heaps(position, takes, best),
            (Rules::Fibonacci { times }, _) => fibonacci(heaps[0], *times),
            (Rules::Primes { .. }, _) => {
                let row = |(prime, exponent): (u64, u32)| {
                    let worth = EXPONENT_TAKES.nimber(exponent.into());
                    (text::page::power_label(prime, exponent, worth), worth)
                };
                Self::with_table(factors(heaps[0]).into_iter().map(row).collect())
            }
            (Rules::Xor, _) => {
                Self::with_table(heaps.iter().map(|&n| (n.to_string(), n)).collect())
            }
        };
        Self { best: best.map(MoveView::from), ..picture }
    }

    fn with_table(rows: Vec<(String, u64)>) -> Self {
        let (all, odd) = rows.iter().fold((1, 0), |(all, odd), (_, n)| (all | n, odd ^ n));
        let sizes: Vec<u64> = number::bundles(u64::MAX >> all.leading_zeros()).collect();
        let row = |(label, worth): (String, u64)| BundleRow {
            label,
            has: sizes.iter().map(|size| worth & size != 0).collect(),
        };
        let columns = sizes.iter().map(|&size| (Exact(size), odd & size != 0)).collect();
        let bundles = Bundles { columns, rows: rows.into_iter().map(row).collect() };
        Self { bundles: (sizes.len() <= MAX_COLUMNS).then_some(bundles), ..Self::default() }
    }
}

/// The heaps in bundles of 8, 4, 2 and 1, with nothing lit.
pub fn plain_bundles(position: &Position) -> Vec<Vec<Group>> {
    tie(position.heaps(), |_, heap| number::bundles(heap).map(unlit).collect())
}

fn one_heap(position: &Position, takes: &Takes, heap: usize, best: Option<Move>) -> Picture {
    let here = position.heaps()[heap];
    let goal = best.map(|play| here - play.amount);
    let is_trap = |size| {
        !Position::new(position.variant(), position.rules().clone(), &[size], None).mover_wins()
    };
    let nearest = here.saturating_sub(LINE_LENGTH - 1)..=here;
    let far_goal = goal.filter(|goal| !nearest.contains(goal));
    let sizes = far_goal.into_iter().chain(nearest).map(|size| (Exact(size), is_trap(size)));
    let line = NumberLine { sizes: sizes.collect(), here: Exact(here), goal: goal.map(Exact) };
    let groups = if let Takes::UpTo(most) = takes {
        // In misere play the last piece is set aside, for the other side to take.
        let aside = u64::from(position.rules().convention() == Convention::Misere);
        Some(tie(position.heaps(), |_, heap| {
            let rest = heap.saturating_sub(aside);
            let full = (0..rest / (most + 1)).map(|_| unlit(most + 1));
            let remainder = Group { size: rest % (most + 1), lit: true };
            [unlit(heap - rest)].into_iter().chain(full).chain([remainder]).collect()
        }))
    } else {
        None
    };
    Picture { line: Some(line), groups, ..Picture::default() }
}

fn several_heaps(position: &Position, takes: &Takes, best: Option<Move>) -> Picture {
    let heaps = position.heaps();
    let worth = |position: &Position| -> Vec<u64> {
        position.heaps().iter().map(|&heap| takes.nimber(heap)).collect()
    };
    let left = best.map_or_else(|| worth(position), |play| worth(&position.after(play)));
    if position.rules().convention() == Convention::Misere && left.iter().all(|&n| n <= 1) {
        // At the end of misere play only the single pieces count, and pairs would mislead.
        return Picture::default();
    }
    let after = best.map_or_else(|| position.clone(), |play| position.after(play));
    let has_partner = |&heap: &u64| {
        heap == 0 || after.heaps().iter().filter(|&&other| other == heap).count() % 2 == 0
    };
    if after.heaps().iter().all(has_partner) {
        let equal = |index: usize, heap: u64| {
            let kept = after.heaps()[index];
            vec![unlit(kept), Group { size: heap - kept, lit: true }]
        };
        return Picture { groups: Some(tie(heaps, equal)), ..Picture::default() };
    }
    let worths = worth(position);
    let label = |(index, (&heap, &worth)): (usize, (&u64, &u64))| {
        (text::page::heap_label(index, heap, (*takes != Takes::Any).then_some(worth)), worth)
    };
    let table = Picture::with_table(heaps.iter().zip(&worths).enumerate().map(label).collect());
    let odd = worths.iter().fold(0, |odd, worth| odd ^ worth);
    // Of an odd number of equal bundles, the one in the heap to change is called unpaired.
    let unpaired_in = |size: u64| {
        let candidates = best.map(|play| play.heap).into_iter().chain(0..heaps.len());
        candidates.into_iter().find(|&index| odd & worths[index] & size != 0)
    };
    let bundles = |index: usize, heap: u64| {
        let bundle = |size| Group { size, lit: unpaired_in(size) == Some(index) };
        let full = match takes {
            Takes::UpTo(most) => vec![unlit(most + 1); (heap / (most + 1)) as usize],
            _ => Vec::new(),
        };
        full.into_iter().chain(number::bundles(worths[index]).map(bundle)).collect()
    };
    Picture { groups: (!matches!(takes, Takes::List(_))).then(|| tie(heaps, bundles)), ..table }
}

fn fibonacci(heap: u64, times: u64) -> Picture {
    let parts = split(heap, times);
    let part = |(index, &size): (usize, &u64)| Group { size, lit: index + 1 == parts.len() };
    let groups = tie(&[heap], |_, _| parts.iter().enumerate().map(part).collect());
    Picture { groups: Some(groups), ..Picture::default() }
}

/// Groups for each heap that is small enough to be drawn.
fn tie(heaps: &[u64], groups: impl Fn(usize, u64) -> Vec<Group>) -> Vec<Vec<Group>> {
    let of_heap = |(index, &heap): (usize, &u64)| {
        let mut groups = if heap <= MAX_DRAWN { groups(index, heap) } else { Vec::new() };
        groups.retain(|group| group.size > 0);
        groups
    };
    heaps.iter().enumerate().map(of_heap).collect()
}

fn unlit(size: u64) -> Group {
    Group { size, lit: false }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::{Dice, Setup};

    /// The groups on the board, with a star on those that are lit.
    fn tied(game: &str) -> String {
        let position = game.parse::<Setup>().unwrap().start(&mut Dice::seed_from_u64(0));
        let group = |g: &Group| format!("{}{}", g.size, if g.lit { "*" } else { "" });
        let heap = |groups: &Vec<Group>| groups.iter().map(group).collect::<Vec<_>>().join("+");
        Picture::why(&position).groups.iter().flatten().map(heap).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn the_lit_group_is_the_one_that_the_reason_names() {
        for (game, groups) in [
            ("classic 8", "3+3+2*"),
            ("classic 6", "3+3"),
            ("classic 8 misere", "1+3+3+1*"),
            ("nim 3 0 5", "3  3+2*"),
            ("nim 3 4 5", "2*+1 4 4+1"),
            ("nim 1 2 3", "1 2 2+1"),
            ("nim 3 3 1", "3 3 1*"),
            ("nim 5 10 take 1-2", "3+2* 3+3+3+1*"),
            ("nim 1 1 4 misere", ""),
            ("fibonacci 20", "13+5+2*"),
            ("classic 1000000000000000000", ""),
        ] {
            assert_eq!(tied(game), groups, "{game}");
        }
    }
}
