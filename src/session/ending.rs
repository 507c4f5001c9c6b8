//! The ways out of a game, an exam or the session. Each gives exactly one result.

use super::{Mode, Obeyed, Session, Sitting};
use crate::game::{LogEntry, Outcome, Reason};
use crate::message::{CloseReason, Ending, Event, Refusal};

impl Session {
    pub(super) fn resign(&mut self) -> Obeyed {
        match (&self.mode, self.live().and_then(|sitting| sitting.side)) {
            (Mode::Exam(_), _) => self.end_exam(),
            (_, None) => return Err(Refusal::NoGame),
            (Mode::Table(_), Some(_)) => return self.ask_lobby(|member, _| member.resign()),
            (_, Some(side)) => self.finish_solo(Outcome::forfeit(side, Reason::Resigned)),
        }
        Ok(())
    }

    pub(super) fn become_bot(&mut self) -> Obeyed {
        self.check_not_playing_classmate()?;
        // A program never meant to play the opening game, so that is no loss.
        if !self.is_bot && matches!(self.mode, Mode::Solo(_)) && self.live().is_some() {
            self.end_solo(Outcome { winner: None, reason: Reason::Left });
        }
        self.switch_to(Mode::Free);
        self.is_bot = true;
        self.tell(Event::Hello)
    }

    pub(super) fn close(&mut self, reason: CloseReason) -> Obeyed {
        self.leave_table(reason.game_ending());
        self.end_exam();
        if let Some(side) = self.live().and_then(|sitting| sitting.side) {
            self.end_solo(Outcome::forfeit(side, reason.game_ending()));
        }
        self.mode = Mode::Closed(reason);
        // The name is free before the goodbye is sent, so that it can be used again at once.
        self.member = None;
        self.save_unsaved();
        Ok(())
    }

    /// Gives up whatever is going on, for something else.
    pub(super) fn switch_to(&mut self, mode: Mode) {
        self.leave_table(Reason::Left);
        self.wind_up();
        self.mode = mode;
    }

    /// Ends all that is this session's own to end.
    pub(super) fn wind_up(&mut self) {
        self.stop_watching(Reason::Left);
        self.give_up_solo();
        self.end_exam();
        (self.sitting, self.hinted) = (None, None);
    }

    /// Ends the game on the board and tells the player. The game's owner logs the entry.
    pub(super) fn show_end(&mut self, outcome: Outcome) -> Option<LogEntry> {
        let Sitting { game, side } = self.sitting.as_mut()?;
        let (players, position) = (game.players().clone(), game.position().clone());
        self.out.events.push(Event::Ended(Ending { players, side: *side, outcome, position }));
        Some(game.end(outcome))
    }
}
