//! The grammar of a move: a verb, a heap and an amount, in any order, and each optional.

use super::vocabulary::Part::{self, *};
use super::vocabulary::{Action, Selector};
use crate::game::Verb;
use crate::game::number::NumberError;
use crate::message::ParseError;

/// What a line says, before it is compared with the board.
#[derive(Default)]
pub struct Sentence {
    /// The last verb of the line.
    pub action: Option<Action>,
    pub heaps: Vec<HeapName>,
    pub amounts: Vec<Amount>,
}

/// A way in which a line names a heap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HeapName {
    /// A heap by its letter, place or rank: `B`, `heap 2` or `the biggest heap`.
    At(Selector),
    /// A heap by its size: `the heap of 3` or `from 3 sticks`.
    Sized(u64),
    /// The number in `from 3`, which is the third heap if there is one, and otherwise a size.
    Numbered(u64),
    /// The number in `from the 3`, which may be either a place or a size.
    NumberedOrSized(u64),
    /// A heap that is mentioned without saying which: `the heap`.
    Unnamed,
}

/// A way in which a line says how much to take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Amount {
    /// The amount of the move itself: `take 2`.
    Exactly(u64),
    /// One piece: `a stick`.
    Single,
    /// The whole heap.
    All,
    /// What is to be left: `leave 2`.
    Leaving(u64),
    /// A number that may be what is taken or what is left: `make it 2`.
    TakenOrLeft(u64),
    /// A piece or a number by its place: `the last stick` or `the biggest number`.
    At(Selector),
}

/// The word `one`, which also stands for a heap.
const ONE: Part = Number(1);

/// Reads the parts of a line as a sentence. Fails if a number is bad, if a part does not fit where
/// it stands, or if the line stops short, as `leave` alone does.
pub fn parse(mut parts: &[Part]) -> Result<Sentence, ParseError> {
    let mut parser = Parser::new();
    while !parts.is_empty() {
        parts = parser.read_phrase(parts)?;
    }
    parser.finish()
}

/// A sentence that is being read, and what its words so far lead one to expect.
struct Parser {
    sentence: Sentence,
    /// Makes an amount of the next number. `leave` changes it, and a verb changes it back.
    to_amount: fn(u64) -> Amount,
    /// Whether a word such as `leave` still waits for its number.
    needs_number: bool,
    /// Whether the line has a word such as `empty`, which makes no sense without a heap.
    needs_heap: bool,
}

impl Parser {
    fn new() -> Self {
        Self {
            sentence: Sentence::default(),
            to_amount: Amount::Exactly,
            needs_number: false,
            needs_heap: false,
        }
    }

    /// Reads the phrase at the start of `parts`, which must not be empty. Returns the parts after
    /// that phrase.
    fn read_phrase<'a>(&mut self, parts: &'a [Part]) -> Result<&'a [Part], ParseError> {
        let Sentence { heaps, amounts, .. } = &mut self.sentence;

        // In `leave B at 2`, the `at 2` is what is left, and names no second heap.
        let is_size_left =
            self.needs_number && !heaps.is_empty() && matches!(parts, [Of, Number(_)]);
        if !is_size_left && let Some((heap, rest)) = split_heap_name(parts) {
            heaps.push(heap);
            // The dash of `A-2` is no minus sign.
            return Ok(rest.strip_prefix(&[Dash]).unwrap_or(rest));
        }

        let mut rest = &parts[1..];
        match *parts {
            // The number counts something else in `one row`, `one more try` and `2 to go`.
            [Number(_), Heap | Action(Action::Choose)] | [To, Action(Action::Choose)] => {
                return Err(ParseError::Unclear);
            }
            [ONE, Thing, ..] if !self.needs_number => amounts.push(Amount::Single),
            [Number(number), ..] => {
                amounts.push((self.to_amount)(number));
                self.needs_number = false;
            }
            // `the last 3` is both the whole heap and 3, and the two must agree.
            [Selector(Selector::Last), Number(count @ 2..), ..] => {
                amounts.extend([Amount::All, Amount::Exactly(count)]);
                rest = &parts[2..];
            }
            // In `empty the second`, the selector picks a heap and not a piece.
            [Selector(selector), ..] if self.needs_heap => heaps.push(HeapName::At(selector)),
            [Selector(selector), ..] if !self.needs_number => {
                amounts.push(Amount::At(selector));
                // The `one` of `the last one` is no amount.
                rest = rest.strip_prefix(&[ONE]).unwrap_or(rest);
            }
            // `all the rest` says the same thing twice.
            [All, ..] if amounts.contains(&Amount::All) => {}
            [All, ..] if !self.needs_number => amounts.push(Amount::All),
            [Empty, ..] => {
                amounts.push(Amount::Leaving(0));
                self.needs_number = false;
                self.needs_heap = true;
            }
            // `all but 2` is `leave 2`.
            [Except, ..] if amounts.last() == Some(&Amount::All) => {
                amounts.pop();
                self.expect_number(Amount::Leaving);
            }
            [Leave | To, ..] => self.expect_number(Amount::Leaving),
            [TakeOrLeave, ..] => self.expect_number(Amount::TakenOrLeft),
            [Action(action), ..] => {
                self.sentence.action = Some(action);
                self.to_amount = Amount::Exactly;
                self.needs_number = false;
            }
            [BadNumber(error), ..] => return Err(ParseError::Number(error)),
            [Dash, Number(_), ..] => return Err(ParseError::Number(NumberError::NotWhole)),
            // `2 or 1` keeps both amounts, so that the refusal can name both moves.
            [Or, Number(_), ..] if !amounts.is_empty() => {}
            [Thing | The | Of | With | By | Dash, ..] => {}
            _ => return Err(ParseError::Unclear),
        }
        Ok(rest)
    }

    /// Requires a number to follow, and says what kind of amount it is.
    fn expect_number(&mut self, to_amount: fn(u64) -> Amount) {
        self.to_amount = to_amount;
        self.needs_number = true;
    }

    /// Returns the sentence, unless it still lacks a number or a heap.
    fn finish(self) -> Result<Sentence, ParseError> {
        let lacks_heap = self.needs_heap && self.sentence.heaps.is_empty();
        if self.needs_number || lacks_heap { Err(ParseError::Unclear) } else { Ok(self.sentence) }
    }
}

/// Reads the name of a heap at the start of the parts. Returns it, and the parts after it.
fn split_heap_name(mut parts: &[Part]) -> Option<(HeapName, &[Part])> {
    let has_from = parts.first() == Some(&From);
    let has_preposition = has_from || parts.first() == Some(&Of);
    if has_preposition {
        parts = &parts[1..];
    }
    let has_article = parts.first() == Some(&The);
    if has_article {
        parts = &parts[1..];
    }
    // `from 3` sounds like the third heap, while `from the 3` and `of 3` may as well give a size.
    let numbered =
        if has_from && !has_article { HeapName::Numbered } else { HeapName::NumberedOrSized };

    Some(match parts {
        // `the heap of 3`, `the one with 3`
        [Heap, Of | With, Number(size), rest @ ..] => (HeapName::Sized(*size), rest),
        [ONE, With, Number(size), rest @ ..] if has_article => (HeapName::Sized(*size), rest),
        // `heap B`, `heap 2`, `heap number 2`
        [Heap, Letter(index), rest @ ..] => (nth_heap(*index), rest),
        [Heap, Number(number), rest @ ..] | [Heap, Thing, Number(number), rest @ ..] => {
            (nth_heap(index_of(*number)), rest)
        }
        // `the heap`, `from one heap`, `from one of them`
        [Heap, rest @ ..] => (HeapName::Unnamed, rest),
        [ONE, Heap | Of, rest @ ..] if has_preposition && !has_article => (HeapName::Unnamed, rest),
        // `the B heap`, `B`
        [Letter(index), Heap, rest @ ..] | [Letter(index), rest @ ..] => (nth_heap(*index), rest),
        // `the biggest heap`, `from the biggest one`, `from the biggest`
        [Selector(selector), Heap, rest @ ..] => (HeapName::At(*selector), rest),
        [Selector(selector), ONE, rest @ ..] | [Selector(selector), rest @ ..]
            if has_preposition =>
        {
            (HeapName::At(*selector), rest)
        }
        // `the 3 stick heap`, `from 3 sticks`
        [Number(size), Thing, Heap, rest @ ..] if has_preposition || has_article => {
            (HeapName::Sized(*size), rest)
        }
        [Number(size), Thing, rest @ ..] if has_preposition => (HeapName::Sized(*size), rest),
        // `9 to 7`, `360 / 9`. Only the first number is used up, as the rest gives the amount.
        [Number(size), To | By | Action(Action::Only(Verb::Divide)), Number(_), ..] => {
            (HeapName::Sized(*size), &parts[1..])
        }
        // `the 3 heap`, `from 3`
        [Number(number), Heap, rest @ ..] if has_preposition || has_article => {
            (numbered(*number), rest)
        }
        [Number(number), rest @ ..] if has_preposition => (numbered(*number), rest),
        _ => return None,
    })
}

fn nth_heap(index: usize) -> HeapName {
    HeapName::At(Selector::Nth(index))
}

/// Returns the index of the heap with this number, so 0 for heap 1. There is no heap 0, so that
/// gets an index that no board has.
pub fn index_of(number: u64) -> usize {
    usize::try_from(number).ok().and_then(|number| number.checked_sub(1)).unwrap_or(usize::MAX)
}
