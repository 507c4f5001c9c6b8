//! The messages that are the same for every page, and so are built once.

use std::sync::Mutex;
use std::time::{Duration, Instant, UNIX_EPOCH};

use hyper::body::Bytes;
use serde::Serialize;
use serde_json::{Value, json};

use super::arena::ArenaView;
use super::catalogue::catalogue;
use super::class::{Attendance, attendance, findings, gone_guest, standings_csv};
use crate::driver::Services;
use crate::lobby::{ListedTable, Lobby, Teacher};
use crate::sync::lock;
use crate::web::PublicUrl;

/// The most tables in a listing. The rest are only counted.
const MAX_TABLES: usize = 60;
/// How long a snapshot is used. Pages ask every second, so what they show is never two seconds old.
const MAX_AGE: Duration = Duration::from_millis(400);

/// The catalogue, and the latest snapshot of each live view.
pub struct SharedViews {
    catalogue: String,
    tables: Snapshot<Bytes>,
    arena: Snapshot<Bytes>,
    class: Snapshot<ClassView>,
    /// The server's start, by its own clock.
    start: Instant,
    /// The server's start, as Unix time.
    unix_start: Duration,
}

/// The class, as updates. A roster can fill a megabyte, so a page gets only the parts that it
/// lacks.
#[derive(Clone)]
pub struct ClassView {
    /// The server's time. The page counts minutes from it, so that no part changes only because
    /// time passes.
    pub time: Bytes,
    /// The updates for those who have come, for the absent, and for the findings.
    pub parts: [Bytes; 3],
}

impl SharedViews {
    /// Builds the catalogue. Each live view is built when it is first asked for.
    pub fn new(services: &Services, version: &str, public_url: Option<&PublicUrl>) -> Self {
        Self {
            catalogue: catalogue(services, version, public_url).to_string(),
            tables: Snapshot::default(),
            arena: Snapshot::default(),
            class: Snapshot::default(),
            start: services.clock.now(),
            unix_start: UNIX_EPOCH.elapsed().unwrap_or_default(),
        }
    }

    /// Returns the first message on a socket, which has the session's token and the catalogue.
    pub fn welcome(&self, token: &str) -> Vec<u8> {
        format!("{{\"token\":\"{token}\",\"catalogue\":{}}}\n", self.catalogue).into()
    }

    /// Returns an update with a recent list of the tables.
    pub fn tables(&self, services: &Services) -> Bytes {
        self.tables.get(|| single_update("tables", services.lobby.as_ref().map(list_tables)))
    }

    /// Returns an update with a recent view of the arena.
    pub fn arena(&self, services: &Services) -> Bytes {
        self.arena.get(|| {
            let view = services.lobby.as_ref().map(|lobby| {
                ArenaView::new(lobby.arena(services.clock.now()), &lobby.shown_answers())
            });
            single_update("arena", view)
        })
    }

    /// Returns a recent view of the class, which all teachers share.
    pub fn class(&self, teacher: &Teacher, services: &Services) -> ClassView {
        self.class.get(|| {
            let now = services.clock.now();
            let time = self.unix_start + (now - self.start);
            let roster = services.store.as_ref().and_then(|store| store.class().recent_copy());
            let Attendance { mut present, absent } =
                attendance(&teacher.class(now), roster.as_deref(), time);
            present.extend(teacher.gone_guests().into_iter().map(gone_guest));
            let parts = [
                single_update("students", present),
                single_update("absent", absent),
                single_update("findings", findings(&teacher.steps(), &teacher.written_answers())),
            ];
            ClassView { time: single_update("time", time.as_secs()), parts }
        })
    }

    /// Returns an update with the arena's standings as CSV, which is built anew each time.
    pub fn csv(&self, teacher: &Teacher, services: &Services) -> Bytes {
        single_update("csv", standings_csv(&teacher.standings(services.clock.now())))
    }
}

/// Returns an update that has only this one part.
fn single_update(part: &str, view: impl Serialize) -> Bytes {
    let view = serde_json::to_string(&view).expect("a view has only strings for keys");
    format!("{{\"{part}\":{view}}}\n").into()
}

fn list_tables(lobby: &Lobby) -> Value {
    let listing = lobby.listing(MAX_TABLES);
    json!({
        "online": listing.online,
        "open": listing.open.iter().map(describe_table).collect::<Value>(),
        "playing": listing.playing.iter().map(describe_table).collect::<Value>(),
        "more": listing.more_open + listing.more_playing,
    })
}

fn describe_table(ListedTable { name, other, position, .. }: &ListedTable) -> Value {
    json!({
        "name": name.to_string(),
        "other": other.as_ref().map(ToString::to_string),
        "game": position.variant().name,
        "position": position.notation(),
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
    /// Returns the latest view, after building it if there is none or it is older than `MAX_AGE`.
    fn get(&self, build: impl FnOnce() -> T) -> T {
        let mut latest = lock(&self.0);
        if let Some((built_at, view)) = &*latest
            && built_at.elapsed() <= MAX_AGE
        {
            return view.clone();
        }
        // The old view may be large, so it goes before the new one is built.
        *latest = None;
        let view = build();
        *latest = Some((Instant::now(), view.clone()));
        view
    }
}
