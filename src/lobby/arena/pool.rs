//! Who meets whom next. It knows nothing of tables or connections.

use std::collections::HashMap;
use std::time::{Duration, Instant};

/// How long two players who have just met wait for somebody else, before they meet again. It is
/// time for another pair to finish, and too short to bore a class of two.
const REMATCH_WAIT: Duration = Duration::from_secs(5);

/// An entrant's number in one arena. A smaller one joined earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntrantId(pub u32);

/// The players who wait for a pairing, and whom each player has met.
#[derive(Default)]
pub struct Pool {
    /// The waiting players, each after the time from which they are free, the earliest first.
    waiting: Vec<(Instant, EntrantId)>,
    histories: HashMap<EntrantId, History>,
}

/// Whom one player has met.
#[derive(Default)]
struct History {
    /// How often the player has met each opponent.
    meetings: HashMap<EntrantId, u32>,
    last_opponent: Option<EntrantId>,
}

impl Pool {
    /// Adds a waiting player, who can be paired from `free_from` on.
    pub fn add(&mut self, player: EntrantId, free_from: Instant) {
        let place = self.waiting.partition_point(|&(since, _)| since <= free_from);
        self.waiting.insert(place, (free_from, player));
    }

    /// Takes a player out of those who wait. Whom they have met is remembered.
    pub fn remove(&mut self, player: EntrantId) {
        self.waiting.retain(|&(_, other)| other != player);
    }

    /// Takes out whoever has waited longest, and the free player whom they have met least.
    /// `playing` is how many more are in the arena, at tables.
    pub fn next_pair(&mut self, now: Instant, playing: usize) -> Option<[EntrantId; 2]> {
        let free_count = self.waiting.partition_point(|&(since, _)| since <= now);
        let free = &self.waiting[..free_count];
        // Two who are alone in the arena have nobody else to wait for.
        let has_choice = self.waiting.len() + playing > 2;
        let pair = free.iter().find_map(|&(since, player)| {
            let avoids_rematch = has_choice && now < since + REMATCH_WAIT;
            let opponent = self.choose_opponent(player, free, avoids_rematch)?;
            Some([player, opponent])
        })?;

        self.waiting.retain(|(_, player)| !pair.contains(player));
        let [one, other] = pair;
        self.record_meeting(one, other);
        self.record_meeting(other, one);
        Some(pair)
    }

    /// Returns the free player whom this one has met least. A rematch is the last resort, and with
    /// `avoids_rematch` it is ruled out.
    fn choose_opponent(
        &self,
        player: EntrantId,
        free: &[(Instant, EntrantId)],
        avoids_rematch: bool,
    ) -> Option<EntrantId> {
        let candidates = free
            .iter()
            .map(|&(_, other)| other)
            .filter(|&other| other != player)
            .filter(|&other| !(avoids_rematch && self.is_rematch(player, other)));
        // With a whole class free, the first stranger saves looking at all the rest.
        if let Some(stranger) = candidates.clone().find(|&other| self.meetings(player, other) == 0)
        {
            return Some(stranger);
        }
        candidates
            .min_by_key(|&other| (self.is_rematch(player, other), self.meetings(player, other)))
    }

    /// Adds a meeting to the player's history, but not to the opponent's.
    fn record_meeting(&mut self, player: EntrantId, opponent: EntrantId) {
        let history = self.histories.entry(player).or_default();
        *history.meetings.entry(opponent).or_default() += 1;
        history.last_opponent = Some(opponent);
    }

    /// Forgets all the meetings of a player who will not be back.
    pub fn forget(&mut self, player: EntrantId) {
        let Some(history) = self.histories.remove(&player) else { return };
        for opponent in history.meetings.into_keys() {
            self.histories.entry(opponent).or_default().meetings.remove(&player);
        }
    }

    /// Returns how often two players have been paired.
    fn meetings(&self, one: EntrantId, other: EntrantId) -> u32 {
        let Some(history) = self.histories.get(&one) else { return 0 };
        history.meetings.get(&other).copied().unwrap_or(0)
    }

    /// Whether either player was the other's last opponent.
    fn is_rematch(&self, one: EntrantId, other: EntrantId) -> bool {
        self.last_opponent(one) == Some(other) || self.last_opponent(other) == Some(one)
    }

    fn last_opponent(&self, player: EntrantId) -> Option<EntrantId> {
        self.histories.get(&player)?.last_opponent
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns a pool of so many free players, numbered from 0.
    fn pool_of(players: u32, now: Instant) -> Pool {
        let mut pool = Pool::default();
        for player in 0..players {
            pool.add(EntrantId(player), now);
        }
        pool
    }

    /// Pairs two, and frees them again at once.
    fn play(pool: &mut Pool, now: Instant, playing: usize) -> Option<[u32; 2]> {
        let pair = pool.next_pair(now, playing)?;
        for player in pair {
            pool.add(player, now);
        }
        Some(pair.map(|player| player.0))
    }

    #[test]
    fn whoever_has_waited_longest_meets_the_one_whom_they_have_met_least() {
        let now = Instant::now();
        let mut pool = pool_of(5, now);
        for _ in 0..100 {
            let (_, longest) = pool.waiting[0];
            let rest = &pool.waiting[1..];
            let allowed = rest.iter().filter(|&&(_, other)| !pool.is_rematch(longest, other));
            let fewest = allowed.map(|&(_, other)| pool.meetings(longest, other)).min().unwrap();
            let [first, second] = play(&mut pool, now, 0).unwrap().map(EntrantId);
            assert_eq!((first, pool.meetings(first, second)), (longest, fewest + 1));
        }
        pool.forget(EntrantId(0));
        let opponents_met: Vec<usize> =
            pool.histories.values().map(|history| history.meetings.len()).collect();
        assert_eq!(opponents_met, [3; 4]);
    }

    #[test]
    fn two_alone_meet_again_at_once_but_with_others_in_they_wait_a_little() {
        let now = Instant::now();
        let mut pool = pool_of(2, now);
        assert_eq!([play(&mut pool, now, 0), play(&mut pool, now, 0)], [Some([0, 1]); 2]);
        assert_eq!(play(&mut pool, now + REMATCH_WAIT / 2, 2), None);
        assert_eq!(play(&mut pool, now + REMATCH_WAIT, 2), Some([0, 1]));
    }

    #[test]
    fn nobody_is_paired_while_they_read_a_result_or_after_they_leave() {
        let now = Instant::now();
        let moment = Duration::from_secs(1);
        let mut pool = pool_of(2, now);
        pool.add(EntrantId(2), now + moment);
        pool.remove(EntrantId(0));
        assert_eq!(play(&mut pool, now, 0), None);
        assert_eq!(play(&mut pool, now + moment, 0), Some([1, 2]));
    }
}
