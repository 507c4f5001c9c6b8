//! Searches through a program's first questions for the way into a game.
//!
//! Any of them may be the one for the pile, so each is given numbers to see whether the game then
//! uses them. If not, it is given a few other answers, and the search goes on at the next question.

use std::collections::{HashSet, VecDeque};

use super::entry::Entry;
use super::starts::Starts;
use crate::check::judge::Job;
use crate::check::read::{asks_for_number, likely_answers, prompt_shape};
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::{Run, Script, Transcript};

/// How many different questions are looked at, after the first.
const MAX_QUESTIONS: usize = 10;
/// How many answers a script may have.
const MAX_ANSWERS: usize = 4;

/// A breadth-first search, in which each answer leads from one question to the next.
pub struct Search<'a> {
    job: Job<'a>,
    /// The questions that have been reached, the nearest first.
    waiting: VecDeque<Question>,
    /// The questions that have ever been queued, so that none is looked at twice.
    seen: HashSet<QuestionKey>,
    /// The first question that no answer got past.
    pub unanswered: Option<Unanswered>,
    /// The trials at a later question that is worded as the one for the pile.
    pub pile_question: Option<Starts>,
}

/// A question that no answer got past.
pub struct Unanswered {
    /// The game up to this question.
    pub game: Transcript,
    /// Whether the program crashed or hung after every answer.
    pub always_breaks: bool,
}

/// A question, and how to get there.
struct Question {
    script: Script,
    /// The game up to this question.
    game: Transcript,
}

/// What tells one question from another.
#[derive(PartialEq, Eq, Hash)]
struct QuestionKey {
    shape: String,
    /// How many answers came before the start, or `None` if no start has been typed.
    answers_before_start: Option<usize>,
}

impl<'a> Search<'a> {
    /// Makes a search that has seen nothing yet.
    pub fn new(job: Job<'a>) -> Self {
        let waiting = VecDeque::new();
        Self { job, waiting, seen: HashSet::new(), unanswered: None, pile_question: None }
    }

    /// Goes on from the starts at the first question, until some answers lead into a game.
    pub fn run(&mut self, first_starts: &Starts) -> Result<Option<Entry>, Unrunnable> {
        if let Some(entry) = self.go_on_from(first_starts)? {
            return Ok(Some(entry));
        }
        for _ in 0..MAX_QUESTIONS {
            let Some(question) = self.waiting.pop_front() else { break };
            let starts = Starts::try_after(self.job, question.script.clone())?;
            if let Some(entry) = Entry::with_start(self.job, &starts)? {
                return Ok(Some(entry));
            }
            let is_after_start = question.game.start().is_some();
            if is_after_start {
                self.try_answers(&question, None)?;
            } else if let Some(entry) = self.go_on_from(&starts)? {
                return Ok(Some(entry));
            } else if self.pile_question.is_none() && asks_for_number(question.text()) {
                self.pile_question = Some(starts);
            }
        }
        Ok(None)
    }

    /// Goes on from a question at which no start led straight into a game. It may ask for a move
    /// on a pile of the program's own, for the pile with more questions to come, or for anything.
    fn go_on_from(&mut self, starts: &Starts) -> Result<Option<Entry>, Unrunnable> {
        let script = &starts.script;
        let is_pile_question = !starts.used.is_empty();
        if !is_pile_question && let Some(entry) = Entry::with_own_pile(self.job, script)? {
            return Ok(Some(entry));
        }
        // If a start got past this question, the one after it may need an answer.
        if let Some(trial) = starts.first_accepted() {
            let question = Question { script: script.clone(), game: trial.game.first_turns(2) };
            self.try_answers(&question, None)?;
        }
        if !is_pile_question {
            let question =
                Question { script: script.clone(), game: starts.best().game.first_turns(1) };
            // If it asks for the pile and then uses another, the report should show just that.
            let ignored = if asks_for_number(question.text()) {
                starts.ignored_start(self.job)
            } else {
                None
            };
            self.try_answers(&question, ignored)?;
        }
        Ok(None)
    }

    /// Gives the question the number `first`, if there is one, and then each likely answer. Queues
    /// the new questions that they lead to.
    fn try_answers(&mut self, question: &Question, first: Option<i64>) -> Result<(), Unrunnable> {
        let job = self.job;
        let Script { before_start, after_start, .. } = &question.script;
        if before_start.len() + after_start.len() >= MAX_ANSWERS {
            return Ok(());
        }
        let start = question.game.start();
        let mut answers: Vec<String> = first.iter().map(i64::to_string).collect();
        answers.extend(likely_answers(question.text()));
        let mut always_breaks = true;
        let mut is_answered = false;
        let is_slow = false;
        let at_once = job.program.games_at_once(is_slow);
        for next in job.play_each(&answers, at_once, |answer| question.answer(job, answer))? {
            let shape = prompt_shape(next.text());
            always_breaks &= next.game.last_stop().is_breakdown();
            let asks_something_else =
                next.game.last_stop() == Stop::Waiting && shape != prompt_shape(question.text());
            if asks_something_else {
                is_answered = true;
                let answers_before_start = start.is_some().then_some(before_start.len());
                if self.seen.insert(QuestionKey { shape, answers_before_start }) {
                    self.waiting.push_back(next);
                }
            }
        }
        if !is_answered && self.unanswered.is_none() {
            self.unanswered = Some(Unanswered { game: question.game.clone(), always_breaks });
        }
        Ok(())
    }
}

impl Question {
    /// Returns what the program printed since the last answer.
    fn text(&self) -> &str {
        self.game.turns.last().map_or("", |turn| turn.last_part())
    }

    /// Runs the program again, and returns what it asks after that answer.
    fn answer(&self, job: Job, answer: &str) -> Result<Self, Unrunnable> {
        let start = self.game.start();
        let mut script = self.script.clone();
        script.answers_mut(start.is_some()).push(answer.into());
        let game = Run::begin(job.program, &script, start)?.transcript;
        Ok(Self { script, game })
    }
}
