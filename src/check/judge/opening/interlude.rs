//! Finds a pause or a question that comes between the moves, such as "Keep playing?".

use super::trial::Trial;
use crate::check::judge::Job;
use crate::check::read::prompt_shape;
use crate::check::run::{Stop, Unrunnable};
use crate::check::transcript::{Interlude, Script};

/// The answers that are tried at an interlude. None of them can be taken for a move.
const ANSWERS: [&str; 4] = ["", "y", "n", "yes"];

/// Returns a script that also answers the question between the moves, if the trial shows one and
/// some answer gets past it.
///
/// If two prompts took turns in the trial, only one of them asked for a move. Once the other is
/// answered, each move is followed by the same prompt.
pub fn answer_interlude(
    job: Job,
    script: &Script,
    trial: &Trial,
) -> Result<Option<Script>, Unrunnable> {
    let [question, move_prompt, again, ..] = &prompts(trial)[..] else { return Ok(None) };
    let prompts_take_turns = question != move_prompt && question == again;
    if !prompts_take_turns {
        return Ok(None);
    }
    let start = trial.game.start();
    for answer in ANSWERS {
        let interlude = Interlude { shape: question.clone(), answer };
        let script = Script { interlude: Some(interlude), ..script.clone() };
        let retry = Trial::play(job, &script, start, start.unwrap_or(0))?;
        // If the answer stalls the game, every move gets the same text.
        let is_played = retry.moves().windows(2).all(|turns| turns[0].text != turns[1].text);
        if retry.game.last_stop() == Stop::Waiting
            && prompts(&retry).iter().all(|prompt| prompt == move_prompt)
            && is_played
        {
            return Ok(Some(script));
        }
    }
    Ok(None)
}

/// Lists the shape of the prompt after each move.
fn prompts(trial: &Trial) -> Vec<String> {
    trial.moves().iter().map(|turn| prompt_shape(turn.last_part())).collect()
}
