//! The lobby and its tables.

use super::phrase::{Client, named_position, who, who_at_start};
use crate::game::{BySide, SharedName, Side};
use crate::language::spans::{Spans, advice, spans};
use crate::lobby::{ListedTable, Listing};
use crate::message::TableEvent;

pub fn render(event: &TableEvent, client: Client) -> Spans {
    match event {
        TableEvent::Named(name) => format!("Your name is {}.", client.spell(name)).into(),
        TableEvent::Listing(listing, you) => list(listing, you, client),
        TableEvent::Opened { host, kept_for, start } => {
            let guest = kept_for.as_ref().map_or("A classmate".into(), SharedName::to_string);
            let opened = named_position("Your table is open: ", start);
            let how = format!("\n{guest} can sit down by typing: join {host}\n");
            spans![opened, how, advice("leave"), " to close it."]
        }
        TableEvent::Seated { game, side, clock } => {
            let BySide([first, second]) = game.players();
            let (first, second) =
                (who_at_start(first, Side::First, *side), who(second, Side::Second, *side));
            let starts = if *side == Some(Side::First) { "start" } else { "starts" };
            let clock = humantime::format_duration(*clock);
            format!(
                "{first} against {second}. {first} {starts}, and the time for each move is {clock}."
            )
            .into()
        }
        TableEvent::Left => "You left the table.".into(),
        TableEvent::StoppedWatching => "You stopped watching.".into(),
        TableEvent::PairingOver => "That pairing of the arena is over.".into(),
        TableEvent::Closed => "The table has closed, because a player left.".into(),
    }
}

fn list(listing: &Listing, you: &SharedName, client: Client) -> Spans {
    let Listing { online, open, more_open, playing, more_playing } = listing;
    let section = |heading: &str, tables: &[ListedTable], link: &str, more: usize| {
        let mut text = format!("{heading}\n");
        for ListedTable { name, other, position } in tables {
            let other = other
                .as_ref()
                .map(|other| format!(" {link} {}", client.spell(other)))
                .unwrap_or_default();
            let people = format!("  {}{other}: ", client.spell(name));
            text += &named_position(&people, position);
            text += "\n";
        }
        if more > 0 { format!("{text}  and {more} more\n") } else { text }
    };
    let open = match open.as_slice() {
        [] => spans!["No table is open. ", advice("host"), " to open one.\n"],
        _ => section("Open tables (join NAME):", open, "for", *more_open).into(),
    };
    let playing = match playing.as_slice() {
        [] => String::new(),
        _ => section("Games in play (watch NAME):", playing, "against", *more_playing),
    };
    let people = if *online == 1 { "person is" } else { "people are" };
    spans![open, playing, format!("{online} {people} online. You are {}.", client.spell(you))]
}
