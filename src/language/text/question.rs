//! The line that ends a reply.

use super::layout::{fit_or_else, fits};
use super::phrase::{example, first_move, joined, letter, one_of, takes_within, up_to};
use crate::course::Traps;
use crate::game::{Look, Move, Numbers, Position, Rules, Takes};
use crate::language::spans::{Spans, in_terminal, spans};
use crate::message::{Question, Wait};

/// Returns the words of a question. In a terminal they are one line, which ends in `?` or `...`.
pub fn ask(question: &Question) -> Spans {
    match question {
        Question::Move(position) => ask_move(position).into(),
        Question::MoveOf(player, position) => {
            let name = player.name();
            let asked = ask_move(position);
            fit_or_else(format!("{name} to move. {asked}"), || {
                format!("{name} to move. Which move?")
            })
            .into()
        }
        Question::Puzzle(position) => {
            let or_trap = "or is it a trap (type trap)?";
            let asked = format!("Which move wins (like {}), {or_trap}", example(position));
            fit_or_else(asked, || format!("Which move wins, {or_trap}")).into()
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
        Question::Wait(Wait::Move(player)) => waiting_for(&format!("{} to move", player.name())),
        Question::Wait(Wait::Student(name)) => until_leave(&format!("Watching {name}")),
        Question::Wait(Wait::ArenaStart) => waiting_for("the arena to start"),
        Question::Wait(Wait::ArenaGame) => waiting_for("your next game"),
        Question::Wait(Wait::ArenaPaused) => {
            spans!["Paused", in_terminal(" until you type arena...")]
        }
        Question::Wait(Wait::Opponent) => waiting_for("an opponent"),
        Question::Wait(Wait::Rematch) => waiting_for("your opponent to answer"),
        Question::Wait(Wait::Game) => until_leave("Waiting for a game to start"),
    }
}

/// Words a question that takes a yes or a no.
fn yes_or_no(question: &str) -> Spans {
    spans![question, in_terminal(" (y/n)"), "?"]
}

/// Words a wait. A terminal's line ends in `...`, which ends the reply.
fn waiting_for(what: &str) -> Spans {
    spans!["Waiting for ", what, in_terminal("...")]
}

/// Words a wait, and tells a terminal how to end it.
fn until_leave(what: &str) -> Spans {
    spans![what, in_terminal(" (type leave to stop)...")]
}

/// Asks for a move, with the choices if there are few enough to fit the line.
fn ask_move(position: &Position) -> String {
    match position.rules() {
        // The only limit is the size of whichever heap is chosen, so no amounts are listed.
        Rules::TakeAway { takes: Takes::Any, .. } if position.is_lettered() => {
            ask_how_many(position, None)
        }
        Rules::TakeAway { takes, .. } => {
            let largest = position.heaps().iter().copied().max().unwrap_or(0);
            ask_how_many(position, Some(takes_within(takes, largest)))
        }
        Rules::Fibonacci { .. } => ask_how_many(position, position.fibonacci_limit().map(up_to)),
        Rules::Primes { .. } => {
            let divisors = one_of(position.moves().map(|play| play.amount));
            fit_or_else(format!("What do you divide by ({divisors})?"), || {
                "What do you divide by?".into()
            })
        }
        Rules::Xor => "Which number do you erase?".into(),
    }
}

/// Asks how many to take, and from which heap if there are several. `choices` are the legal
/// amounts, which are left out if they do not fit.
fn ask_how_many(position: &Position, choices: Option<String>) -> String {
    let words = &position.variant().words;
    let verb = words.verb;
    let what = if position.variant().look == Look::Counting { " numbers" } else { "" };
    let which = if position.is_lettered() {
        let Move { heap, amount } = first_move(position);
        format!(", and from which {} (like {amount} from {})", words.heap, letter(heap))
    } else {
        String::new()
    };

    if let Some(choices) = choices {
        // This follows most moves, so it is built without `format!`.
        let line = ["How many", what, " do you ", verb, " (", &choices, ")", &which, "?"].concat();
        if fits(&line) {
            return line;
        }
    }
    format!("How many{what} do you {verb}{which}?")
}

/// Writes the first two positions as a list. That shows the form of an answer, and says nothing
/// about which is right.
fn sample_list(traps: &Traps) -> String {
    let separator = if traps.varied().len() > 1 { ", " } else { " " };
    let positions = traps.positions();
    joined(positions.iter().take(2).map(|position| Numbers::spaces(position.heaps())), separator)
}

/// Says what kind of line answers the question, in words that follow "Type".
fn expected_answer(question: &Question) -> String {
    match question {
        Question::Sticks => "a number like 7".into(),
        Question::Move(position) if position.variant().look == Look::Counting => {
            "how many you call".into()
        }
        Question::Move(position) => format!("a move like {}", example(position)),
        Question::MoveOf(_, position) => expected_answer(&Question::Move((**position).clone())),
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

/// Returns the cause of a refusal, and then as much advice on what to type as fits the line.
pub fn with_advice(cause: &str, question: &Question) -> String {
    let advice = format!("{cause} Type {}", expected_answer(question));
    fit_or_else(format!("{advice}, or help."), || {
        fit_or_else(format!("{advice}."), || cause.into())
    })
}
