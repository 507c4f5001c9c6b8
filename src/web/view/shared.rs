//! The messages that are the same for every page, and so are built once.

use std::sync::Mutex;
use std::time::{Duration, Instant, UNIX_EPOCH};

use hyper::body::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::arena::ArenaView;
use super::catalogue::catalogue;
use super::class::{findings, gone_guest, standings_csv, students};
use crate::driver::Services;
use crate::lobby::{ListedTable, Lobby, Teacher};
use crate::sync::lock;
use crate::web::PublicUrl;

const MAX_TABLES: usize = 60;
/// Pages ask every second, so what they show is never two seconds old.
const MAX_AGE: Duration = Duration::from_millis(400);

pub struct SharedViews {
    catalogue: String,
    tables: Snapshot<Bytes>,
    arena: Snapshot<Bytes>,
    class: Snapshot<ClassView>,
    /// The server's start, by its own clock and as Unix time.
    start: (Instant, Duration),
}

/// The class, as updates. A roster can fill a megabyte, so a page gets only the parts that it lacks.
#[derive(Clone)]
pub struct ClassView {
    /// The page counts minutes from this, so that no part changes only because time passes.
    pub time: Bytes,
    pub parts: [Bytes; 3],
}

impl SharedViews {
    pub fn new(services: &Services, version: &str, public_url: Option<&PublicUrl>) -> Self {
        let catalogue = catalogue(services, version, public_url).to_string();
        let start = (services.clock.now(), UNIX_EPOCH.elapsed().unwrap_or_default());
        let (tables, arena, class) = Default::default();
        Self { catalogue, tables, arena, class, start }
    }

    /// The first message on a socket.
    pub fn welcome(&self, token: &str) -> Vec<u8> {
        format!("{{\"token\":\"{token}\",\"catalogue\":{}}}\n", self.catalogue).into()
    }

    pub fn tables(&self, services: &Services) -> Bytes {
        self.tables.get(|| update("tables", services.lobby.as_ref().map(list_tables)))
    }

    pub fn arena(&self, services: &Services) -> Bytes {
        let view = |lobby: &Lobby| {
            ArenaView::new(lobby.arena(services.clock.now()), &lobby.shown_answers())
        };
        self.arena.get(|| update("arena", services.lobby.as_ref().map(view)))
    }

    pub fn class(&self, teacher: &Teacher, services: &Services) -> ClassView {
        self.class.get(|| {
            let (now, (start, unix_start)) = (services.clock.now(), self.start);
            let time = unix_start + (now - start);
            let roster = services.store.as_ref().and_then(|store| store.class().look());
            let (mut come, absent) = students(&teacher.class(now), roster.as_deref(), time);
            come.extend(teacher.gone_guests().into_iter().map(gone_guest));
            let parts = [
                update("students", come),
                update("absent", absent),
                update("findings", findings(&teacher.steps(), &teacher.written())),
            ];
            ClassView { time: update("time", time.as_secs()), parts }
        })
    }

    pub fn csv(&self, teacher: &Teacher, services: &Services) -> Bytes {
        update("csv", standings_csv(&teacher.standings(services.clock.now())))
    }
}

/// An update that has only this one part.
fn update(part: &str, view: impl Serialize) -> Bytes {
    let view = serde_json::to_string(&view).expect("a view has only strings for keys");
    format!("{{\"{part}\":{view}}}\n").into()
}

fn list_tables(lobby: &Lobby) -> Value {
    let listing = lobby.listing(MAX_TABLES);
    let describe = |ListedTable { name, other, position, .. }: &ListedTable| {
        json!({
            "name": name.to_string(),
            "other": other.as_ref().map(ToString::to_string),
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

/// A live view that is built once, and shared by all who ask for it in the next moment.
struct Snapshot<T>(Mutex<Option<(Instant, T)>>);

impl<T> Default for Snapshot<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

impl<T: Clone> Snapshot<T> {
    fn get(&self, build: impl FnOnce() -> T) -> T {
        let mut latest = lock(&self.0);
        latest.take_if(|(built, _)| built.elapsed() > MAX_AGE);
        let (_, view) = latest.get_or_insert_with(|| {
            let view = build();
            (Instant::now(), view)
        });
        view.clone()
    }
}
