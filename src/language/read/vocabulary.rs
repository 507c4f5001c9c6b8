//! The words that a move is made of, sorted by the part that they play.

use super::numerals;
use super::words::{self, WordList, holds};
use crate::game::{VARIANTS, Verb, number};

/// Words that change nothing, before or after a move, an answer or a command.
pub const COURTESY: &str = "please, pls, plz, plse, kindly, thanks, thank you, thankyou, thx, ty, \
                            thanks a lot, thank you very much, cheers, sir, um, uh, er, hm, hmm, \
                            hmmm, oh, well";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Number(u64),
    Letter(usize),
    Place(Place),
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
    Filler,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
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

/// The two letters that are also words.
pub const A: Part = Part::Letter(0);
pub const I: Part = Part::Letter(8);

const MAY_I: &str = "can i, could i, may i, can we, could we, is";

const PARTS: WordList<Part> = &[
    (
        Part::Action(Action::Only(Verb::Divide)),
        "divide, divided, divided by, dividing, div, split, /",
    ),
    (Part::Action(Action::Only(Verb::Erase)), "erase, erases, erased, erasing"),
    (Part::Action(Action::Only(Verb::Take)), "takes, took, taking, eats, ate, eating, subtract"),
    (
        Part::Action(Action::Remove),
        "remove, removes, removed, removing, rm, delete, del, drop, grab, draw, pull, discard, \
         steal, collect, snatch, munch, burn, reduce, lower, cut, cross, strike, scratch, rub, \
         wipe, eliminate, get rid of, away, out, take off, cross off, pick up, pick off",
    ),
    (
        Part::Action(Action::Choose),
        "pick, picks, picking, choose, chose, select, use, try, do, go, go with, go for, move, \
         have, get, bring, change, give me, gimme, how about, i play, ill play, will play",
    ),
    (Part::Action(Action::Say), "say, says, count, counting, shout"),
    (Part::Action(Action::Start), "start, starting, begin, play, game, new game, a game"),
    (
        Part::Thing,
        "piece, pieces, item, items, object, objects, counter, counters, token, \
         tokens, coin, coins, rock, rocks, pebble, pebbles, matchstick, matchsticks, pcs, factor, prime, \
         개, 개요, 개를, 个, 個, 根, 本, つ, шт",
    ),
    (Part::Heap, "pile, line, group, column, bunch, board, a heap, a pile, a row, a stack"),
    (Part::The, "the"),
    (Part::From, "from, frm, form"),
    (Part::Of, "of, in, on, at, off, off of, out of"),
    (Part::With, "with, that has, which has, having, containing, of size, size"),
    (Part::By, "by"),
    (Part::Or, "or"),
    (Part::Dash, "-"),
    (Part::All, "all, everything, whole, entire, the rest, the lot, remaining, empty it, both"),
    (Part::Empty, "empty, clear"),
    (Part::Except, "but, except, except for"),
    (Part::Leave, "leave, leaves, leaving, make, set, reach, leave you, leave the computer"),
    (Part::To, "to, down to, becomes"),
    (Part::UpTo, "up to, upto, until, till, through, stop at"),
    (Part::TakeOrLeave, "make it, make that, keep, ="),
    (Part::Number(0), "none, nothing"),
    (Part::Place(Place::Nth(0)), "top"),
    (Part::Place(Place::Middle), "middle, center, centre"),
    (Part::Place(Place::Last), "last, bottom, final"),
    (Part::Place(Place::Biggest), "big, large, biggest, largest, bigger, larger, longest, highest"),
    (Part::Place(Place::Smallest), "small, smallest, smaller, shortest, lowest"),
    (Part::Filler, MAY_I),
    (Part::Filler, COURTESY),
    (
        Part::Filler,
        "ill, id, im, i am, i will, i would, i shall, i think, i guess, i want, i want to, \
         i wanna, i like, want, want to, wanna, like, like to, going to, gonna, will, we, lets, \
         let us, let me, for me, my move, my turn, my answer, ok, okay, alright, all right, \
         yes, yeah, sure, fine, so, then, now, this time, this turn, just, only, exactly, and, \
         more, again, it, them, those, these, behind, another, next, type, ?",
    ),
];

/// None if a word belongs to no move.
pub fn parts(words: &[String]) -> Option<Vec<Part>> {
    let mut parts = words::look_up(words, &[PARTS], unlisted)?;
    // `I` before a verb is the player, unless it follows `from` or `heap`.
    for at in 0..parts.len() {
        let is_heap = matches!(parts[..at], [.., Part::From | Part::Heap | Part::Of]);
        let mut next = parts[at + 1..].iter().filter(|&&part| part != Part::Filler);
        let has_verb = matches!(next.next(), Some(Part::Action(_) | Part::Leave | Part::Empty));
        if parts[at] == I && has_verb && !is_heap {
            parts[at] = Part::Filler;
        }
    }
    parts.retain(|&part| part != Part::Filler);
    Some(parts)
}

/// `Can I take 3?` may only be asking about the rules, but not with a `please`.
pub fn is_question(words: &[String]) -> bool {
    let asks_leave = holds(MAY_I, words) && holds("?", words) && !holds(COURTESY, words);
    asks_leave || words::longest("is, do i, do we, will i", words).is_some()
}

fn unlisted(word: &str) -> Option<Part> {
    letter_or_own_word(word)
        .or_else(|| number::parse(word).ok().map(Part::Number))
        .or_else(|| numerals::ordinal(word).map(|index| Part::Place(Place::Nth(index))))
}

/// A heap's letter, or what some game calls its move, its pieces or its heaps.
pub fn letter_or_own_word(word: &str) -> Option<Part> {
    if let &[letter @ (b'a'..=b'z' | b'A')] = word.as_bytes() {
        return Some(Part::Letter((letter.to_ascii_lowercase() - b'a').into()));
    }
    VARIANTS.iter().map(|variant| &variant.words).find_map(|own| match word {
        _ if word == own.verb => Some(Part::Action(Action::Only(Verb::Take))),
        _ if word == own.thing || word == own.things => Some(Part::Thing),
        _ => (word == own.heap).then_some(Part::Heap),
    })
}
