//! Finds the way into a game: what to answer to the program's questions, and which pile it plays
//! with. The same games teach us its wording. Until the pile is known, nothing is held against it.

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
    Playable(Box<Entry>),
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
