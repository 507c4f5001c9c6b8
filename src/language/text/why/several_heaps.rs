//! Several heaps: equal heaps if that is enough, and bundles if it is not.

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
    if trap == Trap::EqualHeaps || heaps.takes == Takes::Any {
        return working;
    }
    if let Some(values) = short_list(heaps.values(None)) {
        working.here = format!("The {}s are {values}. {}", value_name(heaps), working.here);
    }
    working.after(&where_values_come_from(heaps))
}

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

fn value_name(heaps: &Heaps) -> &'static str {
    match heaps.takes {
        Takes::Any => "heap",
        Takes::UpTo(_) => "remainder",
        Takes::List(_) => "nimber",
    }
}

fn where_values_come_from(heaps: &Heaps) -> String {
    match &heaps.takes {
        Takes::Any => String::new(),
        Takes::UpTo(most) => format!(
            "A move can be answered to make {0} in all, so only a heap's remainder counts: what \
             is left over when you divide it by {0}.",
            most + 1
        ),
        Takes::List(list) => {
            let sizes = 0..(list.cycle.start() + list.cycle.period()).min(22);
            format!(
                "Only a heap's nimber counts: the smallest number that is not the nimber of a \
                 size that one move can leave. From size 0 up the nimbers are {} and so on. {}.",
                joined(sizes.map(|size| list.cycle.nimber(size)), " "),
                repeats(&list.cycle),
            )
        }
    }
}

fn short_list(numbers: impl IntoIterator<Item = impl Display>) -> Option<String> {
    Some(all_of(numbers)).filter(|list| list.len() <= MAX_LIST)
}

/// The move, as the start of a sentence.
fn leave(heaps: &Heaps, Change { index, left }: Change) -> String {
    let name = &heaps.each[index].name;
    match left {
        0 => format!("Empty {name}"),
        _ => format!("Bring {name} down to {left}"),
    }
}

/// The same, with the value that it gives the heap.
fn leave_value(heaps: &Heaps, change: Change) -> String {
    let (step, value) = (leave(heaps, change), heaps.takes.nimber(change.left));
    match heaps.takes {
        Takes::Any => step,
        _ => format!("{step}, for a {} of {value}", value_name(heaps)),
    }
}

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
        Some(change) => format!("{}. That leaves {ones}.", leave_value(heaps, change)),
        None => format!("That is so here, with {ones}."),
    };
    Working::new(idea, here)
}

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
        Some(change) => format!("{}, so that the heaps are {trap}.", leave(heaps, change)),
        None => format!("Here the heaps are {trap}, so the other side can copy you."),
    };
    Working::new(idea, here)
}

fn equal_values(heaps: &Heaps, change: Option<Change>) -> Working {
    let idea = format!(
        "When the {}s are 0 or in equal pairs, that is {A_TRAP}. A move changes one of them, \
         and the answer changes it back or copies it in its partner.",
        value_name(heaps)
    );
    let here = match change {
        Some(change) => format!("{}. That sets the trap.", leave_value(heaps, change)),
        None => "So this is a trap.".into(),
    };
    Working::new(idea, here)
}

fn paired_bundles(heaps: &Heaps, change: Option<Change>) -> Working {
    let (what, values) = (value_name(heaps), heaps.values(None));
    let idea = format!(
        "{} When every bundle has a partner of its own size, that is {A_TRAP}. Any move breaks \
         a pair, and the answer pairs them all again.",
        split_into_bundles(what, values.iter().copied().max().unwrap_or(0)),
    );
    let is_sizes = heaps.takes == Takes::Any;
    let rows = heaps.each.iter().zip(values).map(|(heap, value)| HeapRow {
        label: heap.name.clone(),
        figures: if is_sizes { vec![value] } else { vec![heap.size, value] },
    });
    let table = BundleTable {
        headings: if is_sizes { vec!["heap", "size"] } else { vec!["heap", "size", what] },
        rows: rows.collect(),
        focus: change.map_or(0, |change| change.index),
    };
    let here = match change {
        Some(change) => pair_them(heaps, table.sum(), change),
        None => "Here every bundle has a partner, so this is a trap.".into(),
    };
    Working { idea, table: Some(table), here }
}

fn pair_them(heaps: &Heaps, unpaired: u64, change: Change) -> String {
    let name = &heaps.each[change.index].name;
    let (fault, which) = match short_list(bundles(unpaired).map(|size| format!("the {size}"))) {
        Some(one) if unpaired.is_power_of_two() => (format!("{one} has"), "that bundle"),
        Some(several) => (format!("{several} have"), "the biggest of them"),
        None => ("many bundles have".into(), "the biggest of them"),
    };
    let needs = match short_list(bundles(heaps.takes.nimber(change.left))) {
        Some(list) if list.is_empty() => "none".into(),
        Some(list) => list,
        None => "many".into(),
    };
    format!(
        "Here {fault} no partner. (What is unpaired adds up to {unpaired}, which is called the \
         nim-sum.) Pick a heap with {which}: {name}. Leave in it just the bundles that the \
         other heaps need as partners: {needs}. {}.",
        leave_value(heaps, change),
    )
}
