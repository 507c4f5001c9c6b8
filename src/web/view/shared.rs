//! The messages that are the same for every page, and so are built once.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::driver::Services;
use crate::game::{Convention, Level, Numbers, Rules, Start, VARIANTS, Variant};
use crate::language::text;
use crate::lobby::{ListedTable, Lobby};
use crate::message::Event;
use crate::web::public_url::PublicUrl;

/// How old the list of tables may be.
const TABLES_MAX_AGE: Duration = Duration::from_millis(400);
const MAX_TABLES: usize = 60;

pub struct Shared {
    catalogue: String,
    tables: Mutex<Option<(Instant, String)>>,
}

impl Shared {
    pub fn new(services: &Services, version: &str, public_url: Option<&PublicUrl>) -> Self {
        let (defaults, course) = (&services.defaults, &services.defaults.course);
        let level = |level: Level| json!([level.name(), text::words(&Event::Level(level))]);
        let catalogue = json!({
            "version": version,
            // By this a page that has lost its session can tell whether the server was restarted.
            "run": rand::random::<u32>(),
            "url": public_url.map(PublicUrl::to_string),
            "opening": defaults.game.variant.name,
            "games": VARIANTS.iter().map(describe_game).collect::<Value>(),
            "levels": Level::ALL.map(level),
            "lessons": (1..=course.count()).map(|number| course.title(number)).collect::<Value>(),
        });
        Self { catalogue: catalogue.to_string(), tables: Mutex::default() }
    }

    /// The first message on a socket.
    pub fn welcome(&self, token: &str) -> Vec<u8> {
        format!("{{\"token\":\"{token}\",\"catalogue\":{}}}\n", self.catalogue).into()
    }

    pub fn write_tables(&self, services: &Services, reply: &mut Vec<u8>) {
        let mut tables = self.tables.lock().unwrap_or_else(PoisonError::into_inner);
        tables.take_if(|(built, _)| built.elapsed() > TABLES_MAX_AGE);
        if let Some(lobby) = &services.lobby {
            let (_, message) = tables.get_or_insert_with(|| (Instant::now(), list_tables(lobby)));
            reply.extend(message.as_bytes());
        }
    }
}

/// What the chooser offers for a game. A choice that the game does not have is null.
fn describe_game(variant: &Variant) -> Value {
    let start = match variant.start {
        Start::Asked(sticks) => sticks.to_string(),
        Start::Fixed(heaps) => Numbers::spaces(heaps).to_string(),
        Start::Drawn { .. } => String::new(),
    };
    let (takes, times) = match &variant.rules {
        Rules::TakeAway { takes, .. } => (Some(takes.to_string()), None),
        Rules::Fibonacci { times } => (None, Some(times.to_string())),
        Rules::Primes { .. } | Rules::Xor => (None, None),
    };
    let has_ending = matches!(variant.rules, Rules::TakeAway { .. } | Rules::Primes { .. });
    json!({
        "name": variant.name,
        "title": variant.title,
        "summary": variant.summary,
        "several": variant.several,
        "start": start,
        "takes": takes,
        "times": times,
        "misere": has_ending.then(|| variant.rules.convention() == Convention::Misere),
    })
}

fn list_tables(lobby: &Lobby) -> String {
    let listing = lobby.listing(MAX_TABLES);
    let describe = |ListedTable { name, other, position, .. }: &ListedTable| {
        json!({
            "name": name.as_str(),
            "other": other.as_ref().map(|other| other.as_str()),
            "game": position.variant().name,
            "position": position.notation(),
        })
    };
    let tables = json!({
        "online": listing.online,
        "open": listing.open.iter().map(describe).collect::<Value>(),
        "playing": listing.playing.iter().map(describe).collect::<Value>(),
        "more": listing.more_open + listing.more_playing,
    });
    format!("{}\n", json!({ "tables": tables }))
}
