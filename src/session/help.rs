//! Fits `help` and `rules` to what the player is doing.

use super::Session;
use super::mode::Mode;
use crate::game::Position;
use crate::message::{Doing, Event, Question, Refusal, Situation};

impl Session {
    /// Sums up what the player is doing, so that `help` can list the commands that fit.
    pub(super) fn situation(&self) -> Situation {
        let doing = match self.mode {
            _ if self.cx.is_teacher => Doing::Teaching,
            Mode::Solo(_) if self.question() != Question::Again => Doing::Playing,
            Mode::Solo(_) | Mode::Free | Mode::Closed(_) => Doing::BetweenGames,
            Mode::Together(_) => Doing::Together,
            Mode::Lesson(_) => Doing::Lesson,
            Mode::Practice(_) => Doing::Practice,
            Mode::Exam(_) => Doing::Exam,
            Mode::Arena(_) => Doing::Arena,
            Mode::Table(_) if !self.mode.is_watching() => Doing::Table,
            Mode::Table(_) | Mode::Following(_) => Doing::Watching,
        };
        let is_playing = self.cx.live_game().is_some() && !self.mode.is_watching();
        Situation {
            doing,
            can_resign: is_playing || matches!(self.mode, Mode::Exam(_)),
            can_review: self.cx.game.as_ref().is_some_and(|game| game.finished().is_some()),
            has_coach: self.cx.has_coach(),
            has_server: self.cx.member.is_some(),
        }
    }

    /// Tells the rules of the game that the player has before them.
    pub(super) fn say_rules(&mut self) -> Result<(), Refusal> {
        let position = self.position_for_rules().ok_or(Refusal::NoGame)?;
        self.cx.say(Event::Rules(position));
        Ok(())
    }

    /// Returns some position of the game that the player has before them, to take the rules from.
    fn position_for_rules(&mut self) -> Option<Position> {
        if let Some(position) = self.position() {
            return Some(position.clone());
        }
        if let Some(last_game) = &self.cx.game {
            return Some(last_game.state().start().clone());
        }
        if let Question::Traps(traps) = self.question() {
            return Some(traps.largest().clone());
        }
        // The player has yet to choose the sticks. Drawing from `cx.dice` here would change the
        // games that a seed gives.
        let Mode::Solo(solo) = &self.mode else { return None };
        Some(solo.setup().start(&mut self.cx.unseeded_dice))
    }
}
