//! What the coach draws to go with its words.

use serde::Serialize;

use super::exact::{Exact, MoveView};
use crate::game::solver::{EXPONENT_TAKES, split};
use crate::game::{Convention, Move, Position, Rules, Takes, factors, number};
use crate::language::text;

/// The largest heap that the page draws piece by piece.
const MAX_DRAWN: u64 = 60;
/// The most sizes in a row on a number line.
const LINE_LENGTH: u64 = 32;
/// The most columns in a table of bundles. A wider one would explain nothing.
const MAX_COLUMNS: usize = 14;

/// The drawings that explain one position. Each part is there only if it helps.
#[derive(Default, Serialize)]
pub struct Picture {
    /// The winning move that the coach advises, if there is one.
    best: Option<MoveView>,
    /// How to tie up each heap on the board.
    groups: Option<Vec<Vec<Group>>>,
    line: Option<NumberLine>,
    bundles: Option<Bundles>,
}

/// Pieces of one heap that are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Group {
    size: u64,
    /// Whether the group is what the winning move takes.
    lit: bool,
}

/// A line that shows which sizes of one heap are traps.
#[derive(Serialize)]
struct NumberLine {
    /// The sizes of the heap, or the numbers to call, each with whether it is a trap.
    sizes: Vec<(Exact, bool)>,
    /// Where the game stands.
    here: Exact,
    /// Where the best move leads.
    goal: Option<Exact>,
}

/// A table with a column for each size of bundle.
#[derive(Serialize)]
struct Bundles {
    /// The sizes from the largest down, each with whether it comes an odd number of times.
    columns: Vec<(Exact, bool)>,
    rows: Vec<BundleRow>,
}

#[derive(Serialize)]
struct BundleRow {
    label: String,
    /// Whether the row has a bundle of each column's size.
    has: Vec<bool>,
}

impl Picture {
    /// Returns the picture that explains why the position is won or lost.
    pub fn why(position: &Position) -> Self {
        let heaps = position.heaps();
        let best = text::advised(position);
        let picture = match (position.rules(), position.lone_heap()) {
            _ if position.is_over() => Self::default(),
            (Rules::TakeAway { takes, .. }, Some(heap)) => one_heap(position, takes, heap, best),
            (Rules::TakeAway { takes, .. }, None) => several_heaps(position, takes, best),
            (Rules::Fibonacci { times }, _) => {
                Self::with_groups(position, best, |heap| split(heap, *times))
            }
            (Rules::Primes { .. }, _) => {
                let powers = factors(heaps[0]).into_iter();
                Self::with_table(
                    powers.map(|(prime, exponent)| Term::power(prime, exponent)).collect(),
                )
            }
            (Rules::Xor, _) => Self::with_table(heaps.iter().copied().map(Term::number).collect()),
        };
        Self { best: best.map(MoveView::from), ..picture }
    }

    /// Returns a picture of the heaps as the best move leaves them, each in groups of the given
    /// `sizes`. What the move takes is lit at the end of its heap, which is where the page takes
    /// pieces from.
    fn with_groups(
        position: &Position,
        best: Option<Move>,
        sizes: impl Fn(u64) -> Vec<u64>,
    ) -> Self {
        let groups = group_heaps(position.heaps(), |index, heap| {
            let taken = amount_taken(best, index);
            let mut groups: Vec<Group> = sizes(heap - taken).into_iter().map(unlit).collect();
            groups.push(Group { size: taken, lit: true });
            groups
        });
        Self { groups: Some(groups), ..Self::default() }
    }

    /// Returns a picture with a table of the bundles in each term, unless that would be too wide.
    fn with_table(terms: Vec<Term>) -> Self {
        // Each bit stands for a size of bundle. The table always has a column for the size 1.
        let mut used_sizes: u64 = 1;
        let mut odd_sizes: u64 = 0;
        for term in &terms {
            used_sizes |= term.worth;
            odd_sizes ^= term.worth;
        }
        let sizes_up_to_largest = u64::MAX >> used_sizes.leading_zeros();
        let sizes: Vec<u64> = number::bundles(sizes_up_to_largest).collect();
        if sizes.len() > MAX_COLUMNS {
            return Self::default();
        }

        let columns = sizes.iter().map(|&size| (Exact(size), odd_sizes & size != 0)).collect();
        let mut rows = Vec::new();
        for Term { label, worth } in terms {
            let has = sizes.iter().map(|size| worth & size != 0).collect();
            rows.push(BundleRow { label, has });
        }
        Self { bundles: Some(Bundles { columns, rows }), ..Self::default() }
    }
}

/// One part of a position, such as a heap, which gets a row in the table of bundles.
struct Term {
    label: String,
    /// The size of the Nim heap that the part is worth.
    worth: u64,
}

impl Term {
    /// Returns the term for a number that is worth itself.
    fn number(number: u64) -> Self {
        Self { label: number.to_string(), worth: number }
    }

    /// Returns the term for one prime's power.
    fn power(prime: u64, exponent: u32) -> Self {
        let worth = EXPONENT_TAKES.nimber(exponent.into());
        Self { label: text::page::power_label(prime, exponent, worth), worth }
    }

    /// Returns the term for the heap at `index`. If any amount may be taken, a heap is worth its
    /// size, so the label need not give the worth.
    fn heap(index: usize, size: u64, takes: &Takes) -> Self {
        let worth = takes.nimber(size);
        let worth_in_label = if *takes == Takes::Any { None } else { Some(worth) };
        Self { label: text::page::heap_label(index, size, worth_in_label), worth }
    }
}

/// How a lesson ties its heaps into bundles of 8, 4, 2 and 1. Nothing is lit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bundling {
    /// The biggest bundle comes first, which gives nothing away.
    BiggestFirst,
    /// The bundles that a winning move takes whole are at the end of their heap, where a tap on
    /// them takes no other.
    WinningLast,
}

impl Bundling {
    /// Returns the bundles of each heap, in the order in which they are drawn.
    pub fn groups(self, position: &Position) -> Vec<Vec<Group>> {
        let best = if self == Self::WinningLast { text::advised(position) } else { None };
        group_heaps(position.heaps(), |index, heap| {
            let taken = amount_taken(best, index);
            // The amount has no bit that the heap lacks.
            let takes_whole_bundles = taken & !heap == 0;
            let at_end = if takes_whole_bundles { taken } else { 0 };
            number::bundles(heap - at_end).chain(number::bundles(at_end)).map(unlit).collect()
        })
    }
}

/// Returns how much the move takes from the heap at `index`, which is 0 for any other heap.
fn amount_taken(play: Option<Move>, index: usize) -> u64 {
    match play {
        Some(play) if play.heap == index => play.amount,
        _ => 0,
    }
}

/// Explains a position in which only the heap at `index` is left. It gets a number line, and also
/// groups if a move may take any amount up to a limit.
fn one_heap(position: &Position, takes: &Takes, index: usize, best: Option<Move>) -> Picture {
    let line = Some(NumberLine::new(position, position.heaps()[index], best));
    let Takes::UpTo(most) = takes else { return Picture { line, ..Picture::default() } };

    // In misere play the last piece is set aside, for the other side to take.
    let aside = if position.rules().convention() == Convention::Misere { 1 } else { 0 };
    let grouped = Picture::with_groups(position, best, |heap| {
        let mut sizes = vec![heap.min(aside)];
        sizes.extend(split_by_move_pairs(heap.saturating_sub(aside), *most));
        sizes
    });
    Picture { line, ..grouped }
}

impl NumberLine {
    /// Returns the sizes that lead up to `here`, and the size that the best move leaves even if
    /// that is further off.
    fn new(position: &Position, here: u64, best: Option<Move>) -> Self {
        let goal = best.map(|play| here - play.amount);
        let nearest = here.saturating_sub(LINE_LENGTH - 1)..=here;
        let mut sizes = Vec::new();
        if let Some(goal) = goal
            && !nearest.contains(&goal)
        {
            sizes.push(goal);
        }
        sizes.extend(nearest);
        // The numbers that are called rise as the heap shrinks.
        if position.called().is_some() {
            sizes.reverse();
        }

        Self {
            sizes: sizes
                .into_iter()
                .map(|size| (size_label(position, size), is_trap(position, size)))
                .collect(),
            here: size_label(position, here),
            goal: goal.map(|size| size_label(position, size)),
        }
    }
}

/// Returns the number by which a student knows a heap of this size. In a counting game, that is the
/// number which was last called.
fn size_label(position: &Position, size: u64) -> Exact {
    let is_counting = position.called().is_some();
    Exact(if is_counting { position.goal() - size } else { size })
}

/// Returns whether the mover loses with one heap of this size, under the position's rules.
fn is_trap(position: &Position, size: u64) -> bool {
    !Position::new(position.variant(), position.rules().clone(), &[size], None).mover_wins()
}

/// Splits a heap into groups of what two moves can be made to take, and then the rest into bundles.
/// One move takes up to `most`.
///
/// With moves of up to 3, a heap of 11 gives 4, 4, 2 and 1.
fn split_by_move_pairs(heap: u64, most: u64) -> Vec<u64> {
    let pair = most + 1;
    let mut sizes = vec![pair; (heap / pair) as usize];
    sizes.extend(number::bundles(heap % pair));
    sizes
}

/// Explains a position with several heaps: by pairs of equal heaps if the best move leaves those,
/// and otherwise by a table of bundles.
fn several_heaps(position: &Position, takes: &Takes, best: Option<Move>) -> Picture {
    let after = match best {
        Some(play) => position.after(play),
        None => position.clone(),
    };
    let is_misere = position.rules().convention() == Convention::Misere;
    if is_misere && after.heaps().iter().all(|&heap| takes.nimber(heap) <= 1) {
        // At the end of misere play only the single pieces count, and pairs would mislead.
        return Picture::default();
    }
    if are_all_paired(after.heaps()) {
        return Picture::with_groups(position, best, |heap| vec![heap]);
    }

    let heaps = position.heaps().iter().enumerate();
    let terms = heaps.map(|(index, &size)| Term::heap(index, size, takes)).collect();
    let grouped = match takes {
        Takes::Any => Picture::with_groups(position, best, |heap| number::bundles(heap).collect()),
        Takes::UpTo(most) => {
            Picture::with_groups(position, best, |heap| split_by_move_pairs(heap, *most))
        }
        Takes::List(_) => Picture::default(),
    };
    Picture { groups: grouped.groups, ..Picture::with_table(terms) }
}

/// Returns whether the heaps that are not empty form pairs of equal size.
fn are_all_paired(heaps: &[u64]) -> bool {
    heaps.iter().all(|&heap| {
        let equal_heaps = heaps.iter().filter(|&&other| other == heap).count();
        heap == 0 || equal_heaps.is_multiple_of(2)
    })
}

/// Returns each heap's groups, which `group_heap` makes from its index and its size. Empty groups
/// are dropped, and a heap that is too large to be drawn gets none.
fn group_heaps(heaps: &[u64], group_heap: impl Fn(usize, u64) -> Vec<Group>) -> Vec<Vec<Group>> {
    let mut all_groups = Vec::with_capacity(heaps.len());
    for (index, &heap) in heaps.iter().enumerate() {
        let mut groups = if heap <= MAX_DRAWN { group_heap(index, heap) } else { Vec::new() };
        groups.retain(|group| group.size > 0);
        all_groups.push(groups);
    }
    all_groups
}

fn unlit(size: u64) -> Group {
    Group { size, lit: false }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::game::{Dice, Setup};

    /// Returns the groups on the board, with a plus between those of one heap.
    fn tied(game: &str) -> String {
        let position = game.parse::<Setup>().unwrap().start(&mut Dice::seed_from_u64(0));
        let mut heaps = Vec::new();
        for groups in Picture::why(&position).groups.unwrap_or_default() {
            heaps.push(groups.iter().map(describe).collect::<Vec<_>>().join("+"));
        }
        heaps.join(" ")
    }

    /// Returns a group's size, with a star if it is lit.
    fn describe(group: &Group) -> String {
        format!("{}{}", group.size, if group.lit { "*" } else { "" })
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
