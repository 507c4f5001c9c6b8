//! A teacher watching one student, whatever the student does.
//!
//! The student's session shows the lobby its screen after each step. This tells the teacher what has
//! changed since the last screen that they saw.

use std::sync::Arc;

use super::context::{Context, CurrentGame, Transition};
use super::seat::stop_watching;
use crate::game::{Game, Player, Position, Reason, SharedName};
use crate::lobby::StudentScreen;
use crate::message::{Aside, Event, TeacherEvent};

/// How many rounds are told at once. Any before them are skipped.
const ROUNDS_TOLD: usize = 100;

pub struct Following {
    student: SharedName,
    seen: Option<Arc<StudentScreen>>,
}

impl Following {
    pub fn new(student: SharedName) -> Self {
        Self { student, seen: None }
    }

    pub fn student(&self) -> &SharedName {
        &self.student
    }

    pub fn screen(&self) -> Option<&StudentScreen> {
        self.seen.as_deref()
    }

    /// The position that the student is asked about.
    pub fn position(&self) -> Option<&Position> {
        self.seen.as_ref()?.position.as_ref()
    }

    /// Returns the student as a player, who has a name here even against the computer.
    fn player(&self) -> Player {
        Player::Named(self.student.clone())
    }

    /// The student's game, with its moves.
    fn game(&self) -> Option<&Game> {
        self.seen.as_ref()?.game.as_ref()
    }

    pub fn fetch_news(&mut self, cx: &mut Context) -> Transition {
        match cx.teacher().map(|teacher| teacher.take_screen()) {
            Ok(Ok(screen)) => {
                screen.into_iter().for_each(|screen| self.show(screen, cx));
                Transition::Stay
            }
            _ => {
                stop_watching(Reason::Left, cx);
                cx.say(TeacherEvent::StudentLeft(self.student.clone()));
                Transition::Leave
            }
        }
    }

    fn show(&mut self, screen: Arc<StudentScreen>, cx: &mut Context) {
        (self.student, cx.deadline) = (screen.name.clone(), screen.deadline);
        let said = cx.out.events.len();
        let same_game =
            self.game().zip(screen.game.as_ref()).filter(|(old, new)| old.id() == new.id());
        // The moves that both screens have. After an undo, that is fewer than were told.
        let shared = same_game.map(|(old, new)| {
            old.moves().iter().zip(new.moves()).take_while(|(a, b)| a == b).count()
        });
        if same_game.is_none() {
            stop_watching(Reason::Left, cx);
            cx.game = None;
        }
        let is_same = |seen: &&StudentScreen| {
            (seen.activity, &seen.name, &seen.student)
                == (screen.activity, &screen.name, &screen.student)
        };
        let seen = self.screen().filter(is_same);
        let heading = seen.is_none().then(|| TeacherEvent::Watched(screen.clone()));
        let prompt = screen
            .prompt
            .clone()
            .filter(|new| seen.is_none_or(|it| it.prompt.as_ref() != Some(new)));
        let activity: Vec<_> =
            heading.into_iter().chain(prompt.map(TeacherEvent::Prompted)).collect();
        let answer = screen.last_answer.clone().map(TeacherEvent::Answered).map(Event::from);
        // A new answer was given before all else that is new. An old one is added at the end.
        let [new_answer, first_answer] = match self.screen() {
            Some(seen) => [answer.filter(|_| seen.last_answer != screen.last_answer), None],
            None => [None, answer],
        };
        cx.out.events.extend(new_answer);
        // A game that goes on belongs to the activity before, and a new one to the activity after.
        let [before, after] =
            if same_game.is_some() { [vec![], activity] } else { [activity, vec![]] };
        cx.out.events.extend(before.into_iter().map(Event::from));
        if let Some(game) = screen
            .game
            .as_ref()
            .filter(|_| same_game.is_none_or(|(old, _)| old.outcome().is_none()))
        {
            self.show_game(game, shared, cx);
        }
        cx.out.events.extend(after.into_iter().map(Event::from));
        if cx.out.events.len() > said || self.position() != screen.position.as_ref() {
            cx.out.events.extend(screen.position.clone().map(Event::Board));
        }
        cx.out.events.extend(first_answer);
        match (self.screen().is_some_and(|seen| seen.is_away), screen.is_away) {
            (false, true) => cx.mention(Aside::Away(self.player(), None)),
            (true, false) => cx.mention(Aside::Back(self.player())),
            _ => {}
        }
        self.seen = Some(screen);
    }

    /// `shared` is None for a game that is new to the teacher.
    fn show_game(&self, game: &Game, shared: Option<usize>, cx: &mut Context) {
        match (shared, self.game()) {
            (Some(round), Some(old)) if round < old.round() => cx.say(Event::WentBack { round }),
            (Some(_), _) => {}
            (None, _) => cx
                .out
                .events
                .extend([Event::Intro(game.start().clone()), Event::Began(game.start().clone())]),
        }
        let first_told = shared.unwrap_or(0).max(game.round().saturating_sub(ROUNDS_TOLD));
        let mut state = game.at_start().naming_human(&self.player());
        let rounds = game.moves().iter().map(|&play| state.play_unchecked(play));
        cx.out.events.extend(
            rounds
                .filter(|round| round.number >= first_told)
                .map(|round| Event::Round(round, None)),
        );
        let record = Some(Arc::new(game.clone().naming_human(&self.player())));
        let current = cx.game.insert(CurrentGame::Table { state, side: None, record });
        cx.out.events.extend(game.outcome().map(|outcome| current.end(outcome).0));
    }
}
