//! A teacher watching one student, whatever the student does.
//!
//! The student's session shows the lobby its screen after each step. The teacher's session compares
//! that with the last screen that it saw, and says what has changed.

use std::sync::Arc;

use super::context::Context;
use super::current_game::CurrentGame;
use super::mode::Transition;
use super::seat::end_watched_game;
use crate::game::{Game, Player, Position, Reason, SharedName};
use crate::lobby::StudentScreen;
use crate::message::{Aside, Event, TeacherEvent};

/// How many rounds are shown at once. Any before them are skipped.
const MAX_ROUNDS_SHOWN: usize = 100;

/// The mode of a teacher who follows a student.
pub struct Following {
    student: SharedName,
    /// The last screen that the teacher was shown, or `None` until the first has come.
    last_screen: Option<Arc<StudentScreen>>,
}

impl Following {
    /// Begins to follow a student, whose first screen comes later as news.
    pub fn new(student: SharedName) -> Self {
        Self { student, last_screen: None }
    }

    /// Returns the student's name.
    pub fn student(&self) -> &SharedName {
        &self.student
    }

    /// Returns the last screen that the teacher was shown.
    pub fn screen(&self) -> Option<&StudentScreen> {
        self.last_screen.as_deref()
    }

    /// Returns the position that the student is asked about.
    pub fn position(&self) -> Option<&Position> {
        self.screen()?.position.as_ref()
    }

    /// Returns the student as a player, who has a name here even against the computer.
    fn player(&self) -> Player {
        Player::Named(self.student.clone())
    }

    /// Shows the student's screen if there is a new one, or leaves the mode if they have gone.
    pub fn fetch_news(&mut self, cx: &mut Context) -> Transition {
        if let Ok(teacher) = cx.teacher()
            && let Ok(new_screen) = teacher.take_screen()
        {
            if let Some(screen) = new_screen {
                self.show_screen(screen, cx);
            }
            return Transition::Stay;
        }
        end_watched_game(Reason::Left, cx);
        cx.say(TeacherEvent::StudentLeft(self.student.clone()));
        Transition::Leave
    }

    /// Tells the teacher how this screen differs from the last, in the order in which it happened.
    fn show_screen(&mut self, screen: Arc<StudentScreen>, cx: &mut Context) {
        self.student = screen.name.clone();
        cx.deadline = screen.deadline;
        let events_before = cx.out.events.len();

        let continued_game = self.last_view_of_game(&screen);
        if continued_game.is_none() {
            end_watched_game(Reason::Left, cx);
            cx.game = None;
        }

        // A new answer was given before all else that is new.
        if self.screen().is_some_and(|last| last.last_answer != screen.last_answer) {
            show_last_answer(&screen, cx);
        }

        // If the student has changed their activity, the rest of the old game came before that
        // change, and a new game came after it.
        match (continued_game, &screen.game) {
            (Some(old), Some(game)) => {
                if old.outcome().is_none() {
                    self.show_continued_game(old, game, cx);
                }
                self.show_activity(&screen, cx);
            }
            (_, Some(game)) => {
                self.show_activity(&screen, cx);
                self.show_new_game(game, cx);
            }
            (_, None) => self.show_activity(&screen, cx),
        }

        let has_said_anything = cx.out.events.len() > events_before;
        if let Some(position) = &screen.position
            && (has_said_anything || self.position() != Some(position))
        {
            cx.say(Event::Board(position.clone()));
        }

        // An answer from before the teacher began to watch is added at the end.
        if self.last_screen.is_none() {
            show_last_answer(&screen, cx);
        }
        self.mention_presence(&screen, cx);
        self.last_screen = Some(screen);
    }

    /// Returns this screen's game as it was on the last screen, if both screens have the same game.
    fn last_view_of_game(&self, screen: &StudentScreen) -> Option<&Game> {
        let old = self.screen()?.game.as_ref()?;
        let new = screen.game.as_ref()?;
        (old.id() == new.id()).then_some(old)
    }

    /// Says who the student is and what they are doing, and then what they are asked. Each is left
    /// out if it has not changed.
    fn show_activity(&self, screen: &Arc<StudentScreen>, cx: &mut Context) {
        let has_same_heading = self.screen().is_some_and(|last| {
            last.activity == screen.activity
                && last.name == screen.name
                && last.student == screen.student
        });
        if !has_same_heading {
            cx.say(TeacherEvent::Watched(screen.clone()));
        }

        let has_same_prompt = self.screen().is_some_and(|last| last.prompt == screen.prompt);
        if let Some(prompt) = &screen.prompt
            && (!has_same_heading || !has_same_prompt)
        {
            cx.say(TeacherEvent::Prompted(prompt.clone()));
        }
    }

    /// Shows a game that the teacher has not seen, from its rules on.
    fn show_new_game(&self, game: &Game, cx: &mut Context) {
        cx.say(Event::Intro(game.start().clone()));
        cx.say(Event::Began(game.start().clone()));
        self.show_rounds(game, 0, cx);
    }

    /// Shows what has happened in a game since it was as `old` has it.
    fn show_continued_game(&self, old: &Game, game: &Game, cx: &mut Context) {
        let move_pairs = old.moves().iter().zip(game.moves());
        let common_rounds = move_pairs.take_while(|(before, after)| before == after).count();
        // After an undo, the two have fewer rounds in common than the teacher has seen.
        if common_rounds < old.round() {
            cx.say(Event::WentBack { round: common_rounds });
        }
        self.show_rounds(game, common_rounds, cx);
    }

    /// Shows the game from this round on, and its end if it has one. It becomes the teacher's
    /// current game, so that they can review it.
    fn show_rounds(&self, game: &Game, first_unseen: usize, cx: &mut Context) {
        let first_shown = first_unseen.max(game.round().saturating_sub(MAX_ROUNDS_SHOWN));
        let mut state = game.at_start().with_human_named(&self.player());
        for &play in game.moves() {
            let round = state.play_unchecked(play);
            if round.number >= first_shown {
                cx.say(Event::Round(round, None));
            }
        }

        let record = Some(Arc::new(game.clone().with_human_named(&self.player())));
        let mut current = CurrentGame::Table { state, side: None, record };
        if let Some(outcome) = game.outcome() {
            cx.say(current.end(outcome).event);
        }
        cx.game = Some(current);
    }

    /// Says so if the student has gone away or come back since the last screen.
    fn mention_presence(&self, screen: &StudentScreen, cx: &mut Context) {
        let was_away = self.screen().is_some_and(|last| last.is_away);
        if screen.is_away && !was_away {
            // No time is given, as a teacher has no win to claim.
            cx.mention(Aside::Away(self.player(), None));
        } else if was_away && !screen.is_away {
            cx.mention(Aside::Back(self.player()));
        }
    }
}

/// Shows the student's last answer in a lesson or an exam, if they have given one.
fn show_last_answer(screen: &StudentScreen, cx: &mut Context) {
    if let Some(answer) = &screen.last_answer {
        cx.say(TeacherEvent::Answered(answer.clone()));
    }
}
