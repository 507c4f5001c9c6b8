//! A game as it is told: its rules, its rounds and its end.

use super::layout::WIDTH;
use super::phrase::{
    self, VerbForm, example, first_move, joined, letter, of_things, takes_within, who, who_at_start,
};
use crate::game::{
    Convention, Look, Move, Numbers, Player, Position, Reason, Round, Rules, Side, Takes, number,
};
use crate::message::Ending;

/// The most numbers of one call in a counting game that are written out. More become a range.
const MAX_CALLS_LISTED: u64 = 5;

/// Returns the game's title, and then its rules.
pub fn titled_rules(position: &Position) -> String {
    format!("{}: {}", position.variant().title, rules(position))
}

/// Returns the rules of the position's game. They start in lower case, to follow a title.
pub fn rules(position: &Position) -> String {
    let words = &position.variant().words;
    let fate = if position.rules().convention() == Convention::Normal { "wins" } else { "loses" };
    match position.rules() {
        Rules::TakeAway { takes, .. } => take_away_rules(position, takes, fate),
        Rules::Fibonacci { times } => {
            let now = match position.fibonacci_limit() {
                Some(max) if !position.is_opening() => format!("up to {max} now"),
                _ => "any number but not all at first".into(),
            };
            let times = match times {
                1 => String::new(),
                2 => "twice ".into(),
                _ => format!("{times} times "),
            };
            format!(
                "take {now}, and then at most {times}the previous take. Whoever takes the last \
                 {} wins.",
                words.thing
            )
        }
        Rules::Primes { .. } => {
            format!(
                "divide the number by one of its prime factors, or by the square of one. \
                 Whoever reaches 1 {fate}."
            )
        }
        Rules::Xor => {
            "erase one number a turn. Whoever leaves numbers whose XOR is 0 loses, and an empty \
             board counts as 0. XOR adds in binary without carrying, so 5 XOR 3 is 6, and 5 XOR \
             5 is 0."
                .into()
        }
    }
}

/// Returns the rules of a game of taking from heaps. `fate` is "wins" or "loses", for whoever moves
/// last.
fn take_away_rules(position: &Position, takes: &Takes, fate: &str) -> String {
    let words = &position.variant().words;
    let verb = words.verb;
    let is_counting = position.variant().look == Look::Counting;

    let amount = match takes {
        Takes::Any => format!("any number of {}", words.things),
        _ => of_things(takes_within(takes, u64::MAX), position),
    };
    let turn = if is_counting {
        format!("count up from 1, and {verb} {amount} a turn")
    } else if position.is_lettered() {
        format!("{verb} {amount} from one {} a turn", words.heap)
    } else {
        format!("{verb} {amount} a turn")
    };
    // Where a move cannot take just 1, the game may end with pieces left over.
    let end = if takes.smallest() > 1 {
        "makes the last possible move".into()
    } else if is_counting {
        format!("{verb}s {}", position.goal())
    } else {
        format!("{verb}s the last {}", words.thing)
    };
    format!("{turn}. Whoever {end} {fate}.")
}

/// Returns a warning that the last move loses, or `None` if the game needs none. The page shows it
/// on the board, as a game that differs in one word is easily played wrongly.
pub fn misere_warning(position: &Position) -> Option<String> {
    let is_misere = position.rules().convention() == Convention::Misere;
    let last = match position.rules() {
        Rules::TakeAway { takes, .. } if takes.smallest() == 1 => position.variant().words.thing,
        Rules::TakeAway { .. } | Rules::Primes { .. } => "move",
        Rules::Fibonacci { .. } | Rules::Xor => return None,
    };
    is_misere.then(|| format!("Misère: the last {last} LOSES"))
}

/// Says how to type a move, with a legal move as the example.
pub fn how_to_move(position: &Position) -> String {
    let example = example(position);
    let Move { heap, amount } = first_move(position);
    let short = if position.is_lettered() {
        format!("{amount} {}", letter(heap))
    } else {
        amount.to_string()
    };
    let counting = if position.called().is_some() { " It says how many you call." } else { "" };
    format!("Type a move like {example}, or just {short}.{counting}")
}

/// Returns the line that reports a move. In a counting game, a second line gives the numbers that
/// were called. `reader` is the side that the second line calls "you".
pub fn round(round: &Round, reader: Option<Side>) -> String {
    let Round { number, player, before, play, after } = round;
    // This is the line written most often, so it is built without `format!`.
    let mut line = String::with_capacity(WIDTH);
    line.push_str("Round ");
    number::push(*number as u64, &mut line);
    line.push_str(": ");
    Numbers::spaces(before.heaps()).push_to(&mut line);
    line.extend([" at start ", &player.name(), " "]);
    phrase::push_move(before, *play, VerbForm::Present, &mut line);
    line.push_str(", so ");
    Numbers::spaces(after.heaps()).push_to(&mut line);
    line.push_str(" remain");
    if before.variant().look != Look::Counting {
        return line;
    }

    let first = before.goal() - before.heaps()[0] + 1;
    let last = after.goal() - after.heaps()[0];
    let numbers = if play.amount <= MAX_CALLS_LISTED {
        joined(first..=last, ", ")
    } else {
        format!("{first} to {last}")
    };
    format!("{line}\n{} called {numbers}.", who_at_start(player, Side::in_round(*number), reader))
}

/// Says why a game has ended, and who has won. The text is empty if there is nothing to say.
pub fn ending(ending: &Ending) -> String {
    let Ending { players, side, outcome, .. } = ending;
    let cause = ending_cause(ending);
    let Some(winner) = outcome.winner else { return cause };
    // A player who leaves in the middle of a game against the computer is told no result.
    let is_cut_short = !matches!(outcome.reason, Reason::Played | Reason::Resigned);
    if is_cut_short && players.0.contains(&Player::Computer) {
        return String::new();
    }

    let champion = who_at_start(&players[winner], winner, *side);
    let result = match side {
        Some(side) if *side == winner => {
            format!("You win / {} loses!", who(&players[!winner], !winner, None))
        }
        Some(_) => format!("{champion} wins / you lose!"),
        None => format!("{champion} wins!"),
    };
    if cause.is_empty() { result } else { format!("{cause}\n{result}") }
}

/// Says why a game has ended. The text is empty if that needs no words, as when the board shows it.
pub fn ending_cause(Ending { players, side, outcome, position }: &Ending) -> String {
    let Some(winner) = outcome.winner else {
        let is_against_classmate = side.is_some() && !players.0.contains(&Player::Computer);
        let text = match outcome.reason {
            // A player's clock always gives a winner. With none, it is the arena's time that is up.
            Reason::Time => "The teacher has ended the arena, so this game does not count.",
            Reason::Left if is_against_classmate => {
                "This game does not count, as a player left without making a move."
            }
            _ => "",
        };
        return text.into();
    };

    let loser = who_at_start(&players[!winner], !winner, *side);
    match (outcome.reason, position.rules()) {
        (Reason::Played, Rules::Xor) => "The XOR is 0.".into(),
        (Reason::Played, Rules::TakeAway { .. })
            if position.heaps().iter().any(|&heap| heap > 0) =>
        {
            "No move is possible with what is left.".into()
        }
        (Reason::Played, _) => String::new(),
        (Reason::Resigned, _) => format!("{loser} resigned."),
        (Reason::Time, _) => format!("{loser} ran out of time."),
        (Reason::Left | Reason::Shutdown, _) => format!("{loser} left the game."),
    }
}
