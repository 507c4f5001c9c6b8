//! Hints and reviews.

use super::layout::{HEIGHT, fitting, wrap};
use super::phrase::{Client, heaps, who, who_at_start};
use super::why::{advised, idea};
use crate::game::{Mistake, Position, Review, Side};
use crate::language::spans::{Spans, advice, spans};

pub fn hint(position: &Position, step: u8, client: Client) -> Spans {
    let again_for = |next| spans![" ", advice("hint"), format!(" again for the {next}.")];
    match (step, advised(position)) {
        (0, Some(_)) => spans!["You can force a win from here.", again_for("idea")],
        (0, None) => spans!["You lose from here, unless the other side slips.", again_for("idea")],
        (1, _) => spans![idea(position), again_for("move")],
        (_, Some(play)) => format!("A winning move: {}", client.name(position, play)).into(),
        (_, None) => {
            "No move wins against perfect play. Make a small one, and wait for a slip.".into()
        }
    }
}

pub fn moves(position: &Position, client: Client) -> String {
    let winning: Vec<String> =
        position.winning_moves().map(|play| client.name(position, play)).collect();
    match winning.as_slice() {
        [] => "Every move loses against perfect play.".into(),
        _ if position.moves().nth(winning.len()).is_none() => "Every move wins.".into(),
        _ => format!("Winning: {}.\nEvery other move loses.", winning.join(", ")),
    }
}

pub fn review(review: &Review, reader: Option<Side>, client: Client) -> String {
    let favourite = &client.player(&review.players[review.favourite]);
    let own_first =
        review.listed.iter().find(|mistake| Some(Side::in_round(mistake.round)) == reader);
    let mut lines = match own_first {
        Some(mistake) => format!("You first gave the win away in round {}.\n", mistake.round),
        None => String::new(),
    };
    lines += &if reader == Some(!review.favourite) {
        "The start could not be won against perfect play.".into()
    } else {
        format!(
            "{} could force a win from the start.",
            who_at_start(favourite, review.favourite, reader)
        )
    };
    let mut unlisted = review.count;
    for told in review.listed.iter().map(|mistake| tell(mistake, review, reader, client)) {
        if lines.lines().count() + told.lines().count() >= HEIGHT {
            break;
        }
        lines = format!("{lines}\n{told}");
        unlisted -= 1;
    }
    match unlisted {
        _ if review.count == 0 => format!("{lines}\nNobody gave a win away."),
        0 => lines,
        _ => format!("{lines}\nLater rounds gave it away too: {unlisted} more."),
    }
}

fn tell(
    Mistake { round, position, played, better }: &Mistake,
    review: &Review,
    reader: Option<Side>,
    client: Client,
) -> String {
    let side = Side::in_round(*round);
    let player = who(&client.player(&review.players[side]), side, reader);
    let did = client.did(position, *played);
    let slip = format!("In round {round}, at {}, {player} {did}.", heaps(position));
    let cure = format!("The winning move: {}", client.name(position, *better));
    fitting(format!("{slip} {cure}"), || format!("{}\n  {cure}", wrap(&slip)))
}
