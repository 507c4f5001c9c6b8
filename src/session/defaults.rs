//! What a session starts with.

use std::sync::Arc;

use crate::course::Course;
use crate::game::{Level, Setup};
use crate::message::TeacherKey;

#[derive(Clone, Debug)]
pub struct Defaults {
    pub game: Setup,
    pub level: Level,
    pub seed: Option<u64>,
    /// None where there is no server.
    pub teacher_key: Option<TeacherKey>,
    pub course: Arc<Course>,
}

#[cfg(any(test, fuzzing))]
impl Defaults {
    pub fn for_tests() -> Self {
        static COURSE: std::sync::LazyLock<Arc<Course>> =
            std::sync::LazyLock::new(|| Course::read(Course::BUILT_IN.as_bytes()).unwrap().into());
        let course = COURSE.clone();
        Self {
            teacher_key: Some(TeacherKey::of("the teacher's key")),
            course,
            game: "classic".parse().unwrap(),
            level: Level::Random,
            seed: Some(1),
        }
    }
}
