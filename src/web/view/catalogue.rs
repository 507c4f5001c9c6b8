//! What a page is told once, as it connects: the games, the levels and the lessons.

use serde_json::{Value, json};

use crate::driver::Services;
use crate::game::{Convention, Level, Numbers, Rules, Start, VARIANTS, Variant};
use crate::language::text;
use crate::web::PublicUrl;

/// Returns the catalogue. Call it once for each run of the server, as it draws the run's number.
pub fn catalogue(services: &Services, version: &str, public_url: Option<&PublicUrl>) -> Value {
    let defaults = &services.defaults;
    let course = &defaults.course;
    json!({
        "version": version,
        // By this a page that has lost its session can tell whether the server was restarted.
        "run": rand::random::<u32>(),
        "url": public_url.map(PublicUrl::to_string),
        "linePort": defaults.ports.as_ref().map(|ports| ports.line),
        "opening": defaults.game.variant.name,
        "games": VARIANTS.iter().map(describe_game).collect::<Value>(),
        "levels": Level::ALL.map(|level| json!([level.name(), text::describe_level(level)])),
        "lessons": (1..=course.lesson_count())
            .map(|number| course.title(number))
            .collect::<Value>(),
    })
}

/// Returns what the chooser offers for a game. A choice that the game does not have is null.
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
    let has_choice_of_ending =
        matches!(variant.rules, Rules::TakeAway { .. } | Rules::Primes { .. });
    json!({
        "name": variant.name,
        "title": variant.title,
        "summary": variant.summary,
        "several": variant.allows_several_heaps,
        "start": start,
        "takes": takes,
        "times": times,
        "misere": has_choice_of_ending.then(|| variant.rules.convention() == Convention::Misere),
    })
}
