//! One message to the page. It has only the parts that have changed.

use std::time::Duration;

use serde::Serialize;
use serde_json::json;

use super::board::{Board, GameView, RangeView, RoundView};
use super::exact::MoveView;
use super::marks::CardView;
use super::note::Note;
use super::picture::Picture;
use super::program::ProgramView;
use super::status::StatusView;
use crate::game::{Game, Mistake, SharedName};
use crate::language::text;
use crate::message::Question;

/// One message to the page. A part that is `None`, false or empty is left out, and the page keeps
/// what it has. `Some(None)` is sent as `null`, which clears the part.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update<'a> {
    /// Whether this ends the answer to the page's last line.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub answered: bool,
    /// Whether the browser is to forget whoever had the session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub logged_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<StatusView>,
    /// The result of the student's latest check of their program.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Option<ProgramView<'a>>>,
    /// What explains the student's grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Option<CardView<'a>>>,
    /// Whether the student has asked how to check their program.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub wants_program_tab: bool,
    /// A game or a position that takes the place of the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Option<Box<GameView>>>,
    /// Whether that game is only sent again because one of its players has another name.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_renamed: bool,
    /// The moves that were made just now.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rounds: Vec<RoundView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<ResultView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ask: Option<Ask>,
    /// The notes that are shown once.
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub notes: &'a [Note],
    /// The words of a lesson or an exam. They stay until there are others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lasting: Option<&'a [Note]>,
    /// The coach's picture of why the position is won or lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Picture>,
    /// The winning moves, when the student has asked for them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning: Option<Vec<MoveView>>,
    /// The game's mistakes, when the student has asked for a review.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<MistakeView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bye: Option<Bye>,
}

/// How a game has ended.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResultView {
    pub text: String,
    pub cause: String,
    /// Whether the student gave a win away.
    pub has_mistake: bool,
    /// The winner's index in the game's `players`.
    pub winner: Option<usize>,
}

/// The question that the page is to ask.
#[derive(Serialize)]
pub struct Ask {
    /// The number of the view. An answer that carries another was meant for an earlier question.
    view: u32,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    /// The legal moves, if the question is which move to make.
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<RangeView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    traps: Option<Box<TrapsView>>,
    /// The milliseconds that are left for the move at a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<u64>,
}

/// The positions to tick among. The last heap of each is its column, and the one before its row.
#[derive(Serialize)]
struct TrapsView {
    rules: String,
    positions: Vec<Vec<u64>>,
}

/// A round that gave a win away, a move that would have kept it, and the reason.
#[derive(Serialize)]
pub struct MistakeView(usize, MoveView, String);

/// The page's last message, which says why it has no session any more.
#[derive(Serialize)]
pub struct Bye {
    /// The reason's name, for the page's code.
    pub reason: &'static str,
    /// The reason in words, for the student.
    pub text: String,
}

impl Update<'_> {
    /// Adds the update to a reply, as one line of JSON.
    pub fn write(&self, reply: &mut Vec<u8>) {
        serde_json::to_writer(&mut *reply, self).expect("an update has only strings for keys");
        reply.push(b'\n');
    }
}

/// Returns the last message for a socket that no session writes to.
pub fn farewell(reason: &'static str, text: &str) -> Vec<u8> {
    let mut message = Vec::new();
    let bye = Some(Bye { reason, text: text.into() });
    Update { bye, ..Update::default() }.write(&mut message);
    message
}

/// Returns the message that offers a new tab the session of one of its browser's guests, whose own
/// page has gone. Nothing else is sent on that socket.
pub fn offer(token: &str, name: &SharedName) -> Vec<u8> {
    format!("{}\n", json!({"offer": {"token": token, "name": name.to_string()}})).into()
}

impl Ask {
    /// Describes a question. `time_left` is the time for the move at a table.
    pub fn new(view: u32, question: &Question, time_left: Option<Duration>) -> Self {
        let clock = time_left.map(|left| left.as_millis() as u64);
        let mut ask =
            Self { view, kind: kind_name(question), text: None, moves: None, traps: None, clock };
        match question {
            Question::Move(position) | Question::Puzzle(position) => {
                ask.moves = Some(RangeView::all(position));
            }
            Question::Traps(traps) => {
                ask.traps = Some(Box::new(TrapsView {
                    rules: text::rules(traps.largest()),
                    positions: traps
                        .positions()
                        .iter()
                        .map(|position| position.heaps().into())
                        .collect(),
                }));
            }
            // The page has words of its own for these.
            Question::Again
            | Question::Next
            | Question::GoOn
            | Question::AnotherPuzzle
            | Question::Write => {}
            _ => ask.text = Some(text::ask(question).page_text()),
        }
        ask
    }
}

/// Returns the page's name for a kind of question, by which it chooses its controls.
fn kind_name(question: &Question) -> &'static str {
    match question {
        Question::Move(_) | Question::Puzzle(_) => "move",
        Question::Sticks => "number",
        Question::Again => "again",
        Question::Next => "next",
        Question::GoOn | Question::AnotherPuzzle => "continue",
        Question::Traps(_) => "traps",
        Question::Write => "write",
        Question::Wait(_) => "wait",
        _ => "choice",
    }
}

impl MistakeView {
    /// Returns the game's mistakes, from `first_round` on.
    pub fn all(game: &Game, first_round: usize) -> Vec<Self> {
        let mut mistakes = Vec::new();
        // The game is replayed once, from each mistake to the next.
        let mut position = game.start().clone();
        let mut rounds_replayed = 0;
        for round in game.mistaken_rounds().filter(|&round| round >= first_round) {
            for &play in &game.moves()[rounds_replayed..round] {
                position.apply(play);
            }
            rounds_replayed = round;

            let Some(better) = position.winning_moves().next() else { continue };
            // There is no move in this round if the mistake was to give up a won game.
            let played = game.moves().get(round).copied();
            let mistake = Mistake { round, position: position.clone(), played, better };
            mistakes.push(Self(round, better.into(), text::mistake(&mistake)));
        }
        mistakes
    }
}
