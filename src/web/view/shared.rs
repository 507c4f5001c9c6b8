//! The messages that are the same for every page, and so are built once.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::arena::ArenaView;
use super::class::{class, findings, gone_guest, standings_csv};
use crate::driver::Services;
use crate::game::{Convention, Level, Numbers, Rules, Start, VARIANTS, Variant};
use crate::language::text;
use crate::lobby::{ListedTable, Lobby, Teacher};
use crate::web::public_url::PublicUrl;

const MAX_TABLES: usize = 60;

pub struct Shared {
    catalogue: String,
    tables: Snapshot,
    arena: Snapshot,
    class: Snapshot,
    findings: Snapshot,
}

impl Shared {
    pub fn new(services: &Services, version: &str, public_url: Option<&PublicUrl>) -> Self {
        let (defaults, course) = (&services.defaults, &services.defaults.course);
        let level = |level: Level| json!([level.name(), text::level_set(level)]);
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
        let (tables, arena, class, findings) = Default::default();
        Self { catalogue: catalogue.to_string(), tables, arena, class, findings }
    }

    /// The first message on a socket.
    pub fn welcome(&self, token: &str) -> Vec<u8> {
        format!("{{\"token\":\"{token}\",\"catalogue\":{}}}\n", self.catalogue).into()
    }

    pub fn tables(&self, services: &Services) -> Bytes {
        self.tables.get("tables", || services.lobby.as_ref().map(list_tables))
    }

    pub fn arena(&self, services: &Services) -> Bytes {
        let view = |lobby: &Lobby| {
            ArenaView::new(lobby.arena(services.clock.now()), &lobby.shown_answers())
        };
        self.arena.get("arena", || services.lobby.as_ref().map(view))
    }

    pub fn class(&self, teacher: &Teacher, services: &Services) -> Bytes {
        let students = self.class.get("students", || {
            let roster = services.store.as_ref().and_then(|store| store.watch.look());
            let mut students = class(&teacher.class(services.clock.now()), roster.as_deref());
            students.extend(teacher.gone_guests().into_iter().map(gone_guest));
            students
        });
        let found =
            self.findings.get("findings", || findings(&teacher.steps(), &teacher.written()));
        [students, found].concat().into()
    }

    pub fn csv(&self, teacher: &Teacher, services: &Services) -> Bytes {
        let csv = standings_csv(&teacher.standings(services.clock.now()));
        format!("{}\n", json!({ "csv": csv })).into()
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

fn list_tables(lobby: &Lobby) -> Value {
    let listing = lobby.listing(MAX_TABLES);
    let describe = |ListedTable { name, other, position, .. }: &ListedTable| {
        json!({
            "name": name.as_str(),
            "other": other.as_ref().map(|other| other.as_str()),
            "game": position.variant().name,
            "position": position.notation(),
        })
    };
    json!({
        "online": listing.online,
        "open": listing.open.iter().map(describe).collect::<Value>(),
        "playing": listing.playing.iter().map(describe).collect::<Value>(),
        "more": listing.more_open + listing.more_playing,
    })
}

/// Pages ask every second, so what they show is never two seconds old.
const MAX_AGE: Duration = Duration::from_millis(400);

/// A live view that is built once, and shared by all who ask for it in the next moment.
#[derive(Default)]
struct Snapshot(Mutex<Option<(Instant, Bytes)>>);

impl Snapshot {
    /// An update that has only this one part.
    fn get<T: Serialize>(&self, part: &str, build: impl FnOnce() -> T) -> Bytes {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(built, _)| built.elapsed() > MAX_AGE);
        let (_, message) = latest.get_or_insert_with(|| {
            let view = serde_json::to_string(&build()).expect("a view has only strings for keys");
            (Instant::now(), format!("{{\"{part}\":{view}}}\n").into())
        });
        message.clone()
    }
}
