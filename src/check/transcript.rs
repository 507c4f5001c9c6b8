//! What was typed and printed in one run of a program.

use std::time::{Duration, Instant};

use super::read::{Answer, answer, without_colours};
use super::run::{Console, Program, Stop, Unrunnable};

/// How many questions that are not about sticks are answered in a row.
const MAX_ANSWERS: usize = 5;
/// As much of a turn's output as is kept.
const MAX_TEXT: usize = 8000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// The program has just been started.
    Nothing,
    Start(i64),
    Move(i64),
}

/// A number that was typed, and all that the program printed until it wanted the next.
#[derive(Clone)]
pub struct Turn {
    pub typed: Typed,
    pub text: String,
    /// What else it asked on the way, and where in the text.
    pub answers: Vec<(usize, Answer)>,
    pub stop: Stop,
    pub time: Duration,
}

#[derive(Clone, Default)]
pub struct Transcript {
    pub turns: Vec<Turn>,
}

impl Transcript {
    pub fn start(&self) -> Option<i64> {
        match self.turns.get(1)?.typed {
            Typed::Start(sticks) => Some(sticks),
            _ => None,
        }
    }

    pub fn first_turns(&self, turns: usize) -> Self {
        Self { turns: self.turns.iter().take(turns).cloned().collect() }
    }

    /// Whether our answer to a question such as "Who goes first?" may have changed the game.
    pub fn has_choice(&self) -> bool {
        self.turns.iter().flat_map(|turn| &turn.answers).any(|(_, answer)| answer.is_choice)
    }

    /// As the student would have seen it, with `>` before what was typed.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for turn in &self.turns {
            if let Typed::Start(number) | Typed::Move(number) = turn.typed {
                lines.push(format!("> {number}"));
            }
            let mut from = 0;
            for &(to, answer) in &turn.answers {
                lines.extend(printed(&turn.text[from..to]));
                lines.push(format!("> {}", answer.text));
                from = to;
            }
            lines.extend(printed(&turn.text[from..]));
        }
        lines
    }
}

fn printed(text: &str) -> Vec<String> {
    let text = without_colours(text);
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    lines.map(|line| format!("  {line}")).collect()
}

/// A run of the program, which writes its own transcript.
pub struct Run<'a> {
    console: Console<'a>,
    pub transcript: Transcript,
}

impl<'a> Run<'a> {
    pub fn new(program: &'a Program) -> Result<Self, Unrunnable> {
        let mut run = Self { console: Console::open(program)?, transcript: Transcript::default() };
        run.play(Typed::Nothing)?;
        Ok(run)
    }

    pub fn last(&self) -> &Turn {
        self.transcript.turns.last().expect("a run begins with a turn")
    }

    pub fn play(&mut self, typed: Typed) -> Result<(), Unrunnable> {
        if let Typed::Start(number) | Typed::Move(number) = typed {
            self.console.type_line(&number.to_string());
        }
        let start = Instant::now();
        let (mut text, mut stop) = self.console.read()?;
        let (time, mut answers, mut from) = (start.elapsed(), Vec::new(), 0);
        text.truncate(text.floor_char_boundary(MAX_TEXT));
        while stop == Stop::Waiting
            && answers.len() < MAX_ANSWERS
            && let Some(answer) =
                answer(&without_colours(&text[from..]), matches!(typed, Typed::Move(_)))
        {
            text.push('\n');
            from = text.len();
            answers.push((from, answer));
            self.console.type_line(answer.text);
            stop = self.read_more(&mut text)?;
        }
        self.transcript.turns.push(Turn { typed, text, answers, stop, time });
        Ok(())
    }

    /// If it was only a guess that the program waits, gives it more time and returns true.
    pub fn wait_longer(&mut self) -> Result<bool, Unrunnable> {
        let is_guess = self.console.is_guess;
        if is_guess && let Some(mut turn) = self.transcript.turns.pop() {
            turn.stop = self.read_more(&mut turn.text)?;
            self.transcript.turns.push(turn);
        }
        Ok(is_guess)
    }

    fn read_more(&mut self, text: &mut String) -> Result<Stop, Unrunnable> {
        let (more, stop) = self.console.read()?;
        text.push_str(&more[..more.floor_char_boundary(MAX_TEXT)]);
        Ok(stop)
    }
}
