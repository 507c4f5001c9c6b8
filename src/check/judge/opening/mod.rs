//! Finds the way into a game: what to answer to the program's questions, and which pile it plays
//! with.
//!
//! Before its first move, a program may ask for the pile, a name, a level or who begins, in any
//! order and any words. The opening finds out by experiment. It runs the program many times, and
//! watches what the answers do. The same games teach us its wording. Until the pile is known,
//! nothing is held against the program.
//!
//! - A *start* is a number of sticks that we type for the pile. A program that takes none has its
//!   *own pile*.
//! - A *script* is the answers to the program's other questions.
//! - A *trial* is one run with a few legal moves and no referee (`trial.rs`).
//! - An *entry* is a script that is known to lead into a game, with what its trials have taught
//!   (`entry.rs`).
//!
//! The opening first types starts at the first question (`starts.rs`). If no game follows, it
//! searches the other questions (`search.rs`). Once it is in a game, it looks for answers that let
//! the person move first (`who_begins.rs`). If it never gets in, it says why (`dead_end.rs`).

mod dead_end;
mod entry;
mod interlude;
mod refusals;
mod search;
mod starts;
mod trial;
mod who_begins;

pub use dead_end::DeadEnd;
pub use entry::Entry;
use search::Search;
use starts::Starts;

use super::Job;
use crate::check::run::Unrunnable;
use crate::check::transcript::Script;

/// What the first games came to.
pub enum Opening {
    /// A way into a game was found.
    Playable(Box<Entry>),
    /// The program cannot be played against, so the dead end gives all the verdicts.
    Unplayable(DeadEnd),
}

/// Plays the first games. Most programs ask for the pile and then for a move, and need no search.
pub fn open(job: Job) -> Result<Opening, Unrunnable> {
    let first_starts = Starts::try_after(job, Script::default())?;
    let mut found = Entry::with_start(job, &first_starts)?;
    let mut search = Search::new(job);
    if found.is_none() && first_starts.can_go_on() {
        found = search.run(&first_starts)?;
    }
    let Some(entry) = found else {
        let starts = search.pile_question.unwrap_or(first_starts);
        return dead_end::explain(job, &starts, search.unanswered);
    };

    let entry = who_begins::let_person_begin(job, entry)?;
    if entry.starts.is_none() && !entry.wording.shows_piles {
        return Ok(Opening::Unplayable(DeadEnd::unseen_pile(entry.game)));
    }
    Ok(Opening::Playable(entry.into()))
}
