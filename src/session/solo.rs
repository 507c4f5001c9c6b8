//! Playing one game against the computer, as often as the player likes.

use super::computer::{self, Strategy};
use super::context::Context;
use crate::game::{Position, Rules, Setup};
use crate::message::{Question, Refusal};

pub struct Solo {
    setup: Setup,
}

/// A start that is known to be playable, or that only shows the rules while the sticks are asked.
pub struct NextStart(pub Position);

impl Solo {
    pub fn new(setup: Setup) -> Self {
        Self { setup }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Changes nothing but the dice, so a refusal costs the player no game.
    pub fn next_start(&self, cx: &mut Context) -> Result<NextStart, Refusal> {
        let start = self.setup.start(&mut cx.dice);
        Ok(NextStart(if self.asks_for_sticks(cx) { start } else { start.playable()? }))
    }

    pub fn begin(&self, NextStart(start): NextStart, cx: &mut Context) {
        cx.game = None;
        if !self.asks_for_sticks(cx) {
            self.begin_at(start, cx);
        }
    }

    /// What is asked while no game is on.
    pub fn question(&self, cx: &Context) -> Question {
        if cx.game.is_none() { Question::Sticks } else { Question::Again }
    }

    pub fn choose_sticks(&self, sticks: u64, cx: &mut Context) -> Result<(), Refusal> {
        let least = if let Rules::TakeAway { takes, .. } = &self.setup.rules {
            takes.smallest()
        } else {
            1
        };
        let start = self.setup.at(&[sticks]).playable().map_err(|_| Refusal::Sticks { least })?;
        self.begin_at(start, cx);
        Ok(())
    }

    pub fn play_again(&self, cx: &mut Context) -> Result<(), Refusal> {
        self.begin(self.next_start(cx)?, cx);
        Ok(())
    }

    fn asks_for_sticks(&self, cx: &Context) -> bool {
        self.setup.asks_for_sticks() && !cx.is_bot
    }

    fn begin_at(&self, start: Position, cx: &mut Context) {
        let result = computer::begin(start, self.setup.side, Strategy::Level, cx);
        computer::offer_review(result, cx);
    }
}
