//! One thing that a lesson asks a student to do.

use crate::course::Traps;
use crate::game::{Position, Side};
use crate::message::{Event, Subject};
use crate::session::computer::{self, GameResult, Strategy};
use crate::session::context::Context;

pub enum Exercise {
    Judge(Position),
    ChooseSide(Position),
    /// A game from this start, in which the student has this side.
    Play(Position, Side),
    Traps(Traps),
    Write,
}

impl Exercise {
    /// The position that is put on the board, if any, and the student's side. That is the first
    /// where they have none yet.
    pub fn board(&self) -> Option<(&Position, Side)> {
        match self {
            Self::Judge(position) | Self::ChooseSide(position) => Some((position, Side::First)),
            Self::Play(position, side) => Some((position, *side)),
            Self::Traps(_) | Self::Write => None,
        }
    }

    /// Returns the result if it is a game that is over at once.
    pub fn begin(&self, cx: &mut Context) -> Option<GameResult> {
        match self {
            Self::Play(start, side) => {
                return computer::begin(start.clone(), *side, Strategy::Lesson, cx);
            }
            Self::Judge(position) | Self::ChooseSide(position) => {
                cx.say(Event::Board(position.clone()))
            }
            Self::Traps(_) | Self::Write => {}
        }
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
