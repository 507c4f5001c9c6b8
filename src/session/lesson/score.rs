//! How a student is doing in a lesson's check.

use crate::course::{Check, CheckRun, Mark};
use crate::message::{LessonEvent, MarkAttempt, TryDetail};
use crate::records::EntryKind;
use crate::session::context::Context;

/// A student's score in a check, which they pass by winning all its games in a row without help.
pub struct CheckScore {
    /// The present try at the check, which has the games won in a row.
    pub run: CheckRun,
    /// How many games were lost since the lesson was started.
    pub lost: usize,
    /// Whether the coach has helped with the present game.
    was_helped: bool,
}

impl CheckScore {
    /// Begins a first try at the check.
    pub fn new(check: &Check, cx: &mut Context) -> Self {
        Self { run: CheckRun::new(check, &mut cx.unseeded_dice), lost: 0, was_helped: false }
    }

    /// Records that the coach has helped with the present game, and says that it will not count.
    pub fn record_help(&mut self, cx: &mut Context) {
        self.was_helped = true;
        cx.say(LessonEvent::WillNotCount);
    }

    /// Counts a game that is over, and returns whether it passed the check. The check starts again
    /// after a loss, and after a win that had help.
    pub fn count_game(
        &mut self,
        is_won: bool,
        mark: Mark,
        check: &Check,
        cx: &mut Context,
    ) -> bool {
        self.add_to_history(is_won, mark, check, cx);
        if !is_won {
            cx.say(LessonEvent::CheckStartsAgain);
            self.lost += 1;
            self.start_again(check, cx);
            return false;
        }
        if self.was_helped {
            cx.say(LessonEvent::NotCounted);
            self.start_again(check, cx);
            return false;
        }

        self.run.record_win();
        let to_go = self.run.to_go();
        if to_go > 0 {
            cx.say(LessonEvent::Won { won: self.run.won(), to_go });
        }
        to_go == 0
    }

    /// Begins another try at the check.
    fn start_again(&mut self, check: &Check, cx: &mut Context) {
        self.run = CheckRun::new(check, &mut cx.unseeded_dice);
        self.was_helped = false;
    }

    /// Passes the game that has just ended to the student's history. Call it before the game is
    /// counted.
    fn add_to_history(&self, is_won: bool, mark: Mark, check: &Check, cx: &mut Context) {
        let Some(current) = &cx.game else { return };
        let Some(game) = current.finished() else { return };
        let Some(side) = current.side() else { return };

        let kind = if !is_won {
            EntryKind::LostGame
        } else if self.was_helped {
            EntryKind::HelpedGame
        } else if self.run.to_go() == 1 {
            EntryKind::PassedCheck
        } else {
            EntryKind::WonGame
        };
        let number = self.run.won() + 1;
        let needed = check.games.len();
        let detail = TryDetail::Game { game: game.clone(), side, number, needed };
        cx.out.tried = Some(Box::new(MarkAttempt { kind, mark, detail }));
    }
}
