//! Reads what a program prints, in whatever words. What is not plain is left unread.
//!
//! Every student words a game differently, so the reader first learns a [`Wording`] from the first
//! turns of a few games. That wording then turns the text of any later turn into a [`Reading`],
//! which lists [`Fact`]s such as "the pile is 5" or "the computer takes 2". The reader knows
//! nothing of the true pile. Comparing the facts with the rules is the judge's job.
//!
//! These words have one meaning throughout:
//!
//! - A *turn* is all that the program prints between one number that we type and the next.
//! - A *token* is a word, a number or a mark of punctuation (`tokens.rs`).
//! - The *shape* of a line is its words without what changes from turn to turn. "5 sticks are left"
//!   and "1 stick is left" have the same shape.
//! - A line is *usual* if its shape came in the first games, and otherwise *new*. A refusal and a
//!   result are new. A new line is *unread* if it may say more than the facts that were found in
//!   it.
//! - A *mention* is a number in a line, and its *context* is the shape of the few words around it
//!   (`sentence.rs`).
//! - The *role* of a context says what its number means. It is learnt from how the number changes,
//!   which works in any language (`learn.rs`). English words decide only where no role was learnt.

mod claim;
mod false_piles;
mod learn;
mod names;
mod question;
mod reading;
mod sentence;
mod tokens;
mod wording;

pub use question::{
    asks_for_count, asks_for_move, asks_for_number, likely_answers, numbers_in_question,
    offers_game, prompt_shape, routine_answer,
};
pub use reading::{Claim, Fact, Line, Player, Reading};
pub use tokens::without_colours;
pub use wording::{Wording, lines_within};
