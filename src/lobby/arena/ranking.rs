//! Scores, and their order.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::game::SharedName;
use crate::lobby::Identity;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: u32,
    pub games: u32,
    /// The turns in which there was a winning move, and those in which it was found.
    pub chances: u32,
    pub found: u32,
}

#[derive(Clone, Debug)]
pub struct Standing {
    /// Equal scores share a rank.
    pub rank: usize,
    pub name: SharedName,
    pub student: Option<Arc<Identity>>,
    pub score: Score,
}

impl Score {
    /// The share of winning moves found, unless there was none to find.
    pub fn percent_found(self) -> Option<u64> {
        (u64::from(self.found) * 100).checked_div(self.chances.into())
    }

    /// By (wins + 1) / (games + 2), which rewards neither speed nor one lucky game, and then by the
    /// share of winning moves found. Whoever has no games is last.
    fn compare(self, other: Self) -> Ordering {
        let by = |fraction: fn(Self) -> [u32; 2]| {
            let ([a, b], [c, d]) = (fraction(self).map(u64::from), fraction(other).map(u64::from));
            (a * d).cmp(&(c * b))
        };
        (self.games > 0)
            .cmp(&(other.games > 0))
            .then(by(|score| [score.wins + 1, score.games + 2]))
            .then(by(|score| [score.found, score.chances.max(1)]))
    }
}

/// Sorts the best first, and fills in the ranks.
pub fn rank(standings: &mut [Standing]) {
    standings.sort_by(|one, other| other.score.compare(one.score));
    for place in 0..standings.len() {
        let above = standings[..place].last();
        let tied = above.filter(|above| above.score.compare(standings[place].score).is_eq());
        standings[place].rank = tied.map_or(place + 1, |above| above.rank);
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
