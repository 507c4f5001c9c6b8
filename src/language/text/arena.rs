//! The arena, for a person.

use unicode_width::UnicodeWidthStr;

use super::layout::padded;
use super::phrase::time;
use crate::game::SharedName;
use crate::language::spans::{Spans, advice, either, spans};
use crate::lobby::{ArenaPhase, FinalRank, Standing, Standings};
use crate::message::ArenaEvent;

/// The rows of the standings that fit a screen, beside the player's own.
const LISTED: usize = 16;
/// The columns for a name. Only one in wide letters can need more.
const NAME_WIDTH: usize = 20;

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
        ArenaEvent::Standings(standings, you) => list(standings, you.as_ref()).into(),
    }
}

fn list(Standings { phase, rows }: &Standings, you: Option<&SharedName>) -> String {
    let heading = match *phase {
        ArenaPhase::Open => "The arena has not started.".into(),
        ArenaPhase::Running { left } => format!("The arena has {} left.", time(left)),
        ArenaPhase::Finishing => "The time is up, and the last games are being played.".into(),
        ArenaPhase::Over => "The arena is over.".into(),
    };
    if rows.is_empty() {
        return format!("{heading} Nobody has joined.");
    }
    let mut shown = Vec::new();
    for (place, row) in rows.iter().enumerate() {
        if place < LISTED || Some(&row.name) == you {
            shown.push(row);
        }
    }
    let widest = shown.iter().map(|row| row.name.to_string().width()).fold(NAME_WIDTH, usize::max);
    let mut lines =
        vec![heading, format!("Rank  {:widest$}  {:14}  Winning moves found", "Name", "Won")];
    for Standing { rank, name, score, .. } in &shown {
        let own = if Some(name) == you { "  (you)" } else { "" };
        let name = padded(&name.to_string(), widest);
        let won = format!("{} of {}", score.wins, score.games);
        let found = score.percent_found().map_or("-".into(), |percent| format!("{percent}%"));
        lines.push(format!("{rank:4}  {name}  {won:14}  {found}{own}"));
    }
    if rows.len() > shown.len() {
        lines.push(format!("      and {} more", rows.len() - shown.len()));
    }
    lines.join("\n")
}
