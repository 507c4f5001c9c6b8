//! Reads what a program prints, in whatever words. What is not plain is left unread.

mod question;
mod reading;
mod sentence;
mod tokens;
mod wording;

pub use question::{Answer, answer, asks_for_move, asks_for_number, is_refusal, offers_game};
pub use reading::{Fact, Line, Player, Reading};
pub use tokens::without_colours;
pub use wording::Wording;
