//! Finds the answers after which the person moves first, against the computer.

use super::entry::Entry;
use super::starts::Starts;
use super::trial::{Trial, learn};
use crate::check::judge::Job;
use crate::check::read::likely_answers;
use crate::check::run::Unrunnable;
use crate::check::transcript::Script;

/// Returns an entry in which the person moves first, against the computer. If the computer begins
/// or does not play in the one that was found, other answers are tried at each question in turn. If
/// none helps, the entry stays as it is.
pub fn let_person_begin(job: Job, found: Entry) -> Result<Entry, Unrunnable> {
    let first_trial = Trial { game: found.game.clone() };
    if first_trial.is_person_against_computer(&found.wording) {
        return Ok(found);
    }
    let start = found.game.start();
    for script in variations(&found, job.rules.largest_take()) {
        let trial = Trial::play(job, &script, start, start.unwrap_or(Trial::assumed_pile(job)))?;
        if !trial.is_person_against_computer(&learn(job, [&trial])) {
            continue;
        }
        let better = match start {
            Some(_) => Entry::with_start(job, &Starts::try_after(job, script)?)?,
            None => Entry::with_own_pile(job, &script)?,
        };
        if let Some(better) = better {
            return Ok(better);
        }
    }
    Ok(found)
}

/// Lists the scripts that differ from the entry's in one answer. A question may also be the one for
/// the largest take.
fn variations(entry: &Entry, largest_take: i64) -> Vec<Script> {
    let mut variations = Vec::new();
    let (before_play, _) = entry.game.split_at_first_move();
    // The first turn is the greeting, and the second begins with the start.
    for (turn, is_after_start) in before_play.iter().zip([false, true]) {
        let answers =
            if is_after_start { &entry.script.after_start } else { &entry.script.before_start };
        // Names and pauses are among a turn's answers too, but not in the script.
        let mut questions = turn.parts().into_iter().zip(&turn.answers);
        for (at, answer) in answers.iter().enumerate() {
            let Some((question, _)) = questions.find(|(_, typed)| typed.line == *answer) else {
                break;
            };
            let others = std::iter::once(largest_take.to_string()).chain(likely_answers(question));
            for other in others.filter(|other| other != answer) {
                let mut varied = entry.script.clone();
                varied.answers_mut(is_after_start)[at] = other;
                variations.push(varied);
            }
        }
    }
    variations
}
