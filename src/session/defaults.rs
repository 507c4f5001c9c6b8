//! What a session starts with.

use crate::game::{Level, Setup};

#[derive(Clone, Debug)]
pub struct Defaults {
    pub game: Setup,
    pub level: Level,
    pub seed: Option<u64>,
}

#[cfg(any(test, fuzzing))]
impl Defaults {
    pub fn for_tests() -> Self {
        Self { game: "classic".parse().unwrap(), level: Level::Random, seed: Some(1) }
    }
}
