//! What a session can be asked between steps.

use std::sync::Arc;
use std::time::Instant;

use super::Session;
use super::context::CurrentGame;
use super::mode::Mode;
use crate::course::{Bookmark, Mark, Progress};
use crate::game::{Game, GameState, Level, Move, Position, Side, Start};
use crate::language;
use crate::lobby::{Activity, Member, Name, Teacher};
use crate::message::{BadLine, CloseReason, Command, Question};

impl Session {
    pub fn question(&self) -> Question {
        self.mode.question(&self.cx)
    }

    /// What this line means now.
    pub fn read(&self, line: Result<String, BadLine>) -> Command {
        language::read(line, (!self.cx.is_bot).then(|| self.question()).as_ref())
    }

    pub fn is_bot(&self) -> bool {
        self.cx.is_bot
    }

    /// The position that the player has to think about.
    pub fn position(&self) -> Option<&Position> {
        self.mode.position(&self.cx)
    }

    /// Why the session has ended, once it has.
    pub fn close_reason(&self) -> Option<CloseReason> {
        self.mode.close_reason()
    }

    /// When the time for a move runs out. Both players watch it, as the mover's task may be stuck
    /// in a write.
    pub fn deadline(&self) -> Option<Instant> {
        self.mode.deadline()
    }
}

/// What a page shows beside the events.
impl Session {
    /// The game that is on, or the last one, and the player's side in it.
    pub fn game(&self) -> Option<(&GameState, Option<Side>)> {
        self.cx.game.as_ref().map(|game| (game.state(), game.side()))
    }

    pub fn finished_game(&self) -> Option<&Game> {
        self.cx.game.as_ref()?.finished()
    }

    /// The moves of [`Self::game`]. At a table there may be more than the player has been told.
    pub fn moves_so_far(&self) -> Vec<Move> {
        if let Mode::Following(following) = &self.mode {
            return following.game().map_or(Vec::new(), |game| game.moves().into());
        }
        match &self.cx.game {
            Some(CurrentGame::Computer { game, .. }) => game.moves().to_vec(),
            Some(CurrentGame::Table { record: Some(game), .. }) => game.moves().to_vec(),
            Some(CurrentGame::Table { state, .. }) => {
                let game = self.cx.member.as_ref().and_then(Member::game);
                game.filter(|game| game.id() == state.id())
                    .map_or(Vec::new(), |game| game.moves().into())
            }
            None => Vec::new(),
        }
    }

    /// If the player is being asked how many sticks to start with, the number that a table has.
    pub fn usual_sticks(&self) -> Option<u64> {
        let Mode::Solo(solo) = &self.mode else { return None };
        let Start::Asked(sticks) = solo.setup().variant.start else { return None };
        (self.question() == Question::Sticks).then_some(sticks)
    }

    pub fn name(&self) -> Option<Name> {
        self.cx.member.as_ref().map(Member::name)
    }

    pub fn teacher(&self) -> Option<Teacher<'_>> {
        self.cx.teacher().ok()
    }

    pub fn level(&self) -> Level {
        self.cx.level
    }

    pub fn login(&self) -> Option<&Arc<str>> {
        self.account.login()
    }

    /// The marks that are saved, and those that are not.
    pub fn marks(&self) -> (Vec<Mark>, Vec<Mark>) {
        self.account.marks()
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        self.account.bookmark()
    }

    pub fn progress(&self) -> Option<Progress> {
        self.mode.progress()
    }

    /// In an exam, the positions answered and how many there are.
    pub fn exam_score(&self) -> Option<(usize, usize)> {
        if let Mode::Exam(exam) = &self.mode { Some(exam.exam().score()) } else { None }
    }

    pub fn activity(&self) -> Activity {
        self.mode.activity()
    }
}
