//! Tells the pile from other numbers that are worded like it, as in "take 1 so that 3 are left".

use std::collections::BTreeMap;

use super::reading::{Fact, Player};
use super::sentence::Mention;
use super::tokens::without_colours;
use super::wording::{Role, Wording, mentions};
use crate::check::transcript::{Transcript, Turn};

/// One number that was read as a pile after a move, compared with the count that the moves give.
struct Sighting {
    /// It was the pile at some moment of its own turn.
    is_current: bool,
    /// It was the pile at some moment of its game so far, and is worded as the pile.
    is_current_or_stale: bool,
    /// Its line tells a move, so it is about that move even if it is wrong.
    goes_with_move: bool,
}

impl Wording {
    /// If one number agrees with the moves in every turn, then that is the pile. Any other is set
    /// aside, unless it agrees too or is plainly a wrong pile.
    pub(super) fn set_aside_false_piles(&mut self, games: &[Transcript]) {
        let mut by_context = BTreeMap::new();
        let turns: usize = games.iter().map(|game| self.count_along(game, &mut by_context)).sum();
        let is_pile = |all: &[Sighting]| all.len() >= turns && all.iter().all(|it| it.is_current);
        if !by_context.values().any(|sightings| is_pile(sightings)) {
            return;
        }
        for (context, sightings) in by_context {
            let is_stale_pile =
                sightings.len() >= turns && sightings.iter().all(|it| it.is_current_or_stale);
            if is_pile(&sightings) || is_stale_pile || sightings.iter().any(|it| it.goes_with_move)
            {
                continue;
            }
            // A remark that comes only now and then may have been right by chance.
            let is_harmless = sightings.iter().all(|it| it.is_current);
            self.roles.insert(context, if is_harmless { Role::Remark } else { Role::Unplaced });
        }
    }

    /// Collects the sightings in one game, for as long as the computer's moves are told. It returns
    /// how many moves that were.
    fn count_along(
        &self,
        game: &Transcript,
        by_context: &mut BTreeMap<String, Vec<Sighting>>,
    ) -> usize {
        let (before, moves) = game.split_at_first_move();
        let (Some(start), Some(opening)) = (game.start(), before.last()) else { return 0 };
        let mut piles = vec![start, start - self.told_reply(opening).unwrap_or(0)];
        for (counted, turn) in moves.iter().enumerate() {
            let (Some(typed), Some(reply)) = (turn.typed_move(), self.told_reply(turn)) else {
                return counted;
            };
            let pile = piles[piles.len() - 1];
            let current = [pile, pile - typed, pile - typed - reply];
            piles.extend(current);
            for line in without_colours(&turn.text).lines() {
                let mentions = mentions(line);
                let goes_with_move = mentions.iter().any(|found| self.is_players_move(found));
                for found in mentions.into_iter().filter(|found| self.is_pile(found)) {
                    by_context.entry(found.context).or_default().push(Sighting {
                        is_current: current.contains(&found.value),
                        is_current_or_stale: found.is_left && piles.contains(&found.value),
                        goes_with_move,
                    });
                }
            }
        }
        moves.len()
    }

    fn told_reply(&self, turn: &Turn) -> Option<i64> {
        self.read(&turn.text).takes(Player::Computer).next()
    }

    fn is_players_move(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Take(Some(_), _)))
    }

    /// Whether the number is read as a pile.
    pub(super) fn is_pile(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Pile(_)))
    }
}
