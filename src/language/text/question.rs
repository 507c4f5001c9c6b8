//! The line that ends a reply.

use super::layout::fitting;
use super::phrase::{example, first_move, joined, letter, one_of, takes_within, up_to};
use crate::course::Traps;
use crate::game::{Look, Move, Numbers, Position, Rules, Takes};
use crate::language::spans::{Spans, in_terminal, spans};
use crate::message::{Question, Wait};

pub fn ask(question: &Question) -> Spans {
    let yes_or_no = |question| spans![question, in_terminal(" (y/n)"), "?"];
    let waiting = |what: &str| spans!["Waiting for ", what, in_terminal("...")];
    let until_leave = |what: &str| spans![what, in_terminal(" (type leave to stop)...")];
    match question {
        Question::Move(position) => ask_move(position).into(),
        Question::MoveOf(player, position) => {
            let (name, asked) = (player.name(), ask_move(position));
            fitting(format!("{name} to move. {asked}"), || format!("{name} to move. Which move?"))
                .into()
        }
        Question::Puzzle(position) => {
            let or_trap = "or is it a trap (type trap)?";
            let asked = format!("Which move wins (like {}), {or_trap}", example(position));
            fitting(asked, || format!("Which move wins, {or_trap}")).into()
        }
        Question::AnotherPuzzle => yes_or_no("Go on with another"),
        Question::Traps(traps) => {
            format!("Which are traps (type none, or a list like {})?", sample_list(traps)).into()
        }
        Question::Write => {
            "What do you think the rule is (in any language, on one line, or skip)?".into()
        }
        Question::Sticks => "How many sticks to start with?".into(),
        Question::Again => yes_or_no("Play again"),
        Question::Next => {
            spans!["What next", in_terminal(" (play GAME, lesson, host, join, help or quit)"), "?"]
        }
        Question::CanYouWin => yes_or_no("It is your move. Can you force a win"),
        Question::GoFirst => yes_or_no("Do you want to go first"),
        Question::GoOn => yes_or_no("Go on with the lesson"),
        Question::Wait(Wait::Move(player)) => waiting(&format!("{} to move", player.name())),
        Question::Wait(Wait::Student(name)) => until_leave(&format!("Watching {name}")),
        Question::Wait(Wait::ArenaStart) => waiting("the arena to start"),
        Question::Wait(Wait::ArenaGame) => waiting("your next game"),
        Question::Wait(Wait::ArenaPaused) => {
            spans!["Paused", in_terminal(" until you type arena...")]
        }
        Question::Wait(Wait::Opponent) => waiting("an opponent"),
        Question::Wait(Wait::Rematch) => waiting("your opponent to answer"),
        Question::Wait(Wait::Game) => until_leave("Waiting for a game to start"),
    }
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
            let divisors = one_of(position.moves().map(|play| play.amount));
            return fitting(format!("What do you divide by ({divisors})?"), || {
                "What do you divide by?".into()
            });
        }
        Rules::Xor => return "Which number do you erase?".into(),
    };
    let which = match position.is_lettered() {
        true => {
            let Move { heap, amount } = first_move(position);
            format!(", and from which {} (like {amount} from {})", words.heap, letter(heap))
        }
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

/// It has the form of an answer, and says nothing about which is right.
fn sample_list(traps: &Traps) -> String {
    let (all, gap) = (traps.positions(), if traps.varied().len() > 1 { ", " } else { " " });
    joined(all.iter().take(2).map(|position| Numbers::spaces(position.heaps())), gap)
}

/// What kind of line the question wants.
pub fn wants(question: &Question) -> String {
    match question {
        Question::Sticks => "a number like 7".into(),
        Question::Move(position) if position.variant().look == Look::Counting => {
            "how many you call".into()
        }
        Question::Move(position) => format!("a move like {}", example(position)),
        Question::MoveOf(_, position) => wants(&Question::Move((**position).clone())),
        Question::Puzzle(position) => format!("a move like {}, or trap", example(position)),
        Question::Traps(traps) => format!("a list like {}", sample_list(traps)),
        Question::Write => "your rule, or skip".into(),
        Question::Again
        | Question::AnotherPuzzle
        | Question::CanYouWin
        | Question::GoFirst
        | Question::GoOn => "y or n".into(),
        Question::Next => "a command like play nim".into(),
        Question::Wait(_) => "leave to stop waiting".into(),
    }
}

/// The cause, and then what to type if there is room.
pub fn with_advice(cause: &str, question: &Question) -> String {
    let advice = format!("{cause} Type {}", wants(question));
    fitting(format!("{advice}, or help."), || fitting(format!("{advice}."), || cause.into()))
}
