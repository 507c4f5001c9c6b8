//! Holds a sentence against the board, to find the one move that it can mean.

use super::counting;
use super::grammar::{self, Amount, HeapName, Sentence, index_of};
use super::vocabulary::{self, Action, Selector};
use super::words::longest;
use crate::game::{Attempt, Illegal, Position, VARIANTS, Verb};
use crate::message::{Command, ParseError, Question, Refusal};

type Reading = Result<Attempt, ParseError>;

/// A move, or a number to start with. [`ParseError::Unknown`] if the words try to be neither.
pub fn read(words: &[String], question: &Question) -> Reading {
    let game =
        if let Question::Move(position) = question { position.variant() } else { &VARIANTS[0] };
    let parts = vocabulary::parts(words, game).ok_or(ParseError::Unknown)?;
    if let Question::Move(position) = question {
        if vocabulary::is_question(words) {
            return Err(ParseError::Unknown);
        }
        if let Some(reading) = counting::read(&parts, position) {
            return reading;
        }
    }
    let said = grammar::parse(&parts)?;
    match (question, said.action) {
        (_, None | Some(Action::Start)) if said.amounts.is_empty() && said.heaps.is_empty() => {
            Err(ParseError::Unknown)
        }
        (Question::Sticks, _) => without_board(&said),
        (_, Some(Action::Start)) => Err(ParseError::Unknown),
        // `I take 3` picks a number in any game, where `take 3` is the move of only some.
        (Question::Move(position), Some(Action::Only(Verb::Take)))
            if said.heaps.is_empty() && longest("i take", words).is_some() =>
        {
            on_board(&Sentence { action: None, ..said }, position)
        }
        (Question::Move(position), _) => on_board(&said, position),
        _ => without_board(&said),
    }
}

/// Asks again about what may not be a wrong move at all, since in an exam a wrong move is the end.
pub fn command(attempt: Attempt, question: &Question) -> Command {
    let Question::Move(position) = question else { return Command::Move(attempt) };
    if attempt.heap.is_none() && position.is_lettered() && position.lone_heap().is_none() {
        return Command::Invalid(Refusal::Illegal(Illegal::WhichHeap, position.clone()));
    }
    match counting::mistaken_for_last_number(attempt, position) {
        Some(count) => Command::Unreadable(ParseError::NotACount(count)),
        None => Command::Move(attempt),
    }
}

/// A bot's move, a move out of turn, or the number of sticks to start with.
pub fn without_board(said: &Sentence) -> Reading {
    let (heaps, amount) = match (said.heaps.as_slice(), said.amounts.as_slice()) {
        (heaps, &[Amount::Exactly(count) | Amount::TakenOrLeft(count)]) => (heaps, count),
        (heaps, [Amount::Single]) => (heaps, 1),
        (&[HeapName::Sized(count) | HeapName::NumberedOrSized(count)], []) => (&[][..], count),
        (_, []) => return Err(ParseError::NoNumber),
        (_, [_]) => return Err(ParseError::Unknown),
        _ => return Err(ParseError::TwoNumbers),
    };
    let heap = match *heaps {
        [] | [HeapName::Unnamed] => None,
        [HeapName::At(Selector::Nth(heap))] => Some(heap),
        [HeapName::Numbered(number)] => Some(index_of(number)),
        _ => return Err(ParseError::Unknown),
    };
    Ok(Attempt { verb: verb(said.action, Verb::Take), heap, amount })
}

fn verb(action: Option<Action>, own: Verb) -> Option<Verb> {
    match action? {
        Action::Only(verb) => Some(verb),
        Action::Remove if own != Verb::Erase => Some(Verb::Take),
        _ => None,
    }
}

fn on_board(said: &Sentence, position: &Position) -> Reading {
    let verb = verb(said.action, position.verb());
    let on = |heap| amount_on(heap, &said.amounts, verb, position);
    let names =
        Vec::from_iter(said.heaps.iter().copied().filter(|&name| name != HeapName::Unnamed));
    let name = match (names.as_slice(), said.amounts.as_slice()) {
        (_, []) => return Err(ParseError::NoNumber),
        // `go first` and `just a second` pick nothing.
        (_, [Amount::At(_)])
            if matches!(said.action, None | Some(Action::Choose))
                && position.verb() == Verb::Erase =>
        {
            return Err(ParseError::Unclear);
        }
        ([], &[Amount::Exactly(one), Amount::Exactly(other)]) if position.is_lettered() => {
            let reading = |heap, amount| Ok(Attempt { verb, heap: Some(index_of(heap)), amount });
            let both = both(reading(other, one), reading(one, other), position);
            return Err(both.unwrap_or(ParseError::TwoNumbers));
        }
        ([], [Amount::Leaving(_), Amount::Leaving(_), ..]) => {
            return whole_board(&said.amounts, position);
        }
        // In `erase a 5` the `a` is an article.
        ([HeapName::At(Selector::Nth(0))], _) if position.verb() == Verb::Erase => return on(None),
        ([], _) => return on(None),
        (&[name], _) => name,
        _ => return Err(ParseError::TwoHeaps),
    };
    let speaks_of_size = matches!(said.amounts[0], Amount::Leaving(_) | Amount::All);
    match heaps_named(name, speaks_of_size, position).as_slice() {
        [] if matches!(name, HeapName::Sized(_)) => Err(ParseError::NoSuchSize),
        [] => Err(ParseError::Unclear),
        &[heap] => on(Some(heap)),
        &[one, other, ..] => {
            Err(both(on(Some(one)), on(Some(other)), position).unwrap_or(ParseError::Unclear))
        }
    }
}

/// Names two readings, if they are two legal moves.
fn both(one: Reading, other: Reading, position: &Position) -> Option<ParseError> {
    let [one, other] = [one, other].map(|reading| position.check(reading.ok()?).ok());
    (one != other).then_some(ParseError::Ambiguous(one?, other?))
}

/// Every heap that the name fits. An index may be off the board, which the move's check will say.
fn heaps_named(name: HeapName, speaks_of_size: bool, position: &Position) -> Vec<usize> {
    let count = position.heaps().len();
    let (number, is_number_first) = match name {
        HeapName::At(selector) => return heaps_at(selector, position),
        HeapName::Sized(size) => return heaps_of(size, position),
        HeapName::Unnamed => return Vec::new(),
        // `from 3 leave 1` sounds like a size, where `take 1 from 3` has always been heap C.
        HeapName::Numbered(number) => (number, !speaks_of_size),
        HeapName::NumberedOrSized(number) => (number, false),
    };
    let (index, mut heaps) = (index_of(number), heaps_of(number, position));
    if index < count && is_number_first {
        heaps.clear();
    }
    if heaps.is_empty() || (index < count && !heaps.contains(&index)) {
        heaps.push(index);
    }
    heaps
}

fn heaps_of(size: u64, position: &Position) -> Vec<usize> {
    (0..position.heaps().len()).filter(|&heap| position.heaps()[heap] == size).collect()
}

fn heaps_at(selector: Selector, position: &Position) -> Vec<usize> {
    let count = position.heaps().len();
    let filled = position.heaps().iter().copied().filter(|&size| size > 0);
    match selector {
        Selector::Nth(index) => vec![index],
        Selector::Last => vec![count - 1],
        Selector::Middle if count.is_multiple_of(2) => vec![count / 2 - 1, count / 2],
        Selector::Middle => vec![count / 2],
        Selector::Biggest => heaps_of(filled.max().unwrap_or(0), position),
        Selector::Smallest => heaps_of(filled.min().unwrap_or(0), position),
    }
}

fn amount_on(
    heap: Option<usize>,
    amounts: &[Amount],
    verb: Option<Verb>,
    position: &Position,
) -> Reading {
    let attempt = |amount| Attempt { verb, heap, amount };
    let size = heap.or(position.lone_heap()).and_then(|heap| position.heaps().get(heap).copied());
    let is_taking = position.verb() == Verb::Take;
    let leaving = |left| {
        let amount = size.and_then(|size| amount_to_leave(left, size, position.verb()));
        let legal = amount.map(attempt).filter(|&attempt| position.check(attempt).is_ok());
        legal.ok_or(ParseError::CannotLeave)
    };
    let reading = |amount| match (amount, size) {
        (Amount::Exactly(amount), _) => Ok(attempt(amount)),
        (Amount::Single, _) if is_taking => Ok(attempt(1)),
        // The heap is missing or off the board, and the move's check will say which.
        (_, None) if is_taking => Ok(attempt(0)),
        (Amount::All, Some(size)) if is_taking => Ok(attempt(size)),
        (Amount::At(Selector::Last), Some(1)) if is_taking => Ok(attempt(1)),
        (Amount::At(selector), _) if position.verb() == Verb::Erase => {
            number_at(selector, position).map(attempt).ok_or(ParseError::Unclear)
        }
        (Amount::Leaving(left), _) => leaving(left),
        (Amount::TakenOrLeft(number), _) => {
            let (taken, left) = (Ok(attempt(number)), leaving(number));
            both(taken, left, position).map_or(left.or(taken), Err)
        }
        _ => Err(ParseError::Unclear),
    };
    match *amounts {
        [amount] => reading(amount),
        // `all 4`, `take 2 and leave 7`
        [Amount::All, other]
        | [Amount::Exactly(_) | Amount::Single, other @ Amount::Leaving(_)]
            if reading(amounts[0]) == reading(other) =>
        {
            reading(other)
        }
        [one, other] => {
            let (one, other) = (reading(one)?, reading(other)?);
            Err(both(Ok(one), Ok(other), position).unwrap_or(ParseError::TwoNumbers))
        }
        _ => Err(ParseError::TwoNumbers),
    }
}

fn amount_to_leave(left: u64, size: u64, verb: Verb) -> Option<u64> {
    match verb {
        Verb::Take => size.checked_sub(left),
        Verb::Divide => size.checked_div(left).filter(|_| size.is_multiple_of(left)),
        Verb::Erase => None,
    }
}

/// The number at that place on an XOR board, where equal numbers are the same move.
fn number_at(selector: Selector, position: &Position) -> Option<u64> {
    let numbers = position.heaps();
    match (selector, heaps_at(selector, position).as_slice()) {
        (Selector::Smallest, _) => numbers.iter().copied().min(),
        (_, &[at]) | (Selector::Biggest, &[at, ..]) => numbers.get(at).copied(),
        _ => None,
    }
}

/// `leave 1 4 5`
fn whole_board(amounts: &[Amount], position: &Position) -> Reading {
    if !position.is_lettered() || amounts.len() != position.heaps().len() {
        return Err(ParseError::TwoNumbers);
    }
    let is_changed = |&heap: &usize| amounts[heap] != Amount::Leaving(position.heaps()[heap]);
    match *(0..amounts.len()).filter(is_changed).collect::<Vec<_>>() {
        [heap] => amount_on(Some(heap), &amounts[heap..=heap], None, position),
        _ => Err(ParseError::CannotLeave),
    }
}
