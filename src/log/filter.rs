//! Reads `RUST_LOG`.

use std::env;

use tracing::Level;
use tracing_subscriber::filter::Targets;

use crate::error::note;

pub fn from_env() -> Targets {
    let everything = Targets::new().with_default(Level::INFO);
    match env::var("RUST_LOG").unwrap_or_default().trim() {
        "" => everything,
        wanted => wanted.parse().unwrap_or_else(|cause| {
            note(format_args!("ignoring RUST_LOG ({cause}); try a level, such as warn"));
            everything
        }),
    }
}
