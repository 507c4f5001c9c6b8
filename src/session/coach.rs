//! Hints, explanations and second chances.

use super::{Mode, Obeyed, Session, Sitting};
use crate::game::{Player, Setup, Side};
use crate::message::{Event, Refusal};

impl Session {
    pub(super) fn hint(&mut self) -> Obeyed {
        self.check_help_is_fair()?;
        let position = self.facing().ok_or(Refusal::NoGame)?.clone();
        let step = match self.hinted.as_deref() {
            Some((hinted, step)) if *hinted == position => (step + 1).min(2),
            _ => 0,
        };
        self.hinted = Some(Box::new((position.clone(), step)));
        self.help_with(Event::Hint { position, step })
    }

    pub(super) fn why(&mut self) -> Obeyed {
        self.check_help_is_fair()?;
        let position = self.facing().ok_or(Refusal::NoGame)?.clone();
        self.help_with(Event::Why(position))
    }

    pub(super) fn solve(&mut self, setup: &Setup) -> Obeyed {
        self.check_help_is_fair()?;
        // A drawn start comes from a copy of the dice, so that the game in progress is untouched.
        let position = setup.start(&mut self.dice.clone());
        self.help_with(Event::Solved(position))
    }

    pub(super) fn review(&mut self) -> Obeyed {
        let finished = self.sitting.as_ref().filter(|sitting| sitting.game.outcome().is_some());
        let Sitting { game, side } = finished.ok_or(Refusal::NothingToReview)?;
        self.tell(Event::Review(game.review(), *side))
    }

    pub(super) fn undo(&mut self) -> Obeyed {
        self.check_moves_may_change()?;
        let Sitting { game, side } = self.sitting.as_ref().ok_or(Refusal::NothingToUndo)?;
        let last_own = (0..game.moves().len()).rfind(|&round| Some(Side::in_round(round)) == *side);
        self.go_back(last_own.ok_or(Refusal::NothingToUndo)?)
    }

    pub(super) fn retry(&mut self) -> Obeyed {
        self.check_moves_may_change()?;
        let Sitting { game, side } = self.sitting.as_ref().ok_or(Refusal::NothingToRetry)?;
        let round =
            side.and_then(|side| game.first_mistake(side)).ok_or(Refusal::NothingToRetry)?;
        self.give_up_solo();
        self.go_back(round)
    }

    fn go_back(&mut self, round: usize) -> Obeyed {
        let Some(Sitting { game, .. }) = &mut self.sitting else { return Ok(()) };
        let is_new = game.outcome().is_some();
        *game = game.before_round(round);
        let position = game.position().clone();
        self.out.events.extend(is_new.then(|| Event::Began(position.clone())));
        self.say(Event::WentBack { round });
        self.help_with(Event::Board(position))
    }

    fn check_help_is_fair(&self) -> Obeyed {
        match self.mode {
            Mode::Exam(_) => Err(Refusal::NoHelpNow),
            Mode::Table(_) if self.live().is_some() => Err(Refusal::NoHelpNow),
            _ => Ok(()),
        }
    }

    fn check_moves_may_change(&self) -> Obeyed {
        let is_with_classmate =
            |sitting: &Sitting| !sitting.game.players().0.contains(&Player::Computer);
        let is_final = matches!(self.mode, Mode::Exam(_))
            || self.sitting.as_ref().is_some_and(is_with_classmate);
        if is_final { Err(Refusal::NoGoingBack) } else { Ok(()) }
    }

    fn help_with(&mut self, event: Event) -> Obeyed {
        self.note_help();
        self.tell(event)
    }
}
