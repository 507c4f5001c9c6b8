//! Scores, and their order.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::game::SharedName;
use crate::lobby::Identity;

/// How one entrant has done in the games that count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: u32,
    pub games: u32,
    /// The number of their turns in which there was a winning move.
    pub chances: u32,
    /// The number of those turns in which they found one.
    pub found: u32,
}

/// One row of the standings.
#[derive(Clone, Debug)]
pub struct Standing {
    /// The rank, counted from 1. Equal scores share a rank.
    pub rank: usize,
    pub name: SharedName,
    /// Who they are on the roster, or `None` for a guest.
    pub student: Option<Arc<Identity>>,
    pub score: Score,
}

impl Score {
    /// Returns the percentage of winning moves found, rounded down, or `None` if there was none to
    /// find.
    pub fn percent_found(self) -> Option<u64> {
        (u64::from(self.found) * 100).checked_div(self.chances.into())
    }

    /// Compares two scores, of which the greater is the better. It goes by the win rate, and then
    /// by the share of winning moves found. Whoever has no games is last.
    fn compare(self, other: Self) -> Ordering {
        self.has_played()
            .cmp(&other.has_played())
            .then(self.win_rate().compare(other.win_rate()))
            .then(self.share_found().compare(other.share_found()))
    }

    fn has_played(self) -> bool {
        self.games > 0
    }

    /// Returns (wins + 1) / (games + 2), which rewards neither speed nor one lucky game.
    fn win_rate(self) -> Fraction {
        Fraction { numerator: self.wins + 1, denominator: self.games + 2 }
    }

    /// Returns the share of winning moves found, which is 0 if there was none to find.
    fn share_found(self) -> Fraction {
        Fraction { numerator: self.found, denominator: self.chances.max(1) }
    }
}

/// A share that can be compared exactly, so that equal scores tie.
struct Fraction {
    numerator: u32,
    denominator: u32,
}

impl Fraction {
    fn compare(self, other: Self) -> Ordering {
        let left = u64::from(self.numerator) * u64::from(other.denominator);
        let right = u64::from(other.numerator) * u64::from(self.denominator);
        left.cmp(&right)
    }
}

/// Sorts the best first, and fills in the ranks.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by(|one, other| other.score.compare(one.score));
    for place in 0..standings.len() {
        let score = standings[place].score;
        standings[place].rank = match standings[..place].last() {
            Some(above) if above.score.compare(score).is_eq() => above.rank,
            _ => place + 1,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_speed_nor_one_lucky_game_wins_and_accuracy_breaks_a_tie() {
        let scores = [
            ("fast", 600, 1000, 9),
            ("idle", 0, 0, 0),
            ("lucky", 1, 1, 10),
            ("steady", 9, 10, 5),
            ("sloppy", 2, 4, 5),
            ("exact", 3, 6, 10),
            ("twin", 1, 2, 10),
            ("last", 0, 1, 10),
        ];
        let mut standings = scores.map(|(name, wins, games, found)| Standing {
            rank: 0,
            name: SharedName::new(name),
            student: None,
            score: Score { wins, games, chances: 10, found },
        });
        rank(&mut standings);
        let order = standings.map(|row| format!("{} {}", row.rank, row.name));
        assert_eq!(
            order,
            ["1 steady", "2 lucky", "3 fast", "4 exact", "4 twin", "6 sloppy", "7 last", "8 idle"]
        );
    }
}
