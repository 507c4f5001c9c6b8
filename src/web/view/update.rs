//! One message to the page. It has only the parts that have changed.

use serde::Serialize;

use super::board::{Board, GameView, RoundView, RunView};
use super::exact::MoveView;
use super::note::Note;
use super::picture::Picture;
use crate::course::Mark;
use crate::game::Game;
use crate::language::text;
use crate::lobby::Activity;
use crate::message::{Question, Wait};
use crate::session::Session;

#[derive(Default, Serialize)]
pub struct Update<'a> {
    /// Whether this ends the answer to the page's last line.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub answered: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<StatusView>,
    /// Another game or position, or none, takes the place of the last.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<Option<Box<GameView>>>,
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

/// Who the student is, and what they are doing.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StatusView {
    name: String,
    login: Option<String>,
    level: &'static str,
    saved: Vec<String>,
    unsaved: Vec<String>,
    /// The lesson that `lesson` would go on with.
    bookmark: Option<usize>,
    lesson: Option<LessonView>,
    /// The positions answered, and how many there are.
    exam: Option<(usize, usize)>,
    table: Option<&'static str>,
    /// The student whom a teacher is watching.
    watched: Option<String>,
    /// In the arena, for running out of time.
    is_paused: bool,
    is_teacher: bool,
}

#[derive(Serialize)]
struct LessonView {
    number: usize,
    step: usize,
    steps: usize,
    won: usize,
    needed: usize,
}

#[derive(Serialize)]
pub struct ResultView {
    pub text: String,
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
    moves: Option<Vec<RunView>>,
    /// The milliseconds that are left for the move at a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<u64>,
}

/// A round that gave a win away, and a move that would have kept it.
#[derive(Serialize)]
pub struct MistakeView(usize, MoveView);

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

impl StatusView {
    /// None once the session has ended, as it has no name then.
    pub fn new(session: &Session) -> Option<Self> {
        let names = |marks: Vec<Mark>| marks.iter().map(Mark::to_string).collect();
        let (saved, unsaved) = session.account.marks();
        let question = session.question();
        Some(Self {
            name: session.cx.member.as_ref()?.name().as_str().into(),
            login: session.account.login().map(|login| login.to_string()),
            level: session.cx.level.name(),
            saved: names(saved),
            unsaved: names(unsaved),
            bookmark: session.account.bookmark().map(|at| at.lesson),
            lesson: session.mode.progress().map(|progress| LessonView {
                number: progress.at.lesson,
                step: progress.at.step,
                steps: progress.steps,
                won: progress.won,
                needed: progress.needed,
            }),
            exam: session.mode.exam_score(),
            watched: match &question {
                Question::Wait(Wait::Student(name)) => Some(name.as_str().into()),
                _ => None,
            },
            is_paused: question == Question::Wait(Wait::ArenaPaused),
            is_teacher: session.cx.is_teacher,
            table: match session.mode.activity() {
                Activity::Hosting => Some("hosting"),
                Activity::AtTable => Some("seated"),
                Activity::Watching => Some("watching"),
                Activity::Arena => Some("arena"),
                _ => None,
            },
        })
    }
}

impl Ask {
    pub fn new(view: u32, question: &Question, clock: Option<u64>) -> Self {
        let words = || text::ask(question).page_text();
        let (kind, text, moves) = match question {
            Question::Move(position) => ("move", None, Some(RunView::all(position))),
            Question::Sticks => ("number", Some(words()), None),
            Question::Again => ("again", None, None),
            Question::Next => ("next", None, None),
            Question::GoOn => ("continue", None, None),
            Question::Wait(_) => ("wait", Some(words()), None),
            _ => ("choice", Some(words()), None),
        };
        Self { view, kind, text, moves, clock }
    }
}

impl MistakeView {
    /// Those from this round on.
    pub fn all(game: &Game, first: usize) -> Vec<Self> {
        let (mut position, mut reached) = (game.start().clone(), 0);
        let mistake = |round: usize| {
            game.moves()[reached..round].iter().for_each(|&play| position.apply(play));
            reached = round;
            Some(Self(round, position.winning_moves().next()?.into()))
        };
        game.mistaken_rounds().filter(|&round| round >= first).filter_map(mistake).collect()
    }
}
