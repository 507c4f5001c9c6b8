//! The lobby and its tables.

use super::phrase::{called, called_first, named_position};
use crate::game::{BySide, Side};
use crate::lobby::{ListedTable, Listing};
use crate::message::TableEvent;

pub fn render(event: &TableEvent) -> String {
    match event {
        TableEvent::Named(name) => format!("Your name is {}.", name.as_str()),
        TableEvent::Listing(listing) => list(listing),
        TableEvent::Opened { host, kept_for, start } => {
            let guest = kept_for.as_ref().map_or("A classmate", |name| name.as_str());
            let opened = named_position("Your table is open: ", start);
            format!(
                "{opened}\n{guest} can sit down by typing: join {}\nType leave to close it.",
                host.as_str()
            )
        }
        TableEvent::Seated { game, side, clock } => {
            let BySide([first, second]) = game.players();
            let (first, second) =
                (called_first(first, Side::First, *side), called(second, Side::Second, *side));
            let starts = if *side == Some(Side::First) { "start" } else { "starts" };
            let clock = humantime::format_duration(*clock);
            format!(
                "{first} against {second}. {first} {starts}, and the time for each move is {clock}."
            )
        }
        TableEvent::Left => "You left the table.".into(),
        TableEvent::Closed => "The table has closed, because a player left.".into(),
    }
}

fn list(Listing { you, online, open, more_open, playing, more_playing }: &Listing) -> String {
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
    let mut text = match open.as_slice() {
        [] => "No table is open. Type host to open one.\n".into(),
        _ => section("Open tables (join NAME):", open, "for", *more_open),
    };
    if !playing.is_empty() {
        text += &section("Games in play (watch NAME):", playing, "against", *more_playing);
    }
    let people = if *online == 1 { "person is" } else { "people are" };
    format!("{text}{online} {people} online. You are {}.", you.as_str())
}
