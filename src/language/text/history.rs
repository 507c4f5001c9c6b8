//! What a student's history says of one try. Staff read it, so it does not say "you".

use super::game;
use super::phrase::{Client, heaps};
use crate::course::Miss;
use crate::game::{Game, Mistake, Reason, Side};
use crate::message::TryDetail;

/// The most rounds of a lost game that are kept. A lessons file can make a game as long as it
/// likes.
const MAX_ROUNDS: usize = 60;

/// Describes a game of a lesson's check, or an exam, in a few lines.
pub fn try_detail(detail: &TryDetail) -> String {
    let mut lines = Vec::new();
    match detail {
        TryDetail::Game { game, side, number, needed } => {
            let start = game.start().notation();
            let order = if *side == Side::First { "first" } else { "second" };
            lines.push(format!("Game {number} of {needed}: {start}. They went {order}."));
            let is_won = game.outcome().is_some_and(|outcome| outcome.winner == Some(*side));
            if !is_won {
                lines.extend(lost_game(game, *side));
            }
        }
        TryDetail::Exam { rules, right, total, miss, earns_mark } => {
            lines.push(format!("{right} of {total} right. {}", game::titled_rules(rules)));
            if let Some(miss) = miss {
                lines.push(exam_miss(miss));
            } else if right < total {
                lines.push("They left it unfinished.".into());
            } else if !earns_mark {
                lines.push("They chose the rules, so it earned no mark.".into());
            }
        }
    }
    lines.join("\n")
}

/// Describes the answer that ended an exam, and gives a right one.
fn exam_miss(Miss { position, played, better }: &Miss) -> String {
    let did = match played {
        Some(_) => Client::Page.past_move(position, *played),
        None => "gave no legal move".into(),
    };
    let better = Client::Page.name_move(position, *better);
    format!("At {} they {did}. A right move: {better}", heaps(position))
}

/// Returns the rounds of a game that `side` has lost, and a line on where it went wrong.
fn lost_game(game: &Game, side: Side) -> Vec<String> {
    let mut lines = Vec::new();
    let mut state = game.at_start();
    for &play in game.moves().iter().take(MAX_ROUNDS) {
        let round = state.play_unchecked(play);
        lines.push(game::round(&round, None));
    }
    if game.round() > MAX_ROUNDS {
        lines.push(format!("Rounds not kept: {}", game.round() - MAX_ROUNDS));
    }
    if game.outcome().is_some_and(|outcome| outcome.reason == Reason::Resigned) {
        lines.push("They resigned.".into());
    }

    let first_mistake =
        game.review().listed.into_iter().find(|mistake| Side::in_round(mistake.round) == side);
    lines.push(match first_mistake {
        Some(Mistake { round, position, better, .. }) => {
            let better = Client::Page.name_move(&position, better);
            format!("It was lost in round {round}. The winning move: {better}")
        }
        None => "The side that they chose could not win.".into(),
    });
    lines
}
