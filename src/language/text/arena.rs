//! The arena, for a person.

use super::phrase::{joined, time};
use crate::language::spans::{Spans, advice, spans};
use crate::lobby::{ArenaPhase, FinalRank, Name, Standing, Standings};
use crate::message::ArenaEvent;

/// The rows of the standings that fit a screen, beside the player's own.
const LISTED: usize = 16;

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
            spans!["You get no more games for now. ", advice("arena"), " to play on."]
        }
        ArenaEvent::Left => {
            spans!["You have paused, and your score stays. ", advice("arena"), " to play on."]
        }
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

fn list(Standings { phase, rows }: &Standings, you: Option<&Name>) -> String {
    let heading = match *phase {
        ArenaPhase::Open => "The arena has not started.".into(),
        ArenaPhase::Running { left } => format!("The arena has {} left.", time(left)),
        ArenaPhase::Finishing => "The time is up, and the last games are being played.".into(),
        ArenaPhase::Over => "The arena is over.".into(),
    };
    if rows.is_empty() {
        return format!("{heading} Nobody has joined.");
    }
    let row = |Standing { rank, name, score, .. }: &Standing| {
        let won = format!("{} of {}", score.wins, score.games);
        let found = score.percent_found().map_or("-".into(), |percent| format!("{percent}%"));
        let own = if Some(name) == you { "  (you)" } else { "" };
        format!("{rank:4}  {:20}  {won:14}  {found}{own}", name.as_str())
    };
    let shown =
        rows.iter().enumerate().filter(|&(place, row)| place < LISTED || Some(&row.name) == you);
    let shown: Vec<String> = shown.map(|(_, standing)| row(standing)).collect();
    let more = match rows.len() - shown.len() {
        0 => String::new(),
        more => format!("\n      and {more} more"),
    };
    format!(
        "{heading}\nRank  {:20}  {:14}  Winning moves found\n{}{more}",
        "Name",
        "Won",
        joined(shown, "\n")
    )
}
