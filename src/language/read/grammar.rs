//! The grammar of a move: a verb, a heap and an amount, in any order, and each optional.

use super::vocabulary::Part::{self, *};
use super::vocabulary::{Action, Selector};
use crate::game::Verb;
use crate::game::number::NumberError;
use crate::message::ParseError;

/// What a line says, before it is held against the board.
#[derive(Default)]
pub struct Sentence {
    pub action: Option<Action>,
    pub heaps: Vec<HeapName>,
    pub amounts: Vec<Amount>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeapName {
    /// `B`, `heap 2`, `the biggest heap`
    At(Selector),
    /// `the heap of 3`, `from 3 sticks`
    Sized(u64),
    /// `from 3`: the third heap if there is one, and otherwise a size.
    Numbered(u64),
    /// `from the 3`: either.
    NumberedOrSized(u64),
    /// `the heap`
    Unnamed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    Exactly(u64),
    /// `a stick`
    Single,
    All,
    Leaving(u64),
    TakenOrLeft(u64),
    /// `the last stick`, `the biggest number`
    At(Selector),
}

/// The word `one`, which also stands for a heap.
const ONE: Part = Number(1);

pub fn parse(mut parts: &[Part]) -> Result<Sentence, ParseError> {
    let mut said = Sentence::default();
    // What the next number is: `leave` changes it, and a verb changes it back.
    let mut amount: fn(u64) -> Amount = Amount::Exactly;
    let (mut needs_number, mut needs_heap) = (false, false);
    while let Some((&first, others)) = parts.split_first() {
        // `leave B at 2`
        let is_goal = needs_number && !said.heaps.is_empty() && matches!(parts, [Of, Number(_)]);
        if let Some((heap, rest)) = heap(parts).filter(|_| !is_goal) {
            said.heaps.push(heap);
            // `A-2` has no minus sign.
            parts = rest.strip_prefix(&[Dash]).unwrap_or(rest);
            continue;
        }
        let start = std::mem::replace(&mut parts, others);
        match (first, start) {
            // These count something else: `one row`, `one more try`, `2 to go`.
            (_, [Number(_), Heap | Action(Action::Choose)] | [To, Action(Action::Choose)]) => {
                return Err(ParseError::Unclear);
            }
            (_, [ONE, Thing, ..]) if !needs_number => said.amounts.push(Amount::Single),
            (Number(number), _) => {
                said.amounts.push(amount(number));
                needs_number = false;
            }
            (_, &[Selector(Selector::Last), Number(count @ 2..), ..]) => {
                said.amounts.extend([Amount::All, Amount::Exactly(count)]);
                parts = &others[1..];
            }
            (Selector(selector), _) if needs_heap => said.heaps.push(HeapName::At(selector)),
            (Selector(selector), _) if !needs_number => {
                said.amounts.push(Amount::At(selector));
                parts = others.strip_prefix(&[ONE]).unwrap_or(others);
            }
            (All, _) if said.amounts.contains(&Amount::All) => {}
            (All, _) if !needs_number => said.amounts.push(Amount::All),
            (Empty, _) => {
                said.amounts.push(Amount::Leaving(0));
                (needs_number, needs_heap) = (false, true);
            }
            (Except, _) if said.amounts.pop() == Some(Amount::All) => {
                (amount, needs_number) = (Amount::Leaving, true);
            }
            (Leave | To, _) => (amount, needs_number) = (Amount::Leaving, true),
            (TakeOrLeave, _) => (amount, needs_number) = (Amount::TakenOrLeft, true),
            (Action(action), _) => {
                said.action = Some(action);
                (amount, needs_number) = (Amount::Exactly, false);
            }
            (BadNumber(error), _) => return Err(ParseError::Number(error)),
            (_, [Dash, Number(_), ..]) => return Err(ParseError::Number(NumberError::NotWhole)),
            (_, [Or, Number(_), ..]) if !said.amounts.is_empty() => {}
            (Thing | The | Of | With | By | Dash, _) => {}
            _ => return Err(ParseError::Unclear),
        }
    }
    let is_unfinished = needs_number || (needs_heap && said.heaps.is_empty());
    if is_unfinished { Err(ParseError::Unclear) } else { Ok(said) }
}

/// The name of a heap at the start of the parts, and the parts after it.
fn heap(parts: &[Part]) -> Option<(HeapName, &[Part])> {
    let (preposition, parts) = match parts {
        [word @ (From | Of), rest @ ..] => (Some(*word), rest),
        _ => (None, parts),
    };
    let (has_article, parts) = match parts {
        [The, rest @ ..] => (true, rest),
        _ => (false, parts),
    };
    let nth = |index| HeapName::At(Selector::Nth(index));
    let numbered = |number| match (preposition, has_article) {
        (Some(From), false) => HeapName::Numbered(number),
        _ => HeapName::NumberedOrSized(number),
    };
    let is_due = preposition.is_some();
    Some(match parts {
        [Heap, Of | With, Number(size), rest @ ..] => (HeapName::Sized(*size), rest),
        [ONE, With, Number(size), rest @ ..] if has_article => (HeapName::Sized(*size), rest),
        [Heap, Letter(index), rest @ ..] => (nth(*index), rest),
        [Heap, Number(number), rest @ ..] | [Heap, Thing, Number(number), rest @ ..] => {
            (nth(index_of(*number)), rest)
        }
        [Heap, rest @ ..] => (HeapName::Unnamed, rest),
        // `from one heap`, `from one of them`
        [ONE, Heap | Of, rest @ ..] if is_due && !has_article => (HeapName::Unnamed, rest),
        [Letter(index), Heap, rest @ ..] | [Letter(index), rest @ ..] => (nth(*index), rest),
        [Selector(selector), Heap, rest @ ..] => (HeapName::At(*selector), rest),
        [Selector(selector), ONE, rest @ ..] | [Selector(selector), rest @ ..] if is_due => {
            (HeapName::At(*selector), rest)
        }
        [Number(size), Thing, Heap, rest @ ..] if is_due || has_article => {
            (HeapName::Sized(*size), rest)
        }
        [Number(size), Thing, rest @ ..] if is_due => (HeapName::Sized(*size), rest),
        // `9 to 7`, `360 / 9`
        [Number(size), To | By | Action(Action::Only(Verb::Divide)), Number(_), ..] => {
            (HeapName::Sized(*size), &parts[1..])
        }
        [Number(number), Heap, rest @ ..] if is_due || has_article => (numbered(*number), rest),
        [Number(number), rest @ ..] if is_due => (numbered(*number), rest),
        _ => return None,
    })
}

/// Heap 1 has index 0. There is no heap 0, so it gets an index that no board has.
pub fn index_of(number: u64) -> usize {
    usize::try_from(number).ok().and_then(|number| number.checked_sub(1)).unwrap_or(usize::MAX)
}
