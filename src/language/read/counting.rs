//! In a counting game people call the numbers themselves: `1 2 3`, `4-6`, `up to 9`.

use super::vocabulary::{Action, Part};
use crate::game::{Attempt, Position};
use crate::message::ParseError;

/// None if this is no counting game, or the parts say how many and not which.
pub fn read(parts: &[Part], position: &Position) -> Option<Result<Attempt, ParseError>> {
    use Part::{Dash, From, Number, The, Thing, To, UpTo};
    let next = next_number(position)?;
    let is_said = parts.contains(&Part::Action(Action::Say));
    let is_opening = |part: &&Part| matches!(part, Part::Action(_) | The | Thing | From);
    let called = &parts[parts.iter().take_while(is_opening).count()..];
    let last = match *called {
        [Number(number)] if is_said => return Some(count_or_last(number, position)),
        [To | UpTo, Number(last)] => Some(last),
        [Number(first), Dash | To | UpTo, Number(last)] => (first == next).then_some(last),
        [Number(_), .., Number(last)] if called.iter().all(|p| matches!(p, Number(_) | Dash)) => {
            let numbers = called.iter().copied().filter(|&part| part != Dash);
            numbers.eq((next..=last).map(Number)).then_some(last)
        }
        _ => return None,
    };
    Some(last.and_then(|last| up_to(last, position)).ok_or(ParseError::NotNext(next)))
}

/// If the attempt is no legal count, but would be legal as the last number called: the count.
pub fn mistaken_for_last_number(attempt: Attempt, position: &Position) -> Option<u64> {
    let meant = position.check(up_to(attempt.amount, position)?).ok()?;
    (attempt.heap.is_none() && position.check(attempt).is_err()).then_some(meant.amount)
}

fn next_number(position: &Position) -> Option<u64> {
    Some(position.called()? + 1)
}

fn count(amount: u64) -> Attempt {
    Attempt { verb: None, heap: None, amount }
}

fn up_to(last: u64, position: &Position) -> Option<Attempt> {
    Some(count(last.checked_sub(next_number(position)?)? + 1))
}

/// `say 3`
fn count_or_last(number: u64, position: &Position) -> Result<Attempt, ParseError> {
    let as_last = up_to(number, position).and_then(|attempt| position.check(attempt).ok());
    match (position.check(count(number)), as_last) {
        (Ok(one), Some(other)) if one != other => Err(ParseError::Ambiguous(one, other)),
        (_, Some(play)) => Ok(count(play.amount)),
        (_, None) => Ok(count(number)),
    }
}
