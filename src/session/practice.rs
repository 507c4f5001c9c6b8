//! Practice: one position after another, each answered with a winning move or with "a trap".

use std::collections::VecDeque;
use std::slice;

use rand::seq::IndexedRandom;

use super::context::Context;
use super::mode::Transition;
use crate::course::{Skill, Topic, similar};
use crate::game::{Move, Position};
use crate::message::{Event, PracticeEvent, Question};

/// How many other puzzles come between a missed one and a similar one, so that the student has to
/// work it out, and cannot just repeat the answer that was shown.
const PUZZLES_BEFORE_REPEAT: u32 = 2;

/// The mode of a player who practises.
pub struct Practice {
    /// The games that puzzles are drawn from. There is at least one.
    topics: Vec<Topic>,
    /// The player's streak, and their level, which sets how large the puzzles are.
    pub skill: Skill,
    /// The puzzle on the board.
    puzzle: Puzzle,
    stage: Stage,
    /// The missed puzzles for which a similar one is still to come, the oldest first.
    missed: VecDeque<Puzzle>,
}

/// A position that the player is asked about.
#[derive(Clone)]
struct Puzzle {
    /// How many puzzles came before this one.
    number: u32,
    topic: Topic,
    position: Position,
}

/// How far the player has got with the puzzle on the board.
#[derive(PartialEq, Eq)]
enum Stage {
    /// The puzzle waits for an answer, which will count.
    Asking,
    /// The coach has helped, so a right answer does not count.
    Helped,
    /// The player has missed. The position stays, so that there is time to read and to ask why.
    Resting,
}

impl Practice {
    /// Starts practice, and shows the first puzzle. There must be at least one topic.
    pub fn start(topics: Vec<Topic>, skill: Skill, cx: &mut Context) -> Self {
        let puzzle = draw_puzzle(&topics, skill, None, cx);
        cx.say(PracticeEvent::Began(skill));
        cx.say(Event::Intro(puzzle.position.clone()));
        cx.say(Event::Board(puzzle.position.clone()));
        Self { topics, skill, puzzle, stage: Stage::Asking, missed: VecDeque::new() }
    }

    /// Returns the position of the puzzle on the board.
    pub fn position(&self) -> &Position {
        &self.puzzle.position
    }

    /// Returns what is asked: the puzzle, or after a miss whether to go on to another.
    pub fn question(&self) -> Question {
        match self.stage {
            Stage::Resting => Question::AnotherPuzzle,
            Stage::Asking | Stage::Helped => Question::Puzzle(self.position().clone()),
        }
    }

    /// Judges a legal move as the answer, or `None` as the answer that the position is a trap.
    pub fn answer(&mut self, played: Option<Move>, cx: &mut Context) -> Transition {
        let position = self.position().clone();
        let is_right = match played {
            Some(play) => !position.after(play).mover_wins(),
            None => !position.mover_wins(),
        };
        // A miss always counts, and a right answer only if it had no help.
        if !is_right || self.stage == Stage::Asking {
            self.skill = self.skill.after(is_right);
        }

        if is_right {
            cx.say(PracticeEvent::Right(self.skill));
            self.pose_next_puzzle(cx);
        } else {
            cx.say(PracticeEvent::Missed(self.skill));
            if cx.has_coach() {
                cx.say(PracticeEvent::Reason(position, played));
            }
            self.missed.push_back(self.puzzle.clone());
            self.stage = Stage::Resting;
        }
        Transition::Practised(self.skill)
    }

    /// Shows the next puzzle, which is like an earlier miss if one is due.
    pub fn pose_next_puzzle(&mut self, cx: &mut Context) {
        let mut next = draw_puzzle(&self.topics, self.skill, Some(&self.puzzle), cx);
        let due_miss =
            self.missed.pop_front_if(|missed| missed.number + PUZZLES_BEFORE_REPEAT < next.number);
        if let Some(Puzzle { topic, position, .. }) = due_miss {
            let to_avoid = slice::from_ref(&position);
            let lookalike = similar(&topic.setup, &position, to_avoid, &mut cx.unseeded_dice);
            next = Puzzle { number: next.number, topic, position: lookalike.unwrap_or(position) };
            cx.say(PracticeEvent::LikeAMiss);
        }

        if !next.position.has_same_rules(self.position()) {
            cx.say(Event::Intro(next.position.clone()));
        }
        cx.say(Event::Board(next.position.clone()));
        self.puzzle = next;
        self.stage = Stage::Asking;
    }

    /// Records that the coach has helped with an open puzzle, and says once that it will not count.
    pub fn record_help(&mut self, cx: &mut Context) {
        if self.stage == Stage::Asking {
            self.stage = Stage::Helped;
            cx.say(PracticeEvent::WillNotCount);
        }
    }
}

/// Draws the puzzle that follows `last`, from any of the topics and at the player's level.
fn draw_puzzle(topics: &[Topic], skill: Skill, last: Option<&Puzzle>, cx: &mut Context) -> Puzzle {
    let dice = &mut cx.unseeded_dice;
    let topic = topics.choose(dice).expect("there is a topic").clone();
    let position = topic.draw(skill.level, last.map(|last| &last.position), dice);
    Puzzle { number: last.map_or(0, |last| last.number + 1), topic, position }
}
