//! The lobby and its tables.

use super::phrase::{named_position, who, who_at_start};
use crate::game::{BySide, Side};
use crate::language::spans::{Spans, advice, spans};
use crate::lobby::{ListedTable, Listing};
use crate::message::TableEvent;

pub fn render(event: &TableEvent) -> Spans {
    match event {
        TableEvent::Named(name) => format!("Your name is {}.", name.as_str()).into(),
        TableEvent::Listing(listing) => list(listing),
        TableEvent::Opened { host, kept_for, start } => {
            let guest = kept_for.as_ref().map_or("A classmate", |name| name.as_str());
            let opened = named_position("Your table is open: ", start);
            let how = format!("\n{guest} can sit down by typing: join {}\n", host.as_str());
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
        TableEvent::Closed => "The table has closed, because a player left.".into(),
    }
}

fn list(Listing { you, online, open, more_open, playing, more_playing }: &Listing) -> Spans {
    let section = |heading: &str, tables: &[ListedTable], link: &str, more: usize| {
        let mut text = format!("{heading}\n");
        for ListedTable { name, other, position } in tables {
            let other = other
                .as_ref()
                .map(|other| format!(" {link} {}", other.as_str()))
                .unwrap_or_default();
            let people = format!("  {}{other}: ", name.as_str());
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
    spans![open, playing, format!("{online} {people} online. You are {}.", you.as_str())]
}
