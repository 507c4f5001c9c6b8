//! What the class made of the lessons' steps: who got each wrong, and the rules that they wrote.

use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Instant;

use super::people::LAB_LENGTH;
use super::{Answer, LobbyError, PersonId};
use crate::course::Bookmark;

/// An answer is one line, so these take a megabyte at most. The oldest then goes.
const MAX_WRITTEN: usize = 1000;
/// As many as the projector has room for.
pub const MAX_SHOWN: usize = 6;

/// One person's first answer at a step.
#[derive(Clone)]
pub struct FirstAnswer {
    pub at: Bookmark,
    /// All that was wrong in it. Equal answers of different people are one `Arc`.
    pub wrong: Vec<Arc<Answer>>,
}

#[derive(Debug)]
pub struct StepFigures {
    pub at: Bookmark,
    pub answered: usize,
    pub wrong: usize,
    /// With how many gave it.
    pub commonest: Option<(Arc<Answer>, usize)>,
}

/// The first answers at one step, as they are being counted.
#[derive(Default)]
struct Tally<'a> {
    answered: usize,
    wrong: usize,
    /// Each wrong answer, and how many gave it.
    mistakes: Vec<(&'a Arc<Answer>, usize)>,
}

/// Returns how each step went, in the order of the lessons and their steps.
pub fn figures<'a>(first_answers: impl Iterator<Item = &'a FirstAnswer>) -> Vec<StepFigures> {
    let mut steps = BTreeMap::<Bookmark, Tally>::new();
    for FirstAnswer { at, wrong } in first_answers {
        steps.entry(*at).or_default().count(wrong);
    }
    steps.into_iter().map(|(at, tally)| tally.figures(at)).collect()
}

impl<'a> Tally<'a> {
    /// Counts one person's answer, given all that was wrong in it.
    fn count(&mut self, wrong: &'a [Arc<Answer>]) {
        self.answered += 1;
        if !wrong.is_empty() {
            self.wrong += 1;
        }
        for answer in wrong {
            match self.mistakes.iter_mut().find(|(other, _)| Arc::ptr_eq(other, answer)) {
                Some((_, count)) => *count += 1,
                None => self.mistakes.push((answer, 1)),
            }
        }
    }

    fn figures(&self, at: Bookmark) -> StepFigures {
        // Of two that are as common, the smaller position is the easier to discuss.
        let commonest =
            self.mistakes.iter().max_by_key(|(answer, count)| (count, Reverse(answer.order())));
        let commonest = commonest.map(|&(answer, count)| (answer.clone(), count));
        StepFigures { at, answered: self.answered, wrong: self.wrong, commonest }
    }
}

/// A rule in a student's own words, as a teacher sees it.
#[derive(Clone, Debug)]
pub struct Written {
    pub number: u64,
    pub lesson: usize,
    pub text: Arc<str>,
    pub is_shown: bool,
}

/// It is held only here, and nothing that leaves says who wrote it.
#[derive(Default)]
pub struct Writings {
    all: VecDeque<(Written, Author)>,
    last_number: u64,
}

struct Author {
    person: PersonId,
    at: Bookmark,
    time: Instant,
}

impl Writings {
    /// It takes the place of the person's last at this step, unless a teacher has chosen that one.
    pub fn add(&mut self, person: PersonId, at: Bookmark, text: Arc<str>, time: Instant) {
        self.all.retain(|(old, by)| old.is_shown || (&by.person, by.at) != (&person, at));
        if self.all.len() >= MAX_WRITTEN {
            self.all
                .iter()
                .position(|(old, _)| !old.is_shown)
                .map(|oldest| self.all.remove(oldest));
        }
        self.last_number += 1;
        let written =
            Written { number: self.last_number, lesson: at.lesson, text, is_shown: false };
        self.all.push_back((written, Author { person, at, time }));
    }

    /// The oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Written> {
        self.all.iter().map(|(written, _)| written)
    }

    /// The projector shows these, and no others.
    pub fn show(&mut self, numbers: &[u64]) -> Result<(), LobbyError> {
        if numbers.len() > MAX_SHOWN {
            return Err(LobbyError::TooManyShown);
        } else if !numbers.iter().all(|&number| self.iter().any(|it| it.number == number)) {
            return Err(LobbyError::NoSuchAnswer);
        }
        self.all.iter_mut().for_each(|(it, _)| it.is_shown = numbers.contains(&it.number));
        Ok(())
    }

    pub fn forget_old(&mut self, now: Instant) {
        self.all.retain(|(_, by)| now < by.time + LAB_LENGTH);
    }
}
