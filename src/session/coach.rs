//! The coach, who gives hints, explanations and reviews.

use super::Session;
use super::context::Context;
use crate::game::{Position, Setup};
use crate::message::{Event, Question, Refusal};

/// The step of the hint that gives the move. Step 0 says who can win, and step 1 gives the idea.
const LAST_HINT_STEP: u8 = 2;

/// Remembers the last hint, so that each hint for the same position can say more.
#[derive(Default)]
pub struct Hints {
    /// The last hint. It is in a box since few sessions have one.
    last: Option<Box<Hint>>,
}

/// A hint that has been given.
struct Hint {
    position: Position,
    step: u8,
}

impl Hints {
    /// Returns the next hint for this position, and remembers it.
    fn advance(&mut self, position: Position) -> Event {
        let step = match &self.last {
            Some(last) if last.position == position => (last.step + 1).min(LAST_HINT_STEP),
            _ => 0,
        };
        self.last = Some(Box::new(Hint { position: position.clone(), step }));
        Event::Hint { position, step }
    }
}

impl Session {
    /// Gives a hint, which says more each time that it is asked for in one position.
    pub(super) fn give_hint(&mut self) -> Result<(), Refusal> {
        self.check_has_coach()?;
        let hint = self.hints.advance(self.position_for_coach()?);
        self.help_with(hint);
        Ok(())
    }

    /// Explains who can win the position. A person who has none before them gets a review.
    pub(super) fn explain_why(&mut self) -> Result<(), Refusal> {
        self.check_has_coach()?;
        if !self.cx.is_bot && self.position().is_none() {
            self.cx.say(review_of_last_game(&self.cx).ok_or(Refusal::NoGame)?);
        } else {
            self.help_with(Event::Why(self.position_for_coach()?));
        }
        Ok(())
    }

    /// Says which moves win in the position that the player has before them.
    pub(super) fn list_winning_moves(&mut self) -> Result<(), Refusal> {
        self.check_has_coach()?;
        self.help_with(Event::Moves(self.position_for_coach()?));
        Ok(())
    }

    /// Explains who can win the start of a game that the player names.
    pub(super) fn solve(&mut self, setup: &Setup) -> Result<(), Refusal> {
        self.check_has_coach()?;
        self.check_help_is_allowed()?;
        // A drawn start uses a copy of the dice, so that the game in progress is untouched.
        let start = setup.start(&mut self.cx.dice.clone());
        self.help_with(Event::Solved(start));
        Ok(())
    }

    /// Goes through the mistakes of the game that has just ended.
    pub(super) fn review(&mut self) -> Result<(), Refusal> {
        self.check_has_coach()?;
        self.cx.say(review_of_last_game(&self.cx).ok_or(Refusal::NothingToReview)?);
        Ok(())
    }

    /// Refuses in the arena, and while a teacher has turned the coach off.
    fn check_has_coach(&self) -> Result<(), Refusal> {
        // The second game of a pairing has the same start, so even a review would give it away.
        if self.mode.arena_status().is_some() {
            return Err(Refusal::NoHelpInArena);
        }
        if self.cx.has_coach() { Ok(()) } else { Err(Refusal::CoachOff) }
    }

    /// Refuses where help would be unfair, as in an exam or a game against a classmate.
    fn check_help_is_allowed(&self) -> Result<(), Refusal> {
        if self.mode.allows_help(&self.cx) { Ok(()) } else { Err(Refusal::NoHelpNow) }
    }

    /// Returns the position that the player has before them, if the coach may help with it.
    fn position_for_coach(&self) -> Result<Position, Refusal> {
        self.check_help_is_allowed()?;
        match self.question() {
            Question::Traps(_) | Question::Write => Err(Refusal::NoHelpWithRule),
            _ => self.position().cloned().ok_or(Refusal::NoGame),
        }
    }

    /// Gives help, and lets the mode know, since an answer that had help may not count.
    fn help_with(&mut self, event: Event) {
        self.cx.say(event);
        self.mode.record_help(&mut self.cx);
    }
}

/// Returns the review of the session's game, or `None` unless there is one that is over.
fn review_of_last_game(cx: &Context) -> Option<Event> {
    let current = cx.game.as_ref()?;
    Some(Event::Review(current.finished()?.review(), current.side()))
}
