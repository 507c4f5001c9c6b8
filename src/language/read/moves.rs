//! Compares a sentence with the board, to find the one move that it can mean.

use super::counting;
use super::grammar::{self, Amount, HeapName, Sentence, index_of};
use super::vocabulary::{self, Action, Selector};
use super::words::longest_phrase;
use crate::game::{Attempt, Illegal, Position, VARIANTS, Verb};
use crate::message::{Command, ParseError, Question, Refusal};

/// The move that some words mean, which may not be legal, or why they mean none.
type Reading = Result<Attempt, ParseError>;

/// Reads the words as a move, or as a number to start with. Fails with [`ParseError::Unknown`] if
/// they try to be neither.
pub fn read(words: &[String], question: &Question) -> Reading {
    match question {
        Question::Move(position) => read_move(words, position),
        _ => read_outside_turn(words, question),
    }
}

/// Reads the words of a player who is asked for a move in this position.
fn read_move(words: &[String], position: &Position) -> Reading {
    let parts = vocabulary::parts(words, position.variant()).ok_or(ParseError::Unknown)?;
    if vocabulary::is_question(words) {
        return Err(ParseError::Unknown);
    }
    if let Some(reading) = counting::read(&parts, position) {
        return reading;
    }

    let mut sentence = grammar::parse(&parts)?;
    if says_nothing(&sentence) || sentence.action == Some(Action::Start) {
        return Err(ParseError::Unknown);
    }
    // `I take 3` may mean `I choose 3`, so it fits a game of dividing or erasing too. A bare
    // `take 3` does not.
    if sentence.action == Some(Action::Only(Verb::Take))
        && sentence.heaps.is_empty()
        && longest_phrase("i take", words).is_some()
    {
        sentence.action = None;
    }
    on_board(&sentence, position)
}

/// Reads the number of sticks to start with, or a move that was not asked for. There is no
/// position, so the words are those of the first game in the catalogue.
fn read_outside_turn(words: &[String], question: &Question) -> Reading {
    let parts = vocabulary::parts(words, &VARIANTS[0]).ok_or(ParseError::Unknown)?;
    let sentence = grammar::parse(&parts)?;
    let is_untimely_start = sentence.action == Some(Action::Start) && *question != Question::Sticks;
    if says_nothing(&sentence) || is_untimely_start {
        return Err(ParseError::Unknown);
    }
    without_board(&sentence)
}

/// Returns whether the sentence has no amount, no heap and no verb of a move.
fn says_nothing(sentence: &Sentence) -> bool {
    matches!(sentence.action, None | Some(Action::Start))
        && sentence.amounts.is_empty()
        && sentence.heaps.is_empty()
}

/// Makes a command of a person's move. It refuses a move that lacks its heap, or that seems to give
/// the last number called in place of a count. Either would end an exam as a wrong move, while a
/// refusal only asks the question again.
pub fn to_command(attempt: Attempt, question: &Question) -> Command {
    let Question::Move(position) = question else { return Command::Move(attempt) };
    let lacks_heap =
        attempt.heap.is_none() && position.is_lettered() && position.lone_heap().is_none();
    if lacks_heap {
        return Command::Invalid(Refusal::Illegal(Illegal::WhichHeap, position.clone()));
    }
    match counting::mistaken_for_last_number(attempt, position) {
        Some(count) => Command::Unreadable(ParseError::NotACount(count)),
        None => Command::Move(attempt),
    }
}

/// Reads a sentence without looking at a board. This serves a move out of turn, and the number of
/// sticks to start with.
fn without_board(sentence: &Sentence) -> Reading {
    let verb = required_verb(sentence.action, Verb::Take);
    let amount = match *sentence.amounts {
        [Amount::Exactly(count) | Amount::TakenOrLeft(count)] => count,
        [Amount::Single] => 1,
        [] => match *sentence.heaps {
            // In `a heap of 7`, the size is the number to start with.
            [HeapName::Sized(size) | HeapName::NumberedOrSized(size)] => {
                return Ok(Attempt { verb, heap: None, amount: size });
            }
            _ => return Err(ParseError::NoNumber),
        },
        // `all` and `leave 2` mean nothing without a board.
        [_] => return Err(ParseError::Unknown),
        _ => return Err(ParseError::TwoNumbers),
    };
    let heap = match *sentence.heaps {
        [] | [HeapName::Unnamed] => None,
        [HeapName::At(Selector::Nth(heap))] => Some(heap),
        [HeapName::Numbered(number)] => Some(index_of(number)),
        _ => return Err(ParseError::Unknown),
    };
    Ok(Attempt { verb, heap, amount })
}

/// Returns the kind of move that the action insists on, or `None` if it insists on none.
/// `game_verb` is the game's own kind, since `remove` may mean either taking or erasing.
fn required_verb(action: Option<Action>, game_verb: Verb) -> Option<Verb> {
    match action? {
        Action::Only(verb) => Some(verb),
        Action::Remove if game_verb != Verb::Erase => Some(Verb::Take),
        _ => None,
    }
}

/// Finds the move that the sentence means in this position.
fn on_board(sentence: &Sentence, position: &Position) -> Reading {
    let amounts = sentence.amounts.as_slice();
    let names: Vec<HeapName> =
        sentence.heaps.iter().copied().filter(|&name| name != HeapName::Unnamed).collect();
    let verb = required_verb(sentence.action, position.verb());
    let is_erasing = position.verb() == Verb::Erase;
    let has_vague_verb = matches!(sentence.action, None | Some(Action::Choose));
    let reader = AmountReader { position, verb, heap: None };

    match (names.as_slice(), amounts) {
        (_, []) => Err(ParseError::NoNumber),
        // `go first` and `just a second` pick nothing.
        (_, [Amount::At(_)]) if is_erasing && has_vague_verb => Err(ParseError::Unclear),
        // In `2 3`, either number could be the heap.
        ([], &[Amount::Exactly(first), Amount::Exactly(second)]) if position.is_lettered() => {
            let heap_last = Attempt { verb, heap: Some(index_of(second)), amount: first };
            let heap_first = Attempt { verb, heap: Some(index_of(first)), amount: second };
            let ambiguity = ambiguity(Ok(heap_last), Ok(heap_first), position);
            Err(ambiguity.unwrap_or(ParseError::TwoNumbers))
        }
        ([], [Amount::Leaving(_), Amount::Leaving(_), ..]) => whole_board(amounts, position),
        // In `erase a 5` the `a` is an article.
        ([HeapName::At(Selector::Nth(0))], _) if is_erasing => reader.read_all(amounts),
        ([], _) => reader.read_all(amounts),
        (&[name], _) => on_named_heap(name, amounts, reader),
        _ => Err(ParseError::TwoHeaps),
    }
}

/// Reads the amounts, of which there must be at least one, on the heap that has this name. Fails
/// unless the name fits just one heap.
fn on_named_heap(name: HeapName, amounts: &[Amount], reader: AmountReader) -> Reading {
    let speaks_of_size = matches!(amounts[0], Amount::Leaving(_) | Amount::All);
    match *heaps_named(name, speaks_of_size, reader.position) {
        [] if matches!(name, HeapName::Sized(_)) => Err(ParseError::NoSuchSize),
        [] => Err(ParseError::Unclear),
        [heap] => reader.on_heap(heap).read_all(amounts),
        [first, second, ..] => {
            let one = reader.on_heap(first).read_all(amounts);
            let other = reader.on_heap(second).read_all(amounts);
            Err(ambiguity(one, other, reader.position).unwrap_or(ParseError::Unclear))
        }
    }
}

/// Returns the error that names both readings, if they are two different legal moves.
fn ambiguity(one: Reading, other: Reading, position: &Position) -> Option<ParseError> {
    let one = position.check(one.ok()?).ok()?;
    let other = position.check(other.ok()?).ok()?;
    (one != other).then_some(ParseError::Ambiguous(one, other))
}

/// Returns the index of every heap that the name fits. An index may be off the board, which the
/// move's check will say.
fn heaps_named(name: HeapName, speaks_of_size: bool, position: &Position) -> Vec<usize> {
    match name {
        HeapName::At(selector) => heaps_at(selector, position),
        HeapName::Sized(size) => heaps_of_size(size, position),
        HeapName::Unnamed => Vec::new(),
        // `take 1 from 3` means heap C if there is one, but `from 3 leave 1` sounds like a size.
        HeapName::Numbered(number)
            if !speaks_of_size && index_of(number) < position.heaps().len() =>
        {
            vec![index_of(number)]
        }
        HeapName::Numbered(number) | HeapName::NumberedOrSized(number) => {
            heaps_of_size_or_number(number, position)
        }
    }
}

/// Returns the heaps of this size, and then the heap with this number. A heap that is off the board
/// counts only if no other fits.
fn heaps_of_size_or_number(number: u64, position: &Position) -> Vec<usize> {
    let mut heaps = heaps_of_size(number, position);
    let index = index_of(number);
    let is_on_board = index < position.heaps().len();
    if heaps.is_empty() || (is_on_board && !heaps.contains(&index)) {
        heaps.push(index);
    }
    heaps
}

fn heaps_of_size(size: u64, position: &Position) -> Vec<usize> {
    (0..position.heaps().len()).filter(|&heap| position.heaps()[heap] == size).collect()
}

/// Returns the index of every heap that the selector fits. Two heaps may share the middle, and
/// several may be the biggest or the smallest.
fn heaps_at(selector: Selector, position: &Position) -> Vec<usize> {
    let count = position.heaps().len();
    let filled = position.heaps().iter().copied().filter(|&size| size > 0);
    match selector {
        Selector::Nth(index) => vec![index],
        Selector::Last => vec![count - 1],
        Selector::Middle if count.is_multiple_of(2) => vec![count / 2 - 1, count / 2],
        Selector::Middle => vec![count / 2],
        Selector::Biggest => heaps_of_size(filled.max().unwrap_or(0), position),
        Selector::Smallest => heaps_of_size(filled.min().unwrap_or(0), position),
    }
}

/// Reads the amounts of a sentence as a move on one heap.
#[derive(Clone, Copy)]
struct AmountReader<'a> {
    position: &'a Position,
    /// The kind of move that the sentence insists on, if any.
    verb: Option<Verb>,
    /// The index of the heap, or `None` if the sentence names none.
    heap: Option<usize>,
}

impl AmountReader<'_> {
    /// Returns a reader for the heap with this index.
    fn on_heap(self, heap: usize) -> Self {
        Self { heap: Some(heap), ..self }
    }

    /// Reads all the amounts of a sentence. Two make a move only if they say the same.
    fn read_all(self, amounts: &[Amount]) -> Reading {
        match *amounts {
            [amount] => self.read(amount),
            // `all 4`, `take 2 and leave 7`
            [first @ Amount::All, second]
            | [first @ (Amount::Exactly(_) | Amount::Single), second @ Amount::Leaving(_)]
                if self.read(first) == self.read(second) =>
            {
                self.read(second)
            }
            [first, second] => {
                let one = self.read(first)?;
                let other = self.read(second)?;
                Err(ambiguity(Ok(one), Ok(other), self.position).unwrap_or(ParseError::TwoNumbers))
            }
            _ => Err(ParseError::TwoNumbers),
        }
    }

    /// Reads a single amount.
    fn read(self, amount: Amount) -> Reading {
        let is_taking = self.position.verb() == Verb::Take;
        let is_erasing = self.position.verb() == Verb::Erase;
        match (amount, self.heap_size()) {
            (Amount::Exactly(amount), _) => Ok(self.attempt(amount)),
            (Amount::Single, _) if is_taking => Ok(self.attempt(1)),
            // The heap is missing or off the board, and the move's check will say which.
            (_, None) if is_taking => Ok(self.attempt(0)),
            (Amount::All, Some(size)) if is_taking => Ok(self.attempt(size)),
            // `the last stick` is a move only when one is left.
            (Amount::At(Selector::Last), Some(1)) if is_taking => Ok(self.attempt(1)),
            (Amount::At(selector), _) if is_erasing => {
                let number = number_at(selector, self.position).ok_or(ParseError::Unclear)?;
                Ok(self.attempt(number))
            }
            (Amount::Leaving(left), _) => self.leaving(left),
            (Amount::TakenOrLeft(number), _) => {
                let as_taken = Ok(self.attempt(number));
                let as_left = self.leaving(number);
                match ambiguity(as_taken, as_left, self.position) {
                    Some(error) => Err(error),
                    None => as_left.or(as_taken),
                }
            }
            _ => Err(ParseError::Unclear),
        }
    }

    /// Finds the legal move that leaves `left` in the heap.
    fn leaving(self, left: u64) -> Reading {
        if let Some(size) = self.heap_size()
            && let Some(amount) = amount_to_leave(left, size, self.position.verb())
            && self.position.check(self.attempt(amount)).is_ok()
        {
            Ok(self.attempt(amount))
        } else {
            Err(ParseError::CannotLeave)
        }
    }

    /// Returns the size of the heap that is named, or else of the only heap that is not empty.
    fn heap_size(self) -> Option<u64> {
        let heap = self.heap.or(self.position.lone_heap())?;
        self.position.heaps().get(heap).copied()
    }

    fn attempt(self, amount: u64) -> Attempt {
        Attempt { verb: self.verb, heap: self.heap, amount }
    }
}

/// Returns what to take from `size`, or to divide it by, so that `left` remains.
fn amount_to_leave(left: u64, size: u64, verb: Verb) -> Option<u64> {
    match verb {
        Verb::Take => size.checked_sub(left),
        Verb::Divide if size.is_multiple_of(left) => size.checked_div(left),
        Verb::Divide | Verb::Erase => None,
    }
}

/// Returns the number that the selector picks on an XOR board. Erasing either of two equal numbers
/// is the same move, so a tie for the biggest or the smallest does no harm.
fn number_at(selector: Selector, position: &Position) -> Option<u64> {
    let numbers = position.heaps();
    match (selector, heaps_at(selector, position).as_slice()) {
        // `heaps_at` skips a 0 as an empty heap, but here it is a number that can be erased.
        (Selector::Smallest, _) => numbers.iter().copied().min(),
        (_, &[at]) | (Selector::Biggest, &[at, ..]) => numbers.get(at).copied(),
        _ => None,
    }
}

/// Reads a line that gives what every heap is left with, such as `leave 1 4 5`.
fn whole_board(amounts: &[Amount], position: &Position) -> Reading {
    let sizes = position.heaps();
    if !position.is_lettered() || amounts.len() != sizes.len() {
        return Err(ParseError::TwoNumbers);
    }
    let changed: Vec<usize> =
        (0..sizes.len()).filter(|&heap| amounts[heap] != Amount::Leaving(sizes[heap])).collect();
    match *changed {
        [heap] => AmountReader { position, verb: None, heap: Some(heap) }.read(amounts[heap]),
        _ => Err(ParseError::CannotLeave),
    }
}
