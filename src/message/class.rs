//! What a teacher is told, and what the arena tells its players.

use std::time::Duration;

use crate::lobby::{Activity, ClassRow, FinalRank, Name, Standings};

#[derive(Debug)]
pub enum TeacherEvent {
    Recognised,
    Class(Vec<ClassRow>),
    Kicked(Name),
    /// The student who is watched has begun to do this.
    Watched(Name, Activity),
    StudentLeft(Name),
    StoppedWatching,
    ArenaStarted {
        title: &'static str,
        length: Duration,
    },
    ArenaStopped {
        has_cancelled_games: bool,
    },
}

#[derive(Debug)]
pub enum ArenaEvent {
    Joined,
    /// For running out of time.
    Paused,
    Left,
    /// Their score has gone to another connection, or their login is over.
    Displaced,
    Over(FinalRank),
    /// With the name under which the player is in them.
    Standings(Standings, Option<Name>),
}
