//! The words that a move is made of, sorted by the part that they play.

use self::Action::*;
use self::Part::*;
use self::Selector::*;
use super::numerals;
use super::words::{self, WordList, holds};
use crate::game::number::{self, NumberError};
use crate::game::{Look, VARIANTS, Variant, Verb};

/// Words that change nothing, before or after a move, an answer or a command.
pub const COURTESY: &str = "please, pls, plz, plse, kindly, thanks, thank you, thankyou, thx, ty, \
                            thanks a lot, thank you very much, cheers, sir, um, uh, er, hm, hmm, \
                            hmmm, oh, well";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Number(u64),
    BadNumber(NumberError),
    Letter(usize),
    Selector(Selector),
    Action(Action),
    Thing,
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
    /// The number after it may be what is taken or what is left.
    TakeOrLeave,

    // What the rest mean depends on the words around them, which `parts` looks at.
    Filler,
    /// `a`, which may also be a heap's letter or the number 1.
    Article,
    /// `number`: a thing, though `a number` is any amount and not one.
    Value,
    Subject,
    Am,
    It,
    /// Asks for an amount in `I'll have 2`, and only states it in `I have 2`.
    Have,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selector {
    /// The first is 0.
    Nth(usize),
    Middle,
    Last,
    Biggest,
    Smallest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The verb of one kind of game.
    Only(Verb),
    /// Takes or erases.
    Remove,
    /// Fits any game.
    Choose,
    /// In a counting game, the number after it may be the last one called.
    Say,
    /// Fits only the question of how many to start with.
    Start,
}

const MAY_I: &str = "can i, could i, may i, can we, could we";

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

/// In any other game, `I count 3` only says what is on the board.
const COUNTING: WordList<Part> = &[(Action(Say), "count, counting")];

/// None if a word belongs to no move of this game, or if the words only state something.
pub fn parts(words: &[String], game: &Variant) -> Option<Vec<Part>> {
    let counting = if game.look == Look::Counting { COUNTING } else { &[] };
    let listed = words::look_up(words, &[PARTS, counting], unlisted)?;
    // `a stick` and `take a coin` are one piece, and `how about a match` is not.
    let takes = |part: &Part| matches!(part, Action(Only(_) | Remove) | From | Leave | Except);
    let means_piece = holds(game.words.thing, words) || listed.iter().any(takes);
    let parts = (0..listed.len()).map(|at| letter_or_word(&listed, at, means_piece));
    let parts: Vec<Part> = parts.filter(|&part| part != Filler).collect();
    let mut settled = Vec::new();
    for at in 0..parts.len() {
        match parts[at..] {
            // `it takes 2`, `I am 2`, `I have 2`
            [It, ..] if at == 0 => return None,
            [Am, next, ..] if !is_verb(next) => return None,
            [Subject, Have, ..] => return None,
            [Subject | Am | It, ..] => {}
            [Have, ..] => settled.push(Action(Choose)),
            [Value, ..] => settled.push(Thing),
            _ => settled.push(parts[at]),
        }
    }
    Some(settled)
}

/// Tells the words `a` and `I` from the heaps A and I. The grammar refuses an article that is left.
fn letter_or_word(parts: &[Part], at: usize, means_piece: bool) -> Part {
    const I: Part = Letter(8);
    match parts.split_at(at) {
        // `take 2 a heap`, `a sticks 2`
        ([Number(_)] | [.., Action(_), Number(_)] | [.., Number(_), Thing], [Article, ..])
        | (_, [Article, Thing | Value, Number(_), ..]) => Letter(0),
        (_, [Article, Heap, ..] | [Article, All, Heap, ..]) => Filler,
        ([.., From | Of | Heap | The | All], [Article, ..]) => Letter(0),
        (_, [Article, Thing, ..]) if means_piece => Number(1),
        (_, [Article, Thing | Value | Selector(_), ..]) => Article,
        (_, [Article, ..]) => Letter(0),
        ([.., From | Heap | Of], [I, ..]) => I,
        (_, &[I, next, ..]) if is_verb(next) || matches!(next, Filler | Have) => Subject,
        _ => parts[at],
    }
}

fn is_verb(part: Part) -> bool {
    matches!(part, Action(_) | Leave | TakeOrLeave | Empty)
}

/// `Can I take 3?` may only be asking about the rules, but not with a `please`.
pub fn is_question(words: &[String]) -> bool {
    let asks_leave = holds(MAY_I, words) && holds("?", words) && !holds(COURTESY, words);
    asks_leave || words::longest("which, do i, do we, will i", words).is_some()
}

fn unlisted(word: &str) -> Option<Part> {
    match number::parse(word) {
        Ok(number) => Some(Number(number)),
        _ if let Some(index) = numerals::ordinal(word) => Some(Selector(Nth(index))),
        Err(error) if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            Some(BadNumber(error))
        }
        Err(_) => letter_or_own_word(word),
    }
}

/// A heap's letter, or what some game calls its move, its pieces or its heaps.
pub fn letter_or_own_word(word: &str) -> Option<Part> {
    if let &[letter @ (b'a'..=b'z' | b'A')] = word.as_bytes() {
        return Some(Letter((letter.to_ascii_lowercase() - b'a').into()));
    }
    VARIANTS.iter().map(|variant| &variant.words).find_map(|own| match word {
        _ if word == own.verb => Some(Action(Only(Verb::Take))),
        _ if word == own.thing || word == own.things => Some(Thing),
        _ => (word == own.heap).then_some(Heap),
    })
}
