//! A live view that is built once, and shared by all who ask for it in the next moment.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use hyper::body::Bytes;
use serde::Serialize;

/// Pages ask every second, so what they show is never two seconds old.
const MAX_AGE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub struct Snapshot(Mutex<Option<(Instant, Bytes)>>);

impl Snapshot {
    /// An update that has only this one part.
    pub fn get<T: Serialize>(&self, part: &str, build: impl FnOnce() -> T) -> Bytes {
        let mut latest = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(built, _)| built.elapsed() > MAX_AGE);
        let (_, message) = latest.get_or_insert_with(|| {
            let view = serde_json::to_string(&build()).expect("a view has only strings for keys");
            (Instant::now(), format!("{{\"{part}\":{view}}}\n").into())
        });
        message.clone()
    }
}
