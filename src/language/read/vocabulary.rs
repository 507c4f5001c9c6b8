//! The words that a move is made of, sorted by the part that they play.

use self::Action::*;
use self::Part::*;
use self::Selector::*;
use super::numerals;
use super::words::{self, WordList, has_phrase};
use crate::game::number::{self, NumberError};
use crate::game::{Look, VARIANTS, Variant, Verb};

/// Words that change nothing, before or after a move, an answer or a command.
pub const COURTESY: &str = "please, pls, plz, plse, kindly, thanks, thank you, thankyou, thx, ty, \
                            thanks a lot, thank you very much, cheers, sir, um, uh, er, hm, hmm, \
                            hmmm, oh, well";

/// The part that a word or a phrase plays in a move. [`PARTS`] lists the words for most of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Number(u64),
    /// A number that is not whole, or is too large.
    BadNumber(NumberError),
    /// A heap's letter, as the heap's index.
    Letter(usize),
    Selector(Selector),
    Action(Action),
    /// A word for the pieces, such as `sticks`.
    Thing,
    /// A word for a heap, such as `pile`.
    Heap,
    The,
    From,
    /// A preposition that may lead to a heap, and need not.
    Of,
    With,
    By,
    Or,
    Dash,
    All,
    Empty,
    Except,
    Leave,
    To,
    UpTo,
    /// A phrase such as `make it`, whose number may be what is taken or what is left.
    TakeOrLeave,

    // What the rest mean depends on the words around them, which `parts` looks at.
    /// A word that changes nothing.
    Filler,
    /// The word `a`, which may also be a heap's letter or the number 1.
    Article,
    /// A word such as `number`. It is a thing, though `a number` is any amount and not one.
    Value,
    /// The word `we`, or an `I` that is not a heap's letter.
    Subject,
    Am,
    It,
    /// Asks for an amount in `I'll have 2`, and only states it in `I have 2`.
    Have,
}

/// A way to pick a heap or a number by its place or its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// The one at this index. The first is 0.
    Nth(usize),
    Middle,
    Last,
    Biggest,
    Smallest,
}

/// What a line's verb asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The verb of one kind of game.
    Only(Verb),
    /// Takes or erases.
    Remove,
    /// Fits any game.
    Choose,
    /// Calls numbers in a counting game. The number after it may be the last one called.
    Say,
    /// Fits only the question of how many to start with.
    Start,
}

/// Phrases that ask for leave to make a move.
const MAY_I: &str = "can i, could i, may i, can we, could we";

/// The phrases that a move of any game may have, by the part that they play.
pub const PARTS: WordList<Part> = &[
    (Action(Only(Verb::Divide)), "divide, divided, divided by, dividing, div, split, /"),
    (Action(Only(Verb::Erase)), "erase, erases, erased, erasing"),
    (Action(Only(Verb::Take)), "takes, took, taking, eats, ate, eating, subtract"),
    (
        Action(Remove),
        "remove, removes, removed, removing, rm, delete, del, drop, grab, draw, pull, discard, \
         steal, collect, snatch, munch, burn, reduce, lower, cut, cross, strike, scratch, rub, \
         wipe, eliminate, get rid of, away, out, take off, cross off, pick up, pick off",
    ),
    (
        Action(Choose),
        "pick, picks, picking, choose, chose, select, use, try, do, go, go with, go for, move, \
         bring, change, give me, gimme, how about, i play, ill play, will play",
    ),
    (Action(Say), "say, says, shout"),
    (Action(Start), "start, starting, begin, play, game, new game, a game"),
    (
        Thing,
        "piece, pieces, item, items, object, objects, counter, counters, token, \
         tokens, coin, coins, rock, rocks, pebble, pebbles, matchstick, matchsticks, pcs, \
         개, 개요, 개를, 个, 個, 根, 本, つ, шт",
    ),
    (Heap, "pile, line, group, column, bunch, board"),
    (Value, "number, factor, prime"),
    (Article, "a"),
    (The, "the"),
    (From, "from, frm, form"),
    (Of, "of, in, on, at, off, off of, out of"),
    (With, "with, that has, which has, having, containing, of size, size"),
    (By, "by"),
    (Or, "or"),
    (Dash, "-"),
    (
        All,
        "all, everything, whole, entire, the rest, the lot, the remaining, \
         all remaining, take remaining, empty it, both",
    ),
    (Empty, "empty, clear"),
    (Except, "but, except, except for"),
    (Leave, "leave, leaves, leaving, make, set, reach, leave you, leave the computer"),
    (To, "to, down to, becomes"),
    (UpTo, "up to, upto, until, till, through, stop at"),
    (TakeOrLeave, "make it, make that, keep, ="),
    (Number(0), "none, nothing"),
    (Selector(Nth(0)), "top"),
    (Selector(Middle), "middle, center, centre"),
    (Selector(Last), "last, bottom, final"),
    (Selector(Biggest), "big, large, biggest, largest, bigger, larger, longest, highest"),
    (Selector(Smallest), "small, smallest, smaller, shortest, lowest"),
    (Subject, "we"),
    (Am, "im, i am"),
    (It, "it"),
    (Have, "have, get, like"),
    (Filler, MAY_I),
    (Filler, COURTESY),
    (
        Filler,
        "ill, id, i will, i would, i shall, i think, i guess, want, want to, wanna, like to, \
         have to, get to, going to, gonna, will, lets, let us, let me, for me, my move, my turn, \
         my answer, my move is, my answer is, is my move, is my answer, ok, okay, alright, \
         all right, yes, yeah, sure, fine, so, then, now, this time, this turn, just, only, \
         exactly, and, more, again, them, those, these, behind, another, next, type, ?",
    ),
];

/// The verbs of a counting game. In any other game, `I count 3` only says what is on the board.
const COUNTING: WordList<Part> = &[(Action(Say), "count, counting")];

/// Turns words into the parts of a move. Returns `None` if a word belongs to no move of this game,
/// or if the words only state something.
pub fn parts(words: &[String], game: &Variant) -> Option<Vec<Part>> {
    let counting = if game.look == Look::Counting { COUNTING } else { &[] };
    let listed = words::look_up(words, &[PARTS, counting], unlisted_part)?;

    // `a stick` and `take a coin` are one piece, and `how about a match` is not.
    let speaks_of_taking =
        listed.iter().any(|part| matches!(part, Action(Only(_) | Remove) | From | Leave | Except));
    let means_piece = has_phrase(game.words.thing, words) || speaks_of_taking;
    let parts: Vec<Part> = (0..listed.len())
        .map(|at| letter_or_word(&listed, at, means_piece))
        .filter(|&part| part != Filler)
        .collect();
    for_grammar(&parts)
}

/// Drops the pronouns, and replaces `Have` and `Value` with parts that the grammar knows. Returns
/// `None` for a statement such as `it takes 2`, `I am 2` or `I have 2`.
fn for_grammar(parts: &[Part]) -> Option<Vec<Part>> {
    let mut kept = Vec::new();
    for at in 0..parts.len() {
        match parts[at..] {
            [It, ..] if at == 0 => return None,
            [Am, next, ..] if !is_verb(next) => return None,
            [Subject, Have, ..] => return None,
            [Subject | Am | It, ..] => {}
            [Have, ..] => kept.push(Action(Choose)),
            [Value, ..] => kept.push(Thing),
            _ => kept.push(parts[at]),
        }
    }
    Some(kept)
}

/// Returns the part at `at`, telling the words `a` and `I` from the heaps A and I by their
/// neighbours. `means_piece` says that the `a` of `a stick` is the number 1. The grammar refuses an
/// article that is left.
fn letter_or_word(parts: &[Part], at: usize, means_piece: bool) -> Part {
    const A: Part = Letter(0);
    const I: Part = Letter(8);

    // Each pattern has the parts before this one, and then the parts from this one on.
    match parts.split_at(at) {
        // `take 2 a heap`, `a sticks 2`
        ([Number(_)] | [.., Action(_), Number(_)] | [.., Number(_), Thing], [Article, ..])
        | (_, [Article, Thing | Value, Number(_), ..]) => A,
        // `a heap`, `a whole heap`
        (_, [Article, Heap, ..] | [Article, All, Heap, ..]) => Filler,
        // `from a`, `heap a`
        ([.., From | Of | Heap | The | All], [Article, ..]) => A,
        // `take a stick`
        (_, [Article, Thing, ..]) if means_piece => Number(1),
        // `a number`, `a big one`
        (_, [Article, Thing | Value | Selector(_), ..]) => Article,
        (_, [Article, ..]) => A,
        // `from I`
        ([.., From | Heap | Of], [I, ..]) => I,
        // `I take`, `I just`, `I have`
        (_, &[I, next, ..]) if is_verb(next) || matches!(next, Filler | Have) => Subject,
        _ => parts[at],
    }
}

fn is_verb(part: Part) -> bool {
    matches!(part, Action(_) | Leave | TakeOrLeave | Empty)
}

/// Returns whether the words ask about a move, and make none. `Can I take 3?` may only be asking
/// about the rules, but not if it has a `please`.
pub fn is_question(words: &[String]) -> bool {
    let asks_if_allowed =
        has_phrase(MAY_I, words) && has_phrase("?", words) && !has_phrase(COURTESY, words);
    asks_if_allowed || words::longest_phrase("which, do i, do we, will i", words).is_some()
}

/// Returns the part of a word that is in no list: a number, an ordinal, a letter or a game's own
/// word.
fn unlisted_part(word: &str) -> Option<Part> {
    let error = match number::parse(word) {
        Ok(number) => return Some(Number(number)),
        Err(error) => error,
    };
    if let Some(index) = numerals::ordinal(word) {
        Some(Selector(Nth(index)))
    } else if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        Some(BadNumber(error))
    } else {
        letter_or_own_word(word)
    }
}

/// Reads a heap's letter, or what some game in the catalogue calls its move, its pieces or its
/// heaps.
fn letter_or_own_word(word: &str) -> Option<Part> {
    // The only capital that `words::split` keeps is the one in `from A`.
    if let &[letter @ (b'a'..=b'z' | b'A')] = word.as_bytes() {
        return Some(Letter((letter.to_ascii_lowercase() - b'a').into()));
    }
    for game_words in VARIANTS.iter().map(|variant| &variant.words) {
        if word == game_words.verb {
            return Some(Action(Only(Verb::Take)));
        }
        if word == game_words.thing || word == game_words.things {
            return Some(Thing);
        }
        if word == game_words.heap {
            return Some(Heap);
        }
    }
    None
}
