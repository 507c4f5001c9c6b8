//! Reads what a program prints, in whatever words. What is not plain is left unread.

mod claim;
mod false_piles;
mod learn;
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
