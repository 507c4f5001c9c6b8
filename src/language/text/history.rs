//! What a student's history says of one try. Staff read it, so it does not say "you".

use super::game;
use super::phrase::{Client, heaps};
use crate::course::Miss;
use crate::game::{Game, Mistake, Reason, Side};
use crate::message::TryDetail;

/// A lessons file can make a game as long as it likes.
const MAX_ROUNDS: usize = 60;

pub fn try_detail(detail: &TryDetail) -> String {
    let lines = match detail {
        TryDetail::Game { game, side, number, needed } => {
            let (start, order) = (game.start().notation(), ["second", "first"]);
            let order = order[usize::from(*side == Side::First)];
            let heading = format!("Game {number} of {needed}: {start}. They went {order}.");
            let is_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(*side));
            if is_won { vec![heading] } else { [vec![heading], lost_game(game, *side)].concat() }
        }
        TryDetail::Exam { rules, right, total, miss, earns_mark } => {
            let score = format!("{right} of {total} right. {}", game::titled_rules(rules));
            let ending = match miss {
                Some(Miss { position, played, better }) => {
                    let (at, better) = (heaps(position), Client::Page.name(position, *better));
                    let did = played.map(|play| Client::Page.did(position, Some(play)));
                    let did = did.unwrap_or("gave no legal move".into());
                    Some(format!("At {at} they {did}. A right move: {better}"))
                }
                None if right < total => Some("They left it unfinished.".into()),
                None => (!earns_mark).then(|| "They chose the rules, so it earned no mark.".into()),
            };
            [score].into_iter().chain(ending).collect()
        }
    };
    lines.join("\n")
}

fn lost_game(game: &Game, side: Side) -> Vec<String> {
    let mut state = game.at_start();
    let rounds = game.moves().iter().take(MAX_ROUNDS).map(|&play| state.play_unchecked(play));
    let mut lines = Vec::from_iter(rounds.map(|round| game::round(&round, None)));
    let unlisted = game.round().saturating_sub(MAX_ROUNDS);
    lines.extend((unlisted > 0).then(|| format!("Rounds not kept: {unlisted}")));
    let has_resigned = game.outcome().is_some_and(|outcome| outcome.reason == Reason::Resigned);
    lines.extend(has_resigned.then(|| "They resigned.".into()));
    let mistake = game.review().listed.into_iter().find(|it| Side::in_round(it.round) == side);
    lines.push(match mistake {
        Some(Mistake { round, position, better, .. }) => {
            let better = Client::Page.name(&position, better);
            format!("It was lost in round {round}. The winning move: {better}")
        }
        None => "The side that they chose could not win.".into(),
    });
    lines
}
