//! The words for hints, winning moves and reviews.

use super::layout::{HEIGHT, fit_or_else, wrap};
use super::phrase::{Client, heaps, who, who_at_start};
use super::why::{advised, idea};
use crate::game::{Mistake, Position, Review, Side};
use crate::language::spans::{Spans, advice, spans};

/// Returns a hint. Step 0 says who is winning, step 1 gives the idea, and any later step gives the
/// move.
pub fn hint(position: &Position, step: u8, client: Client) -> Spans {
    match (step, advised(position)) {
        (0, Some(_)) => spans!["You can force a win from here.", ask_again_for("idea")],
        (0, None) => {
            spans!["You lose from here, unless the other side slips.", ask_again_for("idea")]
        }
        (1, _) => spans![idea(position), ask_again_for("move")],
        (_, Some(play)) => format!("A winning move: {}", client.name_move(position, play)).into(),
        (_, None) => {
            "No move wins against perfect play. Make a small one, and wait for a slip.".into()
        }
    }
}

/// Returns the sentence that says what the next hint gives.
fn ask_again_for(next: &str) -> Spans {
    spans![" ", advice("hint"), format!(" again for the {next}.")]
}

/// Says which of the legal moves win.
pub fn moves(position: &Position, client: Client) -> String {
    let winning: Vec<String> =
        position.winning_moves().map(|play| client.name_move(position, play)).collect();
    if winning.is_empty() {
        return "Every move loses against perfect play.".into();
    }
    // There may be far too many legal moves to count, so this looks for just one more.
    let has_losing_move = position.moves().nth(winning.len()).is_some();
    if has_losing_move {
        format!("Winning: {}.\nEvery other move loses.", winning.join(", "))
    } else {
        "Every move wins.".into()
    }
}

/// Says who could force a win from the start, and lists as many mistakes as fit a screen. `reader`
/// is the side that is called "you".
pub fn review(review: &Review, reader: Option<Side>, client: Client) -> String {
    let mut text = review_opening(review, reader, client);
    let mut unlisted = review.count;
    for mistake in &review.listed {
        let entry = review_entry(mistake, review, reader, client);
        // The last line of the screen is kept for the count of those that are not listed.
        if text.lines().count() + entry.lines().count() >= HEIGHT {
            break;
        }
        text.push('\n');
        text.push_str(&entry);
        unlisted -= 1;
    }

    if review.count == 0 {
        text += "\nNobody gave a win away.";
    } else if unlisted > 0 {
        text += &format!("\nLater rounds gave it away too: {unlisted} more.");
    }
    text
}

/// Names the round of the reader's first mistake, if any, and says who could win from the start.
fn review_opening(review: &Review, reader: Option<Side>, client: Client) -> String {
    let mut text = String::new();
    let readers_first =
        review.listed.iter().find(|mistake| Some(Side::in_round(mistake.round)) == reader);
    if let Some(mistake) = readers_first {
        text += &format!("You first gave the win away in round {}.\n", mistake.round);
    }

    if reader == Some(!review.favourite) {
        text += "The start could not be won against perfect play.";
    } else {
        let player = client.player(&review.players[review.favourite]);
        let favourite = who_at_start(&player, review.favourite, reader);
        text += &format!("{favourite} could force a win from the start.");
    }
    text
}

/// Describes one mistake and the move that would have won, on one line if that fits.
fn review_entry(
    Mistake { round, position, played, better }: &Mistake,
    review: &Review,
    reader: Option<Side>,
    client: Client,
) -> String {
    let side = Side::in_round(*round);
    let player = who(&client.player(&review.players[side]), side, reader);
    let did = client.past_move(position, *played);
    let slip = format!("In round {round}, at {}, {player} {did}.", heaps(position));
    let cure = format!("The winning move: {}", client.name_move(position, *better));
    fit_or_else(format!("{slip} {cure}"), || format!("{}\n  {cure}", wrap(&slip)))
}
