//! Reads `RUST_LOG` into tracing-subscriber's filter.

use std::env;

use tracing::Level;
use tracing_subscriber::filter::Targets;

use crate::error::print_note;

/// Returns the filter that `RUST_LOG` asks for, or one that lets all of nimlab's events through.
///
/// A value that would silence nimlab by mistake is ignored, with a note. Any word that is not a
/// level, such as `warning`, would otherwise be taken for the name of some other program.
pub fn from_env() -> Targets {
    let everything = Targets::new().with_default(Level::INFO);
    let wanted = env::var("RUST_LOG").unwrap_or_default();
    if wanted.trim().is_empty() {
        return everything;
    }
    match wanted.trim().parse() {
        Ok(targets) if has_level_for_nimlab(&targets) => targets,
        _ => {
            print_note(
                "ignoring RUST_LOG, which names no level for nimlab. The levels are off, error, \
                 warn, info, debug and trace",
            );
            everything
        }
    }
}

/// Returns whether the filter gives a level for every program, or for a part of nimlab.
fn has_level_for_nimlab(targets: &Targets) -> bool {
    targets.default_level().is_some()
        || targets.iter().any(|(target, _)| target == "nimlab" || target.starts_with("nimlab::"))
}
