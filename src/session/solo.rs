//! Playing one game against the computer, as often as the player likes.

use super::computer::{self, Strategy};
use super::context::Context;
use crate::game::{Position, Rules, Setup};
use crate::message::{Question, Refusal};

/// The mode of a player who plays against the computer. The game itself is in the [`Context`].
pub struct Solo {
    setup: Setup,
}

/// A start that is known to be playable, or that only shows the rules while the sticks are asked.
pub struct NextStart(Position);

impl NextStart {
    /// Returns the position, to tell the rules from.
    pub fn position(&self) -> &Position {
        &self.0
    }
}

impl Solo {
    /// Makes the mode for this game, and begins nothing yet.
    pub fn new(setup: Setup) -> Self {
        Self { setup }
    }

    /// Returns the game that the player has chosen.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Draws the start of the next game, and refuses one that cannot be played. This changes
    /// nothing but the dice, so a refusal costs the player no game.
    pub fn draw_start(&self, cx: &mut Context) -> Result<NextStart, Refusal> {
        let start = self.setup.start(&mut cx.dice);
        if self.asks_for_sticks(cx) {
            return Ok(NextStart(start));
        }
        Ok(NextStart(start.into_playable()?))
    }

    /// Forgets the last game and begins the next, unless the player is to choose the sticks first.
    pub fn begin(&self, NextStart(start): NextStart, cx: &mut Context) {
        cx.game = None;
        if !self.asks_for_sticks(cx) {
            self.begin_at(start, cx);
        }
    }

    /// Returns what is asked while no game is on: the sticks before a game, and "again?" after one.
    pub fn question(&self, cx: &Context) -> Question {
        if cx.game.is_none() { Question::Sticks } else { Question::Again }
    }

    /// Begins the game with this many sticks, or refuses a number that cannot be played.
    pub fn choose_sticks(&self, sticks: u64, cx: &mut Context) -> Result<(), Refusal> {
        let least = match &self.setup.rules {
            Rules::TakeAway { takes, .. } => takes.smallest(),
            _ => 1,
        };
        let start =
            self.setup.at(&[sticks]).into_playable().map_err(|_| Refusal::Sticks { least })?;
        self.begin_at(start, cx);
        Ok(())
    }

    /// Goes on to another game of the same kind.
    pub fn play_again(&self, cx: &mut Context) -> Result<(), Refusal> {
        let start = self.draw_start(cx)?;
        self.begin(start, cx);
        Ok(())
    }

    /// Whether the player chooses the number of sticks before each game. A bot is never asked.
    fn asks_for_sticks(&self, cx: &Context) -> bool {
        self.setup.asks_for_sticks() && !cx.is_bot
    }

    fn begin_at(&self, start: Position, cx: &mut Context) {
        let result = computer::begin(start, self.setup.side, Strategy::Level, cx);
        computer::offer_review(result, cx);
    }
}
