//! A game as it is told: its rules, its rounds and its end.

use super::layout::WIDTH;
use super::phrase::{
    self, example, first_move, joined, letter, of_things, takes_within, who, who_at_start,
};
use crate::game::{
    Convention, Look, Move, Numbers, Outcome, Player, Position, Reason, Round, Rules, Side, Takes,
    number,
};
use crate::message::Ending;

pub fn titled_rules(position: &Position) -> String {
    format!("{}: {}", position.variant().title, rules(position))
}

pub fn rules(position: &Position) -> String {
    let words = &position.variant().words;
    let fate = if position.rules().convention() == Convention::Normal { "wins" } else { "loses" };
    match position.rules() {
        Rules::TakeAway { takes, .. } => take_away_rules(position, takes, fate),
        Rules::Fibonacci { times } => {
            let now = match position.max().filter(|_| !position.is_opening()) {
                Some(max) => format!("up to {max} now"),
                None => "any number but not all at first".into(),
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

fn take_away_rules(position: &Position, takes: &Takes, fate: &str) -> String {
    let words = &position.variant().words;
    let (verb, is_counting) = (words.verb, position.variant().look == Look::Counting);
    let amount = match takes {
        Takes::Any => format!("any number of {}", words.things),
        _ => of_things(takes_within(takes, u64::MAX), position),
    };
    let turn = match () {
        () if is_counting => format!("count up from 1, and {verb} {amount} a turn"),
        () if position.is_lettered() => format!("{verb} {amount} from one {} a turn", words.heap),
        () => format!("{verb} {amount} a turn"),
    };
    let end = match () {
        () if takes.smallest() > 1 => "makes the last possible move".into(),
        () if is_counting => format!("{verb}s {}", position.goal()),
        () => format!("{verb}s the last {}", words.thing),
    };
    format!("{turn}. Whoever {end} {fate}.")
}

/// The page shows it on the board, as a game that differs in one word is easily played wrongly.
pub fn misere_warning(position: &Position) -> Option<String> {
    let is_misere = position.rules().convention() == Convention::Misere;
    let last = match position.rules() {
        Rules::TakeAway { takes, .. } if takes.smallest() == 1 => position.variant().words.thing,
        Rules::TakeAway { .. } | Rules::Primes { .. } => "move",
        Rules::Fibonacci { .. } | Rules::Xor => return None,
    };
    is_misere.then(|| format!("Misère: the last {last} LOSES"))
}

pub fn how_to_move(position: &Position) -> String {
    let (example, Move { heap, amount }) = (example(position), first_move(position));
    let short = if position.is_lettered() {
        format!("{amount} {}", letter(heap))
    } else {
        amount.to_string()
    };
    let counting = if position.called().is_some() { " It says how many you call." } else { "" };
    format!("Type a move like {example}, or just {short}.{counting}")
}

pub fn round(round: &Round, reader: Option<Side>) -> String {
    let Round { number, player, before, play, after } = round;
    // This is the line written most often, so it is built without `format!`.
    let mut line = String::with_capacity(WIDTH);
    line.push_str("Round ");
    number::push(*number as u64, &mut line);
    line.push_str(": ");
    Numbers::spaces(before.heaps()).push_to(&mut line);
    line.extend([" at start ", &player.name(), " "]);
    phrase::push_move(before, *play, ["takes", "divides", "erases"], &mut line);
    line.push_str(", so ");
    Numbers::spaces(after.heaps()).push_to(&mut line);
    line.push_str(" remain");
    if before.variant().look != Look::Counting {
        return line;
    }
    let (first, last) = (before.goal() - before.heaps()[0] + 1, after.goal() - after.heaps()[0]);
    let numbers =
        if play.amount <= 5 { joined(first..=last, ", ") } else { format!("{first} to {last}") };
    format!("{line}\n{} called {numbers}.", who_at_start(player, Side::in_round(*number), reader))
}

pub fn ending(ending: &Ending) -> String {
    let Ending { players, side, outcome, .. } = ending;
    let cause = cause(ending);
    // A game that is nobody's loss, or is given up by leaving the computer, ends with a goodbye.
    let is_cut_short = !matches!(outcome.reason, Reason::Played | Reason::Resigned);
    let Some(winner) = outcome.winner else { return cause };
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

/// Why the game has ended. It is empty if the board shows that.
pub fn cause(Ending { players, side, outcome, position }: &Ending) -> String {
    if *outcome == (Outcome { winner: None, reason: Reason::Time }) {
        return "The teacher has ended the arena, so this game does not count.".into();
    }
    let is_unscored = *outcome == (Outcome { winner: None, reason: Reason::Left });
    if is_unscored && side.is_some() && !players.0.contains(&Player::Computer) {
        return "This game does not count, as a player left without making a move.".into();
    }
    let Some(winner) = outcome.winner else { return String::new() };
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
