//! Who meets whom next. It knows nothing of tables or connections.

use std::collections::HashMap;
use std::time::{Duration, Instant};

/// How long two players wait for somebody else, before they meet again at once.
const REMATCH_WAIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntrantId(pub u32);

#[derive(Default)]
pub struct Pool {
    /// Each with the time from which they are free, the earliest first.
    waiting: Vec<(Instant, EntrantId)>,
    histories: HashMap<EntrantId, History>,
}

#[derive(Default)]
struct History {
    /// How often the player has met each opponent.
    meetings: HashMap<EntrantId, u32>,
    last_opponent: Option<EntrantId>,
}

impl Pool {
    pub fn add(&mut self, player: EntrantId, free_from: Instant) {
        let place = self.waiting.partition_point(|&(since, _)| since <= free_from);
        self.waiting.insert(place, (free_from, player));
    }

    pub fn remove(&mut self, player: EntrantId) {
        self.waiting.retain(|&(_, other)| other != player);
    }

    /// Takes out whoever has waited longest, and the free player whom they have met least.
    /// `playing` is how many more are in the arena, at tables.
    pub fn next_pair(&mut self, now: Instant, playing: usize) -> Option<[EntrantId; 2]> {
        let free = &self.waiting[..self.waiting.partition_point(|&(since, _)| since <= now)];
        let has_choice = self.waiting.len() + playing > 2;
        let pair = free.iter().find_map(|&(since, player)| {
            let avoids_rematch = has_choice && now < since + REMATCH_WAIT;
            let others = free.iter().map(|&(_, other)| other).filter(|&other| other != player);
            let others =
                others.filter(|&other| !(avoids_rematch && self.is_rematch(player, other)));
            let meetings = |&other: &EntrantId| self.meetings(player, other);
            // With a whole class free, the first stranger saves looking at all the rest.
            let stranger = others.clone().find(|other| meetings(other) == 0);
            let least_met =
                || others.min_by_key(|other| (self.is_rematch(player, *other), meetings(other)));
            Some([player, stranger.or_else(least_met)?])
        })?;
        self.waiting.retain(|(_, player)| !pair.contains(player));
        let [one, other] = pair;
        for (player, opponent) in [(one, other), (other, one)] {
            let history = self.histories.entry(player).or_default();
            *history.meetings.entry(opponent).or_default() += 1;
            history.last_opponent = Some(opponent);
        }
        Some(pair)
    }

    /// For a player who will not be back.
    pub fn forget(&mut self, player: EntrantId) {
        for opponent in self.histories.remove(&player).unwrap_or_default().meetings.into_keys() {
            self.histories.entry(opponent).or_default().meetings.remove(&player);
        }
    }

    fn meetings(&self, one: EntrantId, other: EntrantId) -> u32 {
        self.histories
            .get(&one)
            .and_then(|history| history.meetings.get(&other))
            .copied()
            .unwrap_or(0)
    }

    fn is_rematch(&self, one: EntrantId, other: EntrantId) -> bool {
        let last_of = |player| self.histories.get(&player)?.last_opponent;
        last_of(one) == Some(other) || last_of(other) == Some(one)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pool_of(players: u32, now: Instant) -> Pool {
        let mut pool = Pool::default();
        (0..players).for_each(|player| pool.add(EntrantId(player), now));
        pool
    }

    /// Pairs two, and frees them again at once.
    fn play(pool: &mut Pool, now: Instant, playing: usize) -> Option<[u32; 2]> {
        let pair = pool.next_pair(now, playing)?;
        pair.into_iter().for_each(|player| pool.add(player, now));
        Some(pair.map(|player| player.0))
    }

    #[test]
    fn whoever_has_waited_longest_meets_the_one_whom_they_have_met_least() {
        let now = Instant::now();
        let mut pool = pool_of(5, now);
        for _ in 0..100 {
            let (longest, rest) = (pool.waiting[0].1, pool.waiting[1..].to_vec());
            let allowed = rest.iter().filter(|&&(_, other)| !pool.is_rematch(longest, other));
            let fewest = allowed.map(|&(_, other)| pool.meetings(longest, other)).min().unwrap();
            let [first, second] = play(&mut pool, now, 0).unwrap().map(EntrantId);
            assert_eq!((first, pool.meetings(first, second)), (longest, fewest + 1));
        }
        pool.forget(EntrantId(0));
        assert_eq!(
            Vec::from_iter(pool.histories.values().map(|history| history.meetings.len())),
            [3; 4]
        );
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
        let (now, moment) = (Instant::now(), Duration::from_secs(1));
        let mut pool = pool_of(2, now);
        pool.add(EntrantId(2), now + moment);
        pool.remove(EntrantId(0));
        assert_eq!(play(&mut pool, now, 0), None);
        assert_eq!(play(&mut pool, now + moment, 0), Some([1, 2]));
    }
}
