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
    /// Whether it is what the winning move takes.
    lit: bool,
}

/// Sizes of one heap, or numbers to call, each with whether it is a trap.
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
            (Rules::Fibonacci { times }, _) => {
                Self::with_groups(position, best, |heap| split(heap, *times))
            }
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

    /// The heaps are tied as the move leaves them. What it takes is lit, at the end of its heap,
    /// which is where the page takes pieces from.
    fn with_groups(
        position: &Position,
        best: Option<Move>,
        sizes: impl Fn(u64) -> Vec<u64>,
    ) -> Self {
        let groups = |index, heap: u64| {
            let size = best.filter(|play| play.heap == index).map_or(0, |play| play.amount);
            sizes(heap - size).into_iter().map(unlit).chain([Group { size, lit: true }]).collect()
        };
        Self { groups: Some(tie(position.heaps(), groups)), ..Self::default() }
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

/// How a lesson ties its heaps into bundles of 8, 4, 2 and 1. Nothing is lit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bundling {
    /// This gives nothing away.
    BiggestFirst,
    /// If a winning move takes whole bundles, they are at the end of their heap, where a tap on
    /// them takes no other.
    WinningLast,
}

impl Bundling {
    pub fn tie(self, position: &Position) -> Vec<Vec<Group>> {
        let best = if self == Self::WinningLast { text::advised(position) } else { None };
        tie(position.heaps(), |index, heap| {
            let is_whole = |play: &Move| play.heap == index && play.amount & !heap == 0;
            let last = best.filter(is_whole).map_or(0, |play| play.amount);
            number::bundles(heap - last).chain(number::bundles(last)).map(unlit).collect()
        })
    }
}

fn one_heap(position: &Position, takes: &Takes, heap: usize, best: Option<Move>) -> Picture {
    let here = position.heaps()[heap];
    let goal = best.map(|play| here - play.amount);
    let is_trap = |size| {
        !Position::new(position.variant(), position.rules().clone(), &[size], None).mover_wins()
    };
    let nearest = here.saturating_sub(LINE_LENGTH - 1)..=here;
    let far_goal = goal.filter(|goal| !nearest.contains(goal));
    let mut sizes: Vec<u64> = far_goal.into_iter().chain(nearest).collect();
    let is_counting = position.called().is_some();
    if is_counting {
        sizes.reverse();
    }
    let label = |size| Exact(if is_counting { position.goal() - size } else { size });
    let sizes = sizes.into_iter().map(|size| (label(size), is_trap(size))).collect();
    let line = Some(NumberLine { sizes, here: label(here), goal: goal.map(label) });
    let Takes::UpTo(most) = takes else { return Picture { line, ..Picture::default() } };
    // In misere play the last piece is set aside, for the other side to take.
    let aside = u64::from(position.rules().convention() == Convention::Misere);
    let groups =
        |heap: u64| [vec![heap.min(aside)], rounds(heap.saturating_sub(aside), *most)].concat();
    Picture { line, ..Picture::with_groups(position, best, groups) }
}

/// The heap in groups of what two moves can be made to take, and then the rest in bundles.
fn rounds(heap: u64, most: u64) -> Vec<u64> {
    let full = vec![most + 1; (heap / (most + 1)) as usize];
    full.into_iter().chain(number::bundles(heap % (most + 1))).collect()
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
        return Picture::with_groups(position, best, |heap| vec![heap]);
    }
    let worths = worth(position);
    let label = |(index, (&heap, &worth)): (usize, (&u64, &u64))| {
        (text::page::heap_label(index, heap, (*takes != Takes::Any).then_some(worth)), worth)
    };
    let table = Picture::with_table(heaps.iter().zip(&worths).enumerate().map(label).collect());
    let tied = match takes {
        Takes::Any => Picture::with_groups(position, best, |heap| number::bundles(heap).collect()),
        Takes::UpTo(most) => Picture::with_groups(position, best, |heap| rounds(heap, *most)),
        Takes::List(_) => Picture::default(),
    };
    Picture { groups: tied.groups, ..table }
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
    fn the_lit_group_is_what_the_winning_move_takes_from_the_end_of_its_heap() {
        for (game, groups) in [
            ("classic 8", "3+3+2*"),
            ("classic 6", "3+3"),
            ("classic 8 misere", "1+3+3+1*"),
            ("nim 3 0 5", "3  3+2*"),
            ("nim 3 4 5", "1+2* 4 4+1"),
            ("nim 1 2 4", "1 2 2+1+1*"),
            ("fibonacci 13", "13"),
            ("fibonacci 4 max 4", "4*"),
            ("nim 1 2 3", "1 2 2+1"),
            ("nim 3 3 1", "3 3 1*"),
            ("nim 5 10 take 1-2", "3+1+1* 3+3+3+1"),
            ("nim 1 1 4 misere", ""),
            ("fibonacci 20", "13+5+2*"),
            ("classic 1000000000000000000", ""),
        ] {
            assert_eq!(tied(game), groups, "{game}");
        }
    }
}
