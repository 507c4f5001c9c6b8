//! The settings that every session of a process starts with.

use std::sync::Arc;

use crate::course::Course;
use crate::game::{Level, Setup};
use crate::message::{ServerAddress, TeacherKey};

/// What a session starts with.
#[derive(Clone, Debug)]
pub struct Defaults {
    /// The game that a session opens with, and that is meant when a command names none.
    pub game: Setup,
    /// How well the computer plays, until the player chooses another level.
    pub level: Level,
    /// The seed that makes every session's starts and the computer's moves repeatable.
    pub seed: Option<u64>,
    /// The key that gives a teacher's rights, or `None` where there is no server.
    pub teacher_key: Option<TeacherKey>,
    /// The lessons.
    pub course: Arc<Course>,
    /// The server's ports, or `None` where there is no server.
    pub ports: Option<Ports>,
}

/// The ports that a server listens on, and the address under which students know it.
#[derive(Clone, Debug)]
pub struct Ports {
    /// The port for terminals and bots.
    pub line: u16,
    /// The port for the page, if that is served.
    pub web: Option<u16>,
    /// The address to give to students, or `None` unless the server was told its address.
    pub public: Option<ServerAddress>,
}

#[cfg(any(test, fuzzing))]
impl Defaults {
    /// Returns the classic game against a random computer, with seed 1 and the built-in lessons.
    pub fn for_tests() -> Self {
        static COURSE: std::sync::LazyLock<Arc<Course>> =
            std::sync::LazyLock::new(|| Course::read(Course::BUILT_IN).unwrap().into());
        let course = COURSE.clone();
        Self {
            teacher_key: Some(TeacherKey::from_text("the teacher's key")),
            course,
            game: "classic".parse().unwrap(),
            level: Level::Random,
            seed: Some(1),
            ports: None,
        }
    }
}
