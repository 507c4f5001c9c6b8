//! One message to the page. It has only the parts that have changed.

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

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Update<'a> {
    /// Whether this ends the answer to the page's last line.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub answered: bool,
    /// The browser is to forget whoever had the session.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub logged_out: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<StatusView>,
    /// The student's latest result, or that there is none, takes the place of the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub program: Option<Option<ProgramView<'a>>>,
    /// The same for what explains their grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub card: Option<Option<CardView<'a>>>,
    /// Whether the student has asked how to check their program.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub wants_program_tab: bool,
    /// Another game or position, or none, takes the place of the last.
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
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub notes: &'a [Note],
    /// The words of a lesson or an exam. They stay until there are others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lasting: Option<&'a [Note]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<Picture>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winning: Option<Vec<MoveView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistakes: Option<Vec<MistakeView>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bye: Option<Bye>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ResultView {
    pub text: String,
    pub cause: String,
    /// Whether the student gave a win away.
    pub has_mistake: bool,
    /// An index in the game's `players`.
    pub winner: Option<usize>,
}

#[derive(Serialize)]
pub struct Ask {
    /// An answer that carries another number was meant for an earlier question.
    view: u32,
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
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

#[derive(Serialize)]
pub struct Bye {
    pub reason: &'static str,
    pub text: String,
}

impl Update<'_> {
    pub fn write(&self, reply: &mut Vec<u8>) {
        serde_json::to_writer(&mut *reply, self).expect("an update has only strings for keys");
        reply.push(b'\n');
    }
}

/// The last message on a socket that no session writes to.
pub fn farewell(reason: &'static str, text: &str) -> Vec<u8> {
    let mut message = Vec::new();
    Update { bye: Some(Bye { reason, text: text.into() }), ..Update::default() }
        .write(&mut message);
    message
}

/// The only message to a new tab whose browser has a guest's session that is held.
pub fn offer(token: &str, name: &SharedName) -> Vec<u8> {
    format!("{}\n", json!({"offer": {"token": token, "name": name.to_string()}})).into()
}

impl Ask {
    pub fn new(view: u32, question: &Question, clock: Option<u64>) -> Self {
        let words = || text::ask(question).page_text();
        let (kind, text, moves) = match question {
            Question::Move(position) | Question::Puzzle(position) => {
                ("move", None, Some(RangeView::all(position)))
            }
            Question::Sticks => ("number", Some(words()), None),
            Question::Again => ("again", None, None),
            Question::Next => ("next", None, None),
            Question::GoOn | Question::AnotherPuzzle => ("continue", None, None),
            Question::Traps(_) => ("traps", None, None),
            Question::Write => ("write", None, None),
            Question::Wait(_) => ("wait", Some(words()), None),
            _ => ("choice", Some(words()), None),
        };
        let traps = match question {
            Question::Traps(traps) => Some(Box::new(TrapsView {
                rules: text::rules(traps.largest()),
                positions: traps.positions().iter().map(|it| it.heaps().into()).collect(),
            })),
            _ => None,
        };
        Self { view, kind, text, moves, traps, clock }
    }
}

impl MistakeView {
    /// Those from this round on.
    pub fn all(game: &Game, first: usize) -> Vec<Self> {
        let (mut position, mut reached) = (game.start().clone(), 0);
        let mistake = |round: usize| {
            game.moves()[reached..round].iter().for_each(|&play| position.apply(play));
            reached = round;
            let (played, better) =
                (game.moves().get(round).copied(), position.winning_moves().next()?);
            let mistake = Mistake { round, position: position.clone(), played, better };
            Some(Self(round, better.into(), text::mistake(&mistake)))
        };
        game.mistaken_rounds().filter(|&round| round >= first).filter_map(mistake).collect()
    }
}
