//! What the open checks still lack, which decides the next games.

use super::evidence::Evidence;
use crate::check::read::Player;
use crate::check::rules::HeapRules;
use crate::check::verdict::Check;

/// The evidence that is missing. A check that has failed needs no more.
#[derive(Default)]
pub struct Needs {
    /// How often the computer must still face one stick.
    pub tries_at_one: usize,
    /// How many more free choices must be seen before `random` can fail.
    pub choices: usize,
    /// How many more seconds must pass within games before `random` can fail.
    pub seconds: usize,
    /// The takes that have not been seen played.
    pub takes: Vec<i64>,
    /// The checks whose illegal moves have not been refused often enough.
    pub refusals: Vec<Check>,
    /// The players who have not yet taken the last stick.
    pub last_takers: Vec<Player>,
}

impl Needs {
    /// Works out what those games leave open.
    pub fn after(evidence: &Evidence, rules: &HeapRules) -> Self {
        let choices = evidence.choices();
        let mut needs = Self::default();
        // Once the counts have diverged, more games would not show what the computer really takes.
        if !evidence.has_diverged() {
            if !evidence.has_failed(Check::ComputerMoves) {
                needs.tries_at_one = choices.lacking_tries_at_one();
            }
            if !choices.vary() && !choices.are_perfect() {
                needs.choices = choices.lacking();
                needs.seconds = choices.lacking_seconds();
            }
        }
        if !evidence.has_failed(Check::LegalMoves) {
            needs.takes =
                (1..=rules.largest_take()).filter(|&take| !evidence.has_played(take)).collect();
        }
        for check in [Check::IllegalMoves, Check::LastStick] {
            if !evidence.has_failed(check) && !evidence.has_refused_enough(check) {
                needs.refusals.push(check);
            }
        }
        for player in [Player::Person, Player::Computer] {
            if !evidence.has_failed(Check::Winner) && !evidence.has_ending(player) {
                needs.last_takers.push(player);
            }
        }
        needs
    }

    /// Sums up how much is missing, so that progress can be seen.
    pub fn total(&self) -> usize {
        let listed = self.takes.len() + self.refusals.len() + self.last_takers.len();
        self.tries_at_one + self.choices + self.seconds + listed
    }
}
