//! Recognises a program that refuses every move, as `while (take != 1 || take != 2)` does.
//!
//! A question that we cannot answer looks much the same, and must not be held against a program.

use super::starts::Starts;
use super::trial::learn;
use crate::check::judge::Job;
use crate::check::read::{
    Reading, asks_for_count, asks_for_move, numbers_in_question, prompt_shape,
};
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::{Run, Transcript};

/// How often legal moves are typed before they count as refused. A program that plays them without
/// a word would have run out of sticks by then.
const LEGAL_TRIES: usize = 40;
/// The numbers that are typed after the legal moves. A question for some other number than a move
/// would take one of them.
const OTHER_NUMBERS: [i64; 9] = [0, 3, 4, 5, 10, 20, 50, 100, 1000];

/// Returns a game in which each legal move is refused, if the program asks for a move and then
/// treats every number alike.
pub fn refusal_of_every_move(job: Job, starts: &Starts) -> Result<Option<Transcript>, Unrunnable> {
    let most = job.rules.largest_take();
    let mut run = Run::begin(job.program, &starts.script, starts.best().game.start())?;
    for number in (1..=most).cycle().take(LEGAL_TRIES).chain(OTHER_NUMBERS) {
        if run.is_waiting() {
            run.play(number)?;
        }
    }

    // Did every number get the same treatment?
    let game = &run.transcript;
    let (before, moves) = game.split_at_first_move();
    let wording = learn(job, [starts.best()]);
    let refusal = wording.read(&run.last().text);
    let is_all_refused =
        moves.iter().all(|turn| is_like_refusal(&wording.read(&turn.text), &refusal));
    let has_one_prompt = moves
        .iter()
        .take(LEGAL_TRIES)
        .all(|turn| prompt_shape(&turn.text) == prompt_shape(&moves[0].text));
    if !run.is_waiting() || !has_one_prompt || !is_all_refused {
        return Ok(None);
    }

    // Is the question really one for a move?
    let is_worded_as_move = before.last().into_iter().chain(moves.first()).any(|turn| {
        let last_line = turn.text.trim_end().lines().next_back().unwrap_or_default();
        asks_for_move(last_line) || numbers_in_question(last_line) == [1, most]
    });
    let follows_start = starts.first_accepted().is_some();
    let is_about_moves = is_worded_as_move
        || follows_start && asks_for_count(&moves[0].text)
        || follows_start && wants_number(job, starts, &refusal.prompt)?;
    // The student need only see each legal move refused once.
    Ok(is_about_moves.then(|| game.first_turns(before.len() + most as usize)))
}

/// Whether a turn has no move of the computer, and shows the same piles as the refusal.
fn is_like_refusal(reading: &Reading, refusal: &Reading) -> bool {
    !reading.has_computer_take() && reading.piles().eq(refusal.piles())
}

/// Whether the question after the start treats a word otherwise than it treats numbers.
fn wants_number(job: Job, starts: &Starts, prompt_after_number: &str) -> Result<bool, Unrunnable> {
    let mut script = starts.script.clone();
    script.after_start.push("word".into());
    let run = Run::begin(job.program, &script, starts.best().game.start())?;
    Ok(run.last().stop == Stop::Crashed
        || prompt_shape(run.last().last_part()) != prompt_after_number)
}
