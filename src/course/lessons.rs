//! The lessons' text and positions, read from `src/course/lessons.toml`.

use std::sync::Arc;

use rand::SeedableRng;
use serde::Deserialize;

use crate::game::{Dice, MAX_HEAPS, Position, Setup};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Course {
    lesson: Vec<Plan>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub title: Prose,
    #[serde(rename = "step")]
    pub steps: Vec<Step>,
    pub idea: Prose,
    pub check: Check,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub say: Option<Prose>,
    pub task: Task,
    pub game: Start,
    pub reason: Prose,
}

#[derive(Debug, Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Judge,
    Play,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// The rules of each of the games that must be won in a row.
    pub games: [Start; 2],
    pub heaps: usize,
    pub smallest: u64,
    pub largest: u64,
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Prose(pub Arc<str>);

impl TryFrom<String> for Prose {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if !text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)) {
            Err("use plain ASCII, which every terminal shows")
        } else if text.contains('?') || text.contains("...") {
            Err("leave out ? and ..., which tell programs that a reply is over")
        } else {
            Ok(Self(text.into()))
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Start {
    pub setup: Setup,
    pub position: Position,
}

impl TryFrom<String> for Start {
    type Error = crate::game::SetupError;

    fn try_from(notation: String) -> Result<Self, Self::Error> {
        let setup: Setup = notation.parse()?;
        Ok(Self { position: setup.start(&mut Dice::seed_from_u64(0)).playable()?, setup })
    }
}

impl Course {
    pub const BUILT_IN: &str = include_str!("lessons.toml");

    /// The error names the slip.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        read(&String::from_utf8_lossy(bytes))
    }

    pub fn count(&self) -> usize {
        self.lesson.len()
    }

    /// Lessons count from 1.
    pub fn plan(&self, number: usize) -> &Plan {
        &self.lesson[number - 1]
    }

    pub fn title(&self, number: usize) -> &str {
        &self.plan(number).title.0
    }
}

fn read(text: &str) -> Result<Course, String> {
    let course: Course = toml::from_str(text).map_err(|error| error.to_string())?;
    for Plan { title, check, .. } in &course.lesson {
        let is_playable = |Start { setup, .. }: &Start| {
            let most = if setup.variant.several { MAX_HEAPS } else { 1 };
            (1..=most).contains(&check.heaps)
                && (1..=check.largest).contains(&check.smallest)
                && [check.smallest, check.largest]
                    .iter()
                    .all(|&size| setup.at(&vec![size; check.heaps]).playable().is_ok())
        };
        if !check.games.iter().all(is_playable) {
            return Err(format!(
                "the check of {:?} can draw a start that cannot be played",
                title.0
            ));
        }
    }
    Ok(course)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_in_the_file_is_named() {
        let text = include_str!("lessons.toml");
        assert!(read(text).is_ok());
        let slips = [
            ("title = \"", "title = \"Why? ", "leave out ?"),
            ("game = \"", "game = \"chess ", "no game of that name"),
            ("reason =", "raeson =", "raeson"),
            ("smallest = ", "smallest = 999", "cannot be played"),
        ];
        for (right, wrong, cause) in slips {
            let error = read(&text.replace(right, wrong)).err().unwrap();
            assert!(error.contains(cause), "{error}");
        }
    }
}
