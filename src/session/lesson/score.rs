//! How a student is doing in a lesson's check.

use crate::course::{Check, CheckRun, Mark};
use crate::message::{LessonEvent, Tried, TryDetail};
use crate::records::EntryKind;
use crate::session::context::Context;

pub struct CheckScore {
    pub run: CheckRun,
    pub lost: usize,
    /// Whether the coach has helped with the game in hand.
    helped: bool,
}

impl CheckScore {
    pub fn new(check: &Check, cx: &mut Context) -> Self {
        Self { run: CheckRun::new(check, &mut cx.unseeded_dice), lost: 0, helped: false }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        self.helped = true;
        cx.say(LessonEvent::WillNotCount);
    }

    /// Counts a game that is over, and returns whether it passed the check.
    pub fn count(&mut self, is_won: bool, mark: Mark, check: &Check, cx: &mut Context) -> bool {
        let kind = match (is_won, self.helped, self.run.to_go()) {
            (false, ..) => EntryKind::LostGame,
            (true, true, _) => EntryKind::HelpedGame,
            (true, false, 1) => EntryKind::PassedCheck,
            (true, false, _) => EntryKind::WonGame,
        };
        if let Some((game, side)) = cx.game.as_ref().and_then(|it| it.finished().zip(it.side())) {
            let (number, needed) = (self.run.won() + 1, check.games.len());
            let detail = TryDetail::Game { game: game.clone(), side, number, needed };
            cx.out.tried = Some(Box::new(Tried { kind, mark, detail }));
        }
        if !is_won || self.helped {
            cx.say(if is_won { LessonEvent::NotCounted } else { LessonEvent::CheckStartsAgain });
            *self = Self { lost: self.lost + usize::from(!is_won), ..Self::new(check, cx) };
            return false;
        }
        self.run.count_win();
        let (won, to_go) = (self.run.won(), self.run.to_go());
        cx.out.events.extend((to_go > 0).then_some(LessonEvent::Won { won, to_go }.into()));
        to_go == 0
    }
}
