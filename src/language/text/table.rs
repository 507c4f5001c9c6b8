//! The words for the lobby and its tables.

use super::phrase::{Client, named_position, who, who_at_start};
use crate::game::{BySide, SharedName, Side};
use crate::language::spans::{Spans, advice, spans};
use crate::lobby::{ListedTable, Listing};
use crate::message::TableEvent;

/// Returns the words for news of the lobby or of a table.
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
            let first = who_at_start(first, Side::First, *side);
            let second = who(second, Side::Second, *side);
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

/// Lists the open tables and the games in play, and says how many people are online.
fn list(listing: &Listing, you: &SharedName, client: Client) -> Spans {
    let Listing { online, open, more_open, playing, more_playing } = listing;
    let open = if open.is_empty() {
        spans!["No table is open. ", advice("host"), " to open one.\n"]
    } else {
        format!("Open tables (join NAME):\n{}", table_lines(open, "for", *more_open, client)).into()
    };
    let playing = if playing.is_empty() {
        String::new()
    } else {
        let lines = table_lines(playing, "against", *more_playing, client);
        format!("Games in play (watch NAME):\n{lines}")
    };
    let people = if *online == 1 { "person is" } else { "people are" };
    spans![open, playing, format!("{online} {people} online. You are {}.", client.spell(you))]
}

/// Writes a line for each table, and one that counts the `more` that are not listed. `link` is the
/// word between two names.
fn table_lines(tables: &[ListedTable], link: &str, more: usize, client: Client) -> String {
    let mut text = String::new();
    for ListedTable { name, other, position } in tables {
        let name = client.spell(name);
        let people = match other {
            Some(other) => format!("  {name} {link} {}: ", client.spell(other)),
            None => format!("  {name}: "),
        };
        text += &named_position(&people, position);
        text.push('\n');
    }
    if more > 0 {
        text += &format!("  and {more} more\n");
    }
    text
}
