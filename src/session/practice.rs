//! Practice: one position after another, each answered with a winning move or with "a trap".

use std::collections::VecDeque;
use std::slice;

use rand::seq::IndexedRandom;

use super::context::{Context, Transition};
use crate::course::{Skill, Topic, similar};
use crate::game::{Move, Position};
use crate::message::{Event, PracticeEvent, Question};

/// How many others come between a miss and its like.
const GAP: u32 = 2;

pub struct Practice {
    topics: Vec<Topic>,
    pub skill: Skill,
    puzzle: Puzzle,
    stage: Stage,
    /// Those whose like is still to come, the oldest first.
    missed: VecDeque<Puzzle>,
}

#[derive(Clone)]
struct Puzzle {
    /// They count from 0.
    number: u32,
    topic: Topic,
    position: Position,
}

#[derive(PartialEq, Eq)]
enum Stage {
    Asking,
    /// The coach has helped, so a right answer does not count.
    Helped,
    /// After a miss the position stays, so that there is time to read and to ask why.
    Resting,
}

impl Practice {
    /// There must be a topic.
    pub fn start(topics: Vec<Topic>, skill: Skill, cx: &mut Context) -> Self {
        let puzzle = draw(&topics, skill, None, cx);
        cx.say(PracticeEvent::Began(skill));
        cx.say(Event::Intro(puzzle.position.clone()));
        cx.say(Event::Board(puzzle.position.clone()));
        Self { topics, skill, puzzle, stage: Stage::Asking, missed: VecDeque::new() }
    }

    pub fn position(&self) -> &Position {
        &self.puzzle.position
    }

    pub fn question(&self) -> Question {
        match self.stage {
            Stage::Resting => Question::AnotherPuzzle,
            Stage::Asking | Stage::Helped => Question::Puzzle(self.position().clone()),
        }
    }

    /// None says that it is a trap.
    pub fn answer(&mut self, played: Option<Move>, cx: &mut Context) -> Transition {
        let position = self.position().clone();
        let is_right = match played {
            Some(play) => !position.after(play).mover_wins(),
            None => !position.mover_wins(),
        };
        if !is_right || self.stage == Stage::Asking {
            self.skill = self.skill.after(is_right);
        }
        if is_right {
            cx.say(PracticeEvent::Right(self.skill));
            self.go_on(cx);
        } else {
            cx.say(PracticeEvent::Missed(self.skill));
            let reason = cx.has_coach().then_some(PracticeEvent::Reason(position, played));
            cx.out.events.extend(reason.map(Event::from));
            self.missed.push_back(self.puzzle.clone());
            self.stage = Stage::Resting;
        }
        Transition::Practised(self.skill)
    }

    pub fn go_on(&mut self, cx: &mut Context) {
        let mut next = draw(&self.topics, self.skill, Some(&self.puzzle), cx);
        if let Some(Puzzle { topic, position, .. }) =
            self.missed.pop_front_if(|missed| missed.number + GAP < next.number)
        {
            let like =
                similar(&topic.setup, &position, slice::from_ref(&position), &mut cx.unseeded_dice);
            next = Puzzle { topic, position: like.unwrap_or(position), ..next };
            cx.say(PracticeEvent::LikeAMiss);
        }
        if !next.position.has_same_rules(self.position()) {
            cx.say(Event::Intro(next.position.clone()));
        }
        cx.say(Event::Board(next.position.clone()));
        (self.puzzle, self.stage) = (next, Stage::Asking);
    }

    pub fn note_help(&mut self, cx: &mut Context) {
        if self.stage == Stage::Asking {
            self.stage = Stage::Helped;
            cx.say(PracticeEvent::WillNotCount);
        }
    }
}

fn draw(topics: &[Topic], skill: Skill, last: Option<&Puzzle>, cx: &mut Context) -> Puzzle {
    let dice = &mut cx.unseeded_dice;
    let topic = topics.choose(dice).expect("there is a topic").clone();
    let position = topic.draw(skill.level, last.map(|last| &last.position), dice);
    Puzzle { number: last.map_or(0, |last| last.number + 1), topic, position }
}
