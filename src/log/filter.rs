//! Reads `RUST_LOG`.

use std::env;

use tracing::Level;
use tracing_subscriber::filter::Targets;

use crate::error::note;

/// A value that would silence nimlab by mistake is ignored, with a note.
pub fn from_env() -> Targets {
    parse(env::var("RUST_LOG").unwrap_or_default().trim()).unwrap_or_else(|| {
        note(
            "ignoring RUST_LOG, which names no level for nimlab. The levels are off, error, warn, \
             info, debug and trace",
        );
        everything()
    })
}

fn everything() -> Targets {
    Targets::new().with_default(Level::INFO)
}

/// Any word that is not a level, such as `warning`, parses as the name of some other program.
fn parse(wanted: &str) -> Option<Targets> {
    if wanted.is_empty() {
        return Some(everything());
    }
    let targets: Targets = wanted.parse().ok()?;
    let is_ours = |(target, _): (&str, _)| target == "nimlab" || target.starts_with("nimlab::");
    (targets.default_level().is_some() || targets.iter().any(is_ours)).then_some(targets)
}
