//! The line that ends a reply.

use super::layout::fitting;
use super::phrase::{either, example, takes_within, up_to};
use crate::game::{Look, Position, Rules, Takes};
use crate::message::{Question, Wait};

pub fn ask(question: &Question) -> String {
    let fixed = match question {
        Question::Move(position) => return ask_move(position),
        Question::Sticks => "How many sticks to start with?",
        Question::Again => "Play again (y/n)?",
        Question::Next => "What next (play GAME, lesson, host, join, help or quit)?",
        Question::CanYouWin => "It is your move. Can you force a win (y/n)?",
        Question::GoFirst => "Do you want to go first (y/n)?",
        Question::GoOn => "Go on with the lesson (y/n)?",
        Question::Wait(Wait::Move(player)) => {
            return format!("Waiting for {} to move...", player.name());
        }
        Question::Wait(Wait::Student(name)) => {
            return format!("Watching {} (type leave to stop)...", name.as_str());
        }
        Question::Wait(Wait::ArenaStart) => "Waiting for the arena to start...",
        Question::Wait(Wait::ArenaGame) => "Waiting for your next game...",
        Question::Wait(Wait::ArenaPaused) => "Paused until you type arena...",
        Question::Wait(Wait::Opponent) => "Waiting for an opponent...",
        Question::Wait(Wait::Rematch) => "Waiting for your opponent to answer...",
        Question::Wait(Wait::Game) => "Waiting for a game to start (type leave to stop)...",
    };
    fixed.into()
}

fn ask_move(position: &Position) -> String {
    let words = &position.variant().words;
    let (verb, largest) = (words.verb, position.heaps().iter().copied().max().unwrap_or(0));
    let what = if position.variant().look == Look::Counting { " numbers" } else { "" };
    let choices = match position.rules() {
        Rules::TakeAway { takes: Takes::Any, .. } if position.is_lettered() => None,
        Rules::TakeAway { takes, .. } => Some(takes_within(takes, largest)),
        Rules::Fibonacci { .. } => position.max().map(up_to),
        Rules::Primes { .. } => {
            let divisors = either(position.moves().map(|play| play.amount));
            return fitting(format!("What do you divide by ({divisors})?"), || {
                "What do you divide by?".into()
            });
        }
        Rules::Xor => return "Which number do you erase?".into(),
    };
    let which = match position.is_lettered() {
        true => format!(
            ", and from which {} (like {})",
            words.heap,
            example(position).replace("take ", "")
        ),
        false => String::new(),
    };
    let open = || format!("How many{what} do you {verb}{which}?");
    choices.map_or_else(open, |choices| {
        fitting(
            ["How many", what, " do you ", verb, " (", &choices, ")", &which, "?"].concat(),
            open,
        )
    })
}

/// What kind of line the question wants.
pub fn wants(question: &Question) -> String {
    match question {
        Question::Sticks => "a number like 7".into(),
        Question::Move(position) if position.variant().look == Look::Counting => {
            "how many you call".into()
        }
        Question::Move(position) => format!("a move like {}", example(position)),
        Question::Again | Question::CanYouWin | Question::GoFirst | Question::GoOn => {
            "y or n".into()
        }
        Question::Next => "a command like play nim".into(),
        Question::Wait(_) => "leave to stop waiting".into(),
    }
}

/// The cause, and then what to type if there is room.
pub fn with_advice(cause: &str, question: &Question) -> String {
    let advice = format!("{cause} Type {}", wants(question));
    fitting(format!("{advice}, or help."), || fitting(format!("{advice}."), || cause.into()))
}
