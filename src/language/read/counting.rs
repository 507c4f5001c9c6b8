//! Reads the moves of a counting game, where people call the numbers themselves: `1 2 3`, `4-6` or
//! `up to 9`.

use super::vocabulary::{Action, Part};
use crate::game::{Attempt, Position};
use crate::message::ParseError;

/// Reads the numbers that are called as a move. Returns `None` if this is no counting game, or if
/// the parts say how many numbers to call and not which.
pub fn read(parts: &[Part], position: &Position) -> Option<Result<Attempt, ParseError>> {
    use Part::{Dash, From, Number, The, Thing, To, UpTo};
    let next = next_number(position)?;
    let has_say = parts.contains(&Part::Action(Action::Say));
    let opening_length = parts
        .iter()
        .take_while(|part| matches!(part, Part::Action(_) | The | Thing | From))
        .count();
    let called = &parts[opening_length..];
    let is_list = called.iter().all(|part| matches!(part, Number(_) | Dash));

    let (last, counts_from_next) = match *called {
        [Number(number)] if has_say => return Some(count_or_last(number, position)),
        [To | UpTo, Number(last)] => (last, true),
        [Number(first), Dash | To | UpTo, Number(last)] => (last, first == next),
        [Number(_), .., Number(last)] if is_list => {
            let numbers = called.iter().copied().filter(|&part| part != Dash);
            (last, numbers.eq((next..=last).map(Number)))
        }
        _ => return None,
    };
    match call_up_to(last, position) {
        Some(attempt) if counts_from_next => Some(Ok(attempt)),
        _ => Some(Err(ParseError::NotNext(next))),
    }
}

/// Returns the count that the player seems to mean, if their number is no legal count but would be
/// legal as the last number called.
pub fn mistaken_for_last_number(attempt: Attempt, position: &Position) -> Option<u64> {
    let as_last = call_up_to(attempt.amount, position)?;
    let meant = position.check(as_last).ok()?;
    let is_illegal_count = attempt.heap.is_none() && position.check(attempt).is_err();
    is_illegal_count.then_some(meant.amount)
}

/// Returns the first number that the mover calls, or `None` if this is no counting game.
fn next_number(position: &Position) -> Option<u64> {
    Some(position.called()? + 1)
}

/// Returns the move that calls this many numbers.
fn call_count(amount: u64) -> Attempt {
    Attempt { verb: None, heap: None, amount }
}

/// Returns the move that stops on `last`. Returns `None` if that number has been called already, or
/// if this is no counting game.
fn call_up_to(last: u64, position: &Position) -> Option<Attempt> {
    let next = next_number(position)?;
    Some(call_count(last.checked_sub(next)? + 1))
}

/// Reads `say 3`, whose number may be how many to call or the last one called.
fn count_or_last(number: u64, position: &Position) -> Result<Attempt, ParseError> {
    let as_count = position.check(call_count(number)).ok();
    let as_last = call_up_to(number, position).and_then(|attempt| position.check(attempt).ok());
    match (as_count, as_last) {
        (Some(one), Some(other)) if one != other => Err(ParseError::Ambiguous(one, other)),
        (_, Some(play)) => Ok(call_count(play.amount)),
        (_, None) => Ok(call_count(number)),
    }
}
