//! What the class made of the lessons' steps: how many got each wrong, and how.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Answer;
use crate::course::Bookmark;

/// One person's first answer at a step.
#[derive(Clone)]
pub struct FirstAnswer {
    pub at: Bookmark,
    /// All that was wrong in it. Equal answers of different people are one `Arc`.
    pub wrong: Vec<Arc<Answer>>,
}

/// How the class did at one step of a lesson, going by each person's first answer.
#[derive(Debug)]
pub struct StepFigures {
    pub at: Bookmark,
    /// How many people have answered.
    pub answered: usize,
    /// How many of them got something wrong.
    pub wrong: usize,
    /// The commonest wrong answer, and how many gave it.
    pub commonest: Option<(Arc<Answer>, usize)>,
}

/// The first answers at one step, as they are being counted.
#[derive(Default)]
struct Tally<'a> {
    answered: usize,
    wrong: usize,
    /// The different wrong answers, each with how many gave it.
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
            self.mistakes.iter().max_by_key(|(answer, count)| (count, Reverse(answer.sort_key())));
        let commonest = commonest.map(|&(answer, count)| (answer.clone(), count));
        StepFigures { at, answered: self.answered, wrong: self.wrong, commonest }
    }
}
