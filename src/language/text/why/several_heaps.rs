//! Explains a position of several heaps, by equal heaps if that is enough, and by bundles if not.

use std::fmt::Display;

use super::bundle_table::{BundleTable, HeapRow};
use super::heaps::{Change, Heaps, Trap};
use super::one_heap::repeats;
use super::{A_TRAP, Working, split_into_bundles};
use crate::game::Takes;
use crate::game::number::bundles;
use crate::language::text::phrase::{all_of, joined};

/// The longest list of numbers that a sentence holds, in characters.
const MAX_LIST: usize = 50;
/// The most nimbers of a take list that are written out.
const MAX_NIMBERS: u64 = 22;

/// Explains the heaps in play. `change` is the winning move, or `None` if they are a trap already.
pub(super) fn working(heaps: &Heaps, change: Option<Change>) -> Working {
    let trap = heaps.trap(change);
    let mut working = match trap {
        Trap::OddOnes => odd_ones(heaps, change),
        Trap::EqualHeaps => equal_heaps(heaps, change),
        Trap::EqualValues => equal_values(heaps, change),
        Trap::PairedBundles => paired_bundles(heaps, change),
    };
    if heaps.is_misere() && trap != Trap::OddOnes {
        working.idea += &misere_ending(heaps, change);
    }

    // Remainders and nimbers need an introduction, unless the sizes alone explain the trap.
    if trap == Trap::EqualHeaps || heaps.takes == Takes::Any {
        return working;
    }
    if let Some(values) = short_list(heaps.values(None)) {
        working.here = format!("The {}s are {values}. {}", value_name(heaps), working.here);
    }
    working.with_opening(&where_values_come_from(heaps))
}

/// Says how to play the end of a game in which the last move loses. The sentence begins with a
/// space.
fn misere_ending(heaps: &Heaps, change: Option<Change>) -> String {
    let filled = heaps.sizes(change).into_iter().filter(|&size| size > 0).count();
    let ending = match (&heaps.takes, filled) {
        (Takes::Any, 2) => {
            format!("once a heap is down to 1 or 0, leave just one {} in all", heaps.thing())
        }
        _ => format!(
            "when you would leave no {} above 1, leave an odd number of 1s",
            value_name(heaps)
        ),
    };
    format!(" The last move loses, which matters only at the end: {ending}.")
}

/// Returns the word for the number that counts in each heap of this game.
fn value_name(heaps: &Heaps) -> &'static str {
    match heaps.takes {
        Takes::Any => "heap",
        Takes::UpTo(_) => "remainder",
        Takes::List(_) => "nimber",
    }
}

/// Explains what a heap's remainder or nimber is. The text is empty if the sizes themselves count.
fn where_values_come_from(heaps: &Heaps) -> String {
    match &heaps.takes {
        Takes::Any => String::new(),
        Takes::UpTo(most) => format!(
            "A move can be answered to make {0} in all, so only a heap's remainder counts: what \
             is left over when you divide it by {0}.",
            most + 1
        ),
        Takes::List(list) => {
            let sizes = 0..(list.cycle.start() + list.cycle.period()).min(MAX_NIMBERS);
            format!(
                "Only a heap's nimber counts: the smallest number that is not the nimber of a \
                 size that one move can leave. From size 0 up the nimbers are {} and so on. {}.",
                joined(sizes.map(|size| list.cycle.nimber(size)), " "),
                repeats(&list.cycle),
            )
        }
    }
}

/// Lists the numbers with `and`, or returns `None` if that would be too long for a sentence.
fn short_list(numbers: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let list = all_of(numbers);
    (list.len() <= MAX_LIST).then_some(list)
}

/// Describes the move as the start of a sentence, such as "Bring B down to 2".
fn describe_move(heaps: &Heaps, Change { index, left }: Change) -> String {
    let name = &heaps.in_play[index].name;
    match left {
        0 => format!("Empty {name}"),
        _ => format!("Bring {name} down to {left}"),
    }
}

/// Describes the move, with the remainder or the nimber that it gives the heap.
fn describe_move_and_value(heaps: &Heaps, change: Change) -> String {
    let step = describe_move(heaps, change);
    let value = heaps.takes.nimber(change.left);
    match heaps.takes {
        Takes::Any => step,
        _ => format!("{step}, for a {} of {value}", value_name(heaps)),
    }
}

/// Explains [`Trap::OddOnes`].
fn odd_ones(heaps: &Heaps, change: Option<Change>) -> Working {
    let idea = match heaps.takes {
        Takes::Any => format!(
            "The last {} loses. When only heaps of 1 are left, each turn takes one of them, so \
             an odd number of them is {A_TRAP}.",
            heaps.thing()
        ),
        _ => format!(
            "The last move loses. When no {} is above 1, an odd number of 1s is {A_TRAP}.",
            value_name(heaps)
        ),
    };
    let ones = match heaps.values(change).iter().sum::<u64>() {
        1 => "a single 1".into(),
        count => format!("{count} of them"),
    };
    let here = match change {
        Some(change) => format!("{}. That leaves {ones}.", describe_move_and_value(heaps, change)),
        None => format!("That is so here, with {ones}."),
    };
    Working::new(idea, here)
}

/// Explains [`Trap::EqualHeaps`].
fn equal_heaps(heaps: &Heaps, change: Option<Change>) -> Working {
    let mut sizes = heaps.sizes(change);
    sizes.retain(|&size| size > 0);
    let idea = match sizes.len() {
        2 => format!(
            "Two equal heaps are {A_TRAP}, because each move can be copied in the other heap."
        ),
        _ => format!(
            "Heaps in equal pairs are {A_TRAP}, because each move can be copied in the other \
             heap of its pair."
        ),
    };
    let trap = short_list(sizes).unwrap_or_else(|| "all in pairs".into());
    let here = match change {
        Some(change) => format!("{}, so that the heaps are {trap}.", describe_move(heaps, change)),
        None => format!("Here the heaps are {trap}, so the other side can copy you."),
    };
    Working::new(idea, here)
}

/// Explains [`Trap::EqualValues`].
fn equal_values(heaps: &Heaps, change: Option<Change>) -> Working {
    let idea = format!(
        "When the {}s are 0 or in equal pairs, that is {A_TRAP}. A move changes one of them, \
         and the answer changes it back or copies it in its partner.",
        value_name(heaps)
    );
    let here = match change {
        Some(change) => format!("{}. That sets the trap.", describe_move_and_value(heaps, change)),
        None => "So this is a trap.".into(),
    };
    Working::new(idea, here)
}

/// Explains [`Trap::PairedBundles`], with a table of the bundles.
fn paired_bundles(heaps: &Heaps, change: Option<Change>) -> Working {
    let what = value_name(heaps);
    let values = heaps.values(None);
    let idea = format!(
        "{} When every bundle has a partner of its own size, that is {A_TRAP}. Any move breaks \
         a pair, and the answer pairs them all again.",
        split_into_bundles(what, values.iter().copied().max().unwrap_or(0)),
    );

    let are_values_sizes = heaps.takes == Takes::Any;
    let rows = heaps.in_play.iter().zip(values).map(|(heap, value)| HeapRow {
        label: heap.name.clone(),
        figures: if are_values_sizes { vec![value] } else { vec![heap.size, value] },
    });
    let table = BundleTable {
        headings: if are_values_sizes { vec!["heap", "size"] } else { vec!["heap", "size", what] },
        rows: rows.collect(),
        focus: change.map_or(0, |change| change.index),
    };
    let here = match change {
        Some(change) => how_to_pair(heaps, table.nim_sum(), change),
        None => "Here every bundle has a partner, so this is a trap.".into(),
    };
    Working { idea, table: Some(table), here }
}

/// Explains how the move gives every bundle a partner. `unpaired` is the nim-sum before it.
fn how_to_pair(heaps: &Heaps, unpaired: u64, change: Change) -> String {
    let name = &heaps.in_play[change.index].name;
    let is_one_bundle = unpaired.is_power_of_two();
    let fault = match short_list(bundles(unpaired).map(|size| format!("the {size}"))) {
        Some(one) if is_one_bundle => format!("{one} has"),
        Some(several) => format!("{several} have"),
        None => "many bundles have".into(),
    };
    let which = if is_one_bundle { "that bundle" } else { "the biggest of them" };
    let needs = match short_list(bundles(heaps.takes.nimber(change.left))) {
        Some(list) if list.is_empty() => "none".into(),
        Some(list) => list,
        None => "many".into(),
    };
    format!(
        "Here {fault} no partner. (What is unpaired adds up to {unpaired}, which is called the \
         nim-sum.) Pick a heap with {which}: {name}. Leave in it just the bundles that the \
         other heaps need as partners: {needs}. {}.",
        describe_move_and_value(heaps, change),
    )
}
