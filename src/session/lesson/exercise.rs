//! One thing that a lesson asks a student to do.

use crate::course::Traps;
use crate::game::{Position, Side};
use crate::message::{Event, Subject};
use crate::session::computer::{self, GameResult, Strategy};
use crate::session::context::Context;

/// One thing that a lesson asks a student to do.
pub enum Exercise {
    /// Say whether the player to move can force a win in this position.
    Judge(Position),
    /// Choose whether to go first from this start. The game then follows.
    ChooseSide(Position),
    /// Play a game from this start, in which the student has this side.
    Play(Position, Side),
    /// List the traps among these positions.
    Traps(Traps),
    /// Write the rule in their own words.
    Write,
}

impl Exercise {
    /// Returns the position that is put on the board, if any, and the student's side. The side is
    /// the first where they have none yet.
    pub fn board(&self) -> Option<(&Position, Side)> {
        match self {
            Self::Judge(position) | Self::ChooseSide(position) => Some((position, Side::First)),
            Self::Play(position, side) => Some((position, *side)),
            Self::Traps(_) | Self::Write => None,
        }
    }

    /// Shows the board, or begins the game. Returns the result of a game that is over at once.
    pub fn begin(&self, cx: &mut Context) -> Option<GameResult> {
        match self {
            Self::Play(start, side) => computer::begin(start.clone(), *side, Strategy::Lesson, cx),
            Self::Judge(position) | Self::ChooseSide(position) => {
                cx.say(Event::Board(position.clone()));
                None
            }
            Self::Traps(_) | Self::Write => None,
        }
    }
}

/// Returns what lost the student the game that has just ended: a move, or else the side they had.
/// The computer never gives a win back, so it is one thing.
pub fn why_lost(cx: &Context) -> Option<Subject> {
    let current = cx.game.as_ref()?;
    let game = current.finished()?;
    let side = current.side()?;

    let mut mistakes = game.review().listed.into_iter();
    match mistakes.find(|mistake| Side::in_round(mistake.round) == side) {
        Some(mistake) => Some(Subject::LosingMove(Box::new(mistake))),
        None => Some(Subject::LosingSide(game.start().clone())),
    }
}
