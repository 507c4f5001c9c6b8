//! One thing that a lesson asks a student to do.

use crate::game::{Position, Side};
use crate::message::{Event, Subject};
use crate::session::computer::{self, GameResult, Opponent};
use crate::session::context::Context;

pub enum Exercise {
    Judge(Position),
    ChooseSide(Position),
    /// A game from this start, in which the student has this side.
    Play(Position, Side),
}

impl Exercise {
    pub fn position(&self) -> &Position {
        let (Self::Judge(position) | Self::ChooseSide(position) | Self::Play(position, _)) = self;
        position
    }

    /// The student's side, or the first where they have none yet.
    pub fn side(&self) -> Side {
        if let Self::Play(_, side) = self { *side } else { Side::First }
    }

    /// Returns the result if it is a game that is over at once.
    pub fn begin(&self, cx: &mut Context) -> Option<GameResult> {
        if let Self::Play(start, side) = self {
            return computer::begin(start.clone(), *side, Opponent::Lesson, cx);
        }
        cx.say(Event::Board(self.position().clone()));
        None
    }
}

/// What lost the game that has just ended. The computer never gives a win back, so it is one thing.
pub fn why_lost(cx: &Context) -> Option<Subject> {
    let current = cx.game.as_ref()?;
    let (game, side) = (current.finished()?, current.side()?);
    let mut mistakes = game.review().listed.into_iter();
    Some(match mistakes.find(|mistake| Side::in_round(mistake.round) == side) {
        Some(mistake) => Subject::LosingMove(Box::new(mistake)),
        None => Subject::LosingSide(game.start().clone()),
    })
}
