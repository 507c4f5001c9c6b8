//! What was typed and printed in one run of a program.

use std::time::Duration;

use super::read::{prompt_shape, routine_answer, without_colours};
use super::run::{Answer, ClockSeconds, Console, Program, Stop, Unrunnable};

/// The most routine questions, such as a name or a pause, that are answered in a row.
const MAX_ROUTINE_ANSWERS: usize = 5;
/// How many bytes are kept of what the program prints after one typed line.
const MAX_TEXT: usize = 8000;

/// The number that began a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Typed {
    /// The program has just been started.
    Nothing,
    /// The number of sticks to start with.
    Start(i64),
    /// The number of sticks to take.
    Move(i64),
}

/// A number that was typed, and all that the program printed until it wanted the next.
#[derive(Clone)]
pub struct Turn {
    pub typed: Typed,
    /// All that the program printed in this turn.
    pub text: String,
    /// The lines that were typed at other questions on the way.
    pub answers: Vec<TypedAnswer>,
    /// Why the turn's output stopped.
    pub stop: Stop,
    /// How long the program took to answer the number.
    pub time: Duration,
    /// The seconds in which the number was typed and the answer was complete.
    pub seconds: ClockSeconds,
}

/// A line that was typed within a turn, at a question such as a name or a pause.
#[derive(Clone)]
pub struct TypedAnswer {
    /// How many bytes of the turn's text came before the line.
    pub offset: usize,
    pub line: String,
}

/// The turns of one game.
#[derive(Clone, Default)]
pub struct Transcript {
    pub turns: Vec<Turn>,
}

/// The answers to a program's own questions, such as who begins, in the order that it asks them.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The answers to type before the number of sticks.
    pub before_start: Vec<String>,
    /// The answers to type between the number of sticks and the first move.
    pub after_start: Vec<String>,
    /// The question that comes between moves, if the program asks one, and its answer.
    pub interlude: Option<Interlude>,
}

/// A pause or a question that comes between moves, such as "Keep playing?".
#[derive(Clone, Debug)]
pub struct Interlude {
    /// The question's shape, as [`prompt_shape`] gives it.
    pub shape: String,
    /// The line that gets past the question.
    pub answer: &'static str,
}

impl Script {
    /// Whether the script has no answers for before the first move. An interlude does not count.
    pub fn is_empty(&self) -> bool {
        self.before_start.is_empty() && self.after_start.is_empty()
    }

    /// Returns the answers that come after the number of sticks, or those that come before it.
    pub fn answers_mut(&mut self, is_after_start: bool) -> &mut Vec<String> {
        if is_after_start { &mut self.after_start } else { &mut self.before_start }
    }
}

impl Turn {
    /// Returns the text in parts, each of which ends where the program waited.
    pub fn parts(&self) -> Vec<&str> {
        let mut parts = Vec::new();
        let mut from = 0;
        for answer in &self.answers {
            parts.push(&self.text[from..answer.offset]);
            from = answer.offset;
        }
        parts.push(&self.text[from..]);
        parts
    }

    /// Returns what was printed since the last line was typed.
    pub fn last_part(&self) -> &str {
        let from = self.answers.last().map_or(0, |answer| answer.offset);
        &self.text[from..]
    }

    /// Returns the move, if one began this turn.
    pub fn typed_move(&self) -> Option<i64> {
        match self.typed {
            Typed::Move(sticks) => Some(sticks),
            Typed::Nothing | Typed::Start(_) => None,
        }
    }
}

impl Transcript {
    /// Returns the number of sticks that was asked for, if one was.
    pub fn start(&self) -> Option<i64> {
        match self.turns.get(1)?.typed {
            Typed::Start(sticks) => Some(sticks),
            _ => None,
        }
    }

    /// Splits the turns into those before the first move, and those that begin with a move.
    pub fn split_at_first_move(&self) -> (&[Turn], &[Turn]) {
        let first = self.turns.iter().position(|turn| turn.typed_move().is_some());
        self.turns.split_at(first.unwrap_or(self.turns.len()))
    }

    /// Returns a copy of the game that ends after that many turns.
    pub fn first_turns(&self, turns: usize) -> Self {
        Self { turns: self.turns.iter().take(turns).cloned().collect() }
    }

    /// Returns how the last turn ended.
    pub fn last_stop(&self) -> Stop {
        self.turns.last().map_or(Stop::Ended, |turn| turn.stop)
    }

    /// Returns the game as the student would have seen it, with `>` before what was typed.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for turn in &self.turns {
            if let Typed::Start(number) | Typed::Move(number) = turn.typed {
                lines.push(format!("> {number}"));
            }
            for (index, part) in turn.parts().into_iter().enumerate() {
                lines.extend(printed_lines(part));
                if let Some(answer) = turn.answers.get(index) {
                    lines.push(format!("> {}", answer.line));
                }
            }
        }
        lines
    }
}

/// Returns a program's output as indented lines, without colours and without blank lines.
fn printed_lines(text: &str) -> Vec<String> {
    let text = without_colours(text);
    let lines = text.lines().map(str::trim_end).filter(|line| !line.is_empty());
    lines.map(|line| format!("  {line}")).collect()
}

/// A run of the program, which writes its own transcript.
pub struct Run<'a> {
    console: Box<dyn Console + 'a>,
    /// The script's question between moves, and its answer.
    interlude: Option<Interlude>,
    pub transcript: Transcript,
}

impl<'a> Run<'a> {
    /// Starts the program, and takes it as far as the first move, or until it stops.
    pub fn begin(
        program: &'a dyn Program,
        script: &Script,
        start: Option<i64>,
    ) -> Result<Self, Unrunnable> {
        let (console, greeting) = program.start()?;
        let interlude = script.interlude.clone();
        let mut run = Self { console, interlude, transcript: Transcript::default() };
        run.add_turn(Typed::Nothing, greeting)?;
        run.answer_all(&script.before_start)?;
        if let Some(start) = start
            && run.is_waiting()
        {
            let answer = run.console.type_line(&start.to_string())?;
            run.add_turn(Typed::Start(start), answer)?;
            run.answer_all(&script.after_start)?;
        }
        Ok(run)
    }

    /// Returns the latest turn.
    pub fn last(&self) -> &Turn {
        self.transcript.turns.last().expect("a run begins with a turn")
    }

    /// Whether the program waits for the next line.
    pub fn is_waiting(&self) -> bool {
        self.last().stop == Stop::Waiting
    }

    /// Types a move, and adds the program's answer as a new turn.
    pub fn play(&mut self, take: i64) -> Result<(), Unrunnable> {
        let answer = self.console.type_line(&take.to_string())?;
        self.add_turn(Typed::Move(take), answer)
    }

    /// Gives the program more time, if it was only a guess that it waits for input. Returns whether
    /// it did so.
    pub fn wait_longer(&mut self) -> Result<bool, Unrunnable> {
        let Some(rest) = self.console.wait_longer()? else { return Ok(false) };
        self.add_to_last_turn(rest);
        Ok(true)
    }

    /// Begins a turn with what the program printed, and answers any routine question in that.
    fn add_turn(&mut self, typed: Typed, answer: Answer) -> Result<(), Unrunnable> {
        self.transcript.turns.push(Turn {
            typed,
            text: String::new(),
            answers: Vec::new(),
            stop: answer.stop,
            time: answer.time,
            seconds: answer.seconds,
        });
        self.add_to_last_turn(answer);
        self.answer_routine_questions()
    }

    /// Types each of the answers in turn, as long as the program waits for one.
    fn answer_all(&mut self, answers: &[String]) -> Result<(), Unrunnable> {
        for answer in answers {
            if self.is_waiting() {
                self.answer(answer)?;
                self.answer_routine_questions()?;
            }
        }
        Ok(())
    }

    /// Gives a name, presses Enter at a pause, and answers the script's interlude.
    fn answer_routine_questions(&mut self) -> Result<(), Unrunnable> {
        for _ in 0..MAX_ROUTINE_ANSWERS {
            match self.answer_to_last_question() {
                Some(answer) if self.is_waiting() => self.answer(answer)?,
                _ => break,
            }
        }
        Ok(())
    }

    /// Returns the answer to the program's last question, if that is routine or is the interlude.
    fn answer_to_last_question(&self) -> Option<&'static str> {
        let turn = self.last();
        let question = turn.last_part();
        if let Some(answer) = routine_answer(question, turn.typed_move().is_some()) {
            return Some(answer);
        }
        let Interlude { shape, answer } = self.interlude.as_ref()?;
        if *shape == prompt_shape(question) { Some(answer) } else { None }
    }

    /// Types a line that begins no new turn, and adds it and the output to the last turn.
    fn answer(&mut self, answer: &str) -> Result<(), Unrunnable> {
        let turn = self.last_mut();
        // The typed line is not part of the text, but its Enter ends the question's line.
        turn.text.push('\n');
        turn.answers.push(TypedAnswer { offset: turn.text.len(), line: answer.into() });
        let printed = self.console.type_line(answer)?;
        self.add_to_last_turn(printed);
        Ok(())
    }

    /// Adds more output to the last turn, which then stops as and when that output did.
    fn add_to_last_turn(&mut self, Answer { text, stop, seconds, .. }: Answer) {
        let turn = self.last_mut();
        turn.text.push_str(&text[..text.floor_char_boundary(MAX_TEXT)]);
        turn.stop = stop;
        turn.seconds.ended = seconds.ended;
    }

    fn last_mut(&mut self) -> &mut Turn {
        self.transcript.turns.last_mut().expect("a run begins with a turn")
    }
}
