//! The lessons' text and positions, read from `src/course/lessons.toml`.

use std::sync::LazyLock;

use rand::SeedableRng;
use serde::Deserialize;

use super::Mark;
use crate::game::{Dice, MAX_HEAPS, Position, Setup};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Course {
    lesson: [Plan; Mark::LESSONS],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plan {
    pub title: Prose,
    #[serde(rename = "step")]
    pub steps: Vec<Step>,
    pub idea: Prose,
    pub check: Check,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub say: Option<Prose>,
    pub task: Task,
    pub game: Start,
    pub reason: Prose,
}

#[derive(Deserialize, PartialEq, Eq)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    Judge,
    Play,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    /// The rules of each of the games that must be won in a row.
    pub games: [Start; 2],
    pub heaps: usize,
    pub smallest: u64,
    pub largest: u64,
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Prose(pub String);

impl TryFrom<String> for Prose {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if !text.chars().all(|c| c == '\n' || (' '..='~').contains(&c)) {
            Err("use plain ASCII, which every terminal shows")
        } else if text.contains('?') || text.contains("...") {
            Err("leave out ? and ..., which tell programs that a reply is over")
        } else {
            Ok(Self(text))
        }
    }
}

#[derive(Deserialize)]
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

static COURSE: LazyLock<Result<Course, String>> =
    LazyLock::new(|| read(include_str!("lessons.toml")));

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

/// Says at start-up what is wrong with an edited file, before any student meets it.
pub fn check_lessons() -> Result<(), String> {
    COURSE
        .as_ref()
        .map(drop)
        .map_err(|cause| format!("mend src/course/lessons.toml and build again: {cause}"))
}

/// Lessons count from 1.
pub fn plan(number: usize) -> Option<&'static Plan> {
    COURSE.as_ref().ok()?.lesson.get(number.checked_sub(1)?)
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
