//! How a student is doing in a lesson's check.

use crate::course::{Check, Run};
use crate::message::LessonEvent;
use crate::session::context::Context;

pub struct CheckScore {
    pub run: Run,
    pub lost: usize,
    /// Whether the coach has helped with the game in hand.
    helped: bool,
}

impl CheckScore {
    pub fn new(check: &Check, cx: &mut Context) -> Self {
        Self { run: Run::new(check, &mut cx.unseeded_dice), lost: 0, helped: false }
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        self.helped = true;
        cx.say(LessonEvent::WillNotCount);
    }

    /// Counts a game that is over, and returns whether it passed the check.
    pub fn count(&mut self, is_won: bool, check: &Check, cx: &mut Context) -> bool {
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
