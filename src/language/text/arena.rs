//! The words for the arena and its standings.

use unicode_width::UnicodeWidthStr;

use super::layout::padded;
use super::phrase::time;
use crate::game::SharedName;
use crate::language::spans::{Spans, advice, either, spans};
use crate::lobby::{ArenaPhase, FinalRank, Standing, Standings};
use crate::message::ArenaEvent;

/// How many rows of the standings fit a screen, besides the player's own.
const LISTED: usize = 16;
/// The least number of columns for a name. Only a name in wide letters can need more.
const NAME_WIDTH: usize = 20;

/// Returns the words for news of the arena.
pub fn render(event: &ArenaEvent) -> Spans {
    match event {
        ArenaEvent::Joined => spans![
            "You are in the arena. You play each opponent twice from one start, with the sides \
             swapped, and without the coach. ",
            advice("standings"),
            " for the ranking. ",
            advice("leave"),
            " to pause.",
        ],
        ArenaEvent::Paused => {
            // The page may be on another tab, where nothing else says why.
            let cause = either("You get", "You ran out of time, so you get");
            spans![cause, " no more games for now. ", advice("arena"), " to play on."]
        }
        ArenaEvent::Left { keeps_score: true } => {
            spans![
                "You have paused in the arena, and your score stays. ",
                advice("arena"),
                " to play on."
            ]
        }
        ArenaEvent::Left { keeps_score: false } => spans![
            "You have left the arena. You made no move, so you are not in the standings. ",
            advice("arena"),
            " to join again.",
        ],
        ArenaEvent::Watching => "You stay in the arena while you watch.".into(),
        ArenaEvent::Displaced => "You are no longer in the arena on this connection.".into(),
        ArenaEvent::Over(FinalRank { score, .. }) if score.games == 0 => {
            spans![
                "The arena is over, and you finished no game. ",
                advice("standings"),
                " for the rest."
            ]
        }
        ArenaEvent::Over(FinalRank { rank, players, score }) => spans![
            format!("The arena is over. Your place is {rank} of {players}, "),
            format!("and you won {} of {}. ", score.wins, score.games),
            advice("standings"),
            " for the rest.",
        ],
        ArenaEvent::Standings(standings, you) => standings_table(standings, you.as_ref()).into(),
    }
}

/// Draws the standings: the top rows, and the row of the player called `you` wherever it is.
fn standings_table(Standings { phase, rows }: &Standings, you: Option<&SharedName>) -> String {
    let heading = match *phase {
        ArenaPhase::Open => "The arena has not started.".into(),
        ArenaPhase::Running { left } => format!("The arena has {} left.", time(left)),
        ArenaPhase::Finishing => "The time is up, and the last games are being played.".into(),
        ArenaPhase::Over => "The arena is over.".into(),
    };
    if rows.is_empty() {
        return format!("{heading} Nobody has joined.");
    }
    let mut listed = Vec::new();
    for (place, row) in rows.iter().enumerate() {
        if place < LISTED || Some(&row.name) == you {
            listed.push(row);
        }
    }

    let name_widths = listed.iter().map(|row| row.name.to_string().width());
    let widest = name_widths.max().unwrap_or(0).max(NAME_WIDTH);
    let mut lines =
        vec![heading, format!("Rank  {:widest$}  {:14}  Winning moves found", "Name", "Won")];
    for Standing { rank, name, score, .. } in &listed {
        let marker = if Some(name) == you { "  (you)" } else { "" };
        let name = padded(&name.to_string(), widest);
        let won = format!("{} of {}", score.wins, score.games);
        let found = score.percent_found().map_or("-".into(), |percent| format!("{percent}%"));
        lines.push(format!("{rank:4}  {name}  {won:14}  {found}{marker}"));
    }
    if rows.len() > listed.len() {
        lines.push(format!("      and {} more", rows.len() - listed.len()));
    }
    lines.join("\n")
}
