//! Tells the pile from other numbers that are worded like it, as in "take 1 so that 3 are left".

use std::collections::BTreeMap;

use super::reading::{Fact, Player};
use super::sentence::Mention;
use super::tokens::without_colours;
use super::wording::{Role, Wording, mentions};
use crate::check::transcript::{Transcript, Turn};

/// One number that was read as a pile after a move, compared with the count that the moves give.
struct Sighting {
    /// Whether the number was the pile at some moment of its own turn.
    is_current: bool,
    /// Whether the number is worded as the pile, and was the pile at some moment of its game so
    /// far.
    is_current_or_stale: bool,
    /// Whether the number's line tells a move. The number is then about that move even if it is
    /// wrong.
    goes_with_move: bool,
}

impl Wording {
    /// Stops reading as a pile each number that only looks like one.
    ///
    /// If one number agrees with the moves in every turn, then that is the pile. Any other is set
    /// aside, unless it agrees too or is plainly a wrong pile.
    pub(super) fn set_aside_false_piles(&mut self, games: &[Transcript]) {
        let mut by_context = BTreeMap::new();
        let mut turns = 0;
        for game in games {
            turns += self.collect_sightings(game, &mut by_context);
        }
        if !by_context.values().any(|sightings| is_true_pile(sightings, turns)) {
            return;
        }

        for (context, sightings) in by_context {
            if is_true_pile(&sightings, turns) || is_meant_as_pile(&sightings, turns) {
                continue;
            }
            // A remark that comes only now and then may have been right by chance.
            let is_harmless = sightings.iter().all(|sighting| sighting.is_current);
            self.roles.insert(context, if is_harmless { Role::Remark } else { Role::Unplaced });
        }
    }

    /// Adds the sightings in one game to `by_context`, for as long as the computer's moves are
    /// told. Returns how many turns that was.
    fn collect_sightings(
        &self,
        game: &Transcript,
        by_context: &mut BTreeMap<String, Vec<Sighting>>,
    ) -> usize {
        let (before, moves) = game.split_at_first_move();
        let Some(start) = game.start() else { return 0 };
        let Some(opening) = before.last() else { return 0 };
        // Every pile that the game has had so far. The computer may have moved first.
        let mut piles = vec![start, start - self.told_reply(opening).unwrap_or(0)];
        for (counted, turn) in moves.iter().enumerate() {
            let Some(typed) = turn.typed_move() else { return counted };
            let Some(reply) = self.told_reply(turn) else { return counted };
            let pile = piles[piles.len() - 1];
            let current = [pile, pile - typed, pile - typed - reply];
            piles.extend(current);
            for line in without_colours(&turn.text).lines() {
                let mentions = mentions(line);
                let goes_with_move = mentions.iter().any(|mention| self.is_players_move(mention));
                for mention in mentions.into_iter().filter(|mention| self.is_pile(mention)) {
                    by_context.entry(mention.context).or_default().push(Sighting {
                        is_current: current.contains(&mention.value),
                        is_current_or_stale: mention.is_left && piles.contains(&mention.value),
                        goes_with_move,
                    });
                }
            }
        }
        moves.len()
    }

    /// Returns the first move that the turn tells for the computer.
    fn told_reply(&self, turn: &Turn) -> Option<i64> {
        self.read(&turn.text).takes(Player::Computer).next()
    }

    /// Whether the number is read as the move of a known player.
    fn is_players_move(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Take(Some(_), _)))
    }

    /// Whether the number is read as a pile.
    pub(super) fn is_pile(&self, mention: &Mention) -> bool {
        matches!(self.fact(mention), Some(Fact::Pile(_)))
    }
}

/// Whether a number came in each of that many turns, and always agreed with the moves.
fn is_true_pile(sightings: &[Sighting], turns: usize) -> bool {
    sightings.len() >= turns && sightings.iter().all(|sighting| sighting.is_current)
}

/// Whether a number is meant as the pile, even where it disagrees with the moves. It is if it goes
/// with a move, or if it came in every turn and was at worst out of date.
fn is_meant_as_pile(sightings: &[Sighting], turns: usize) -> bool {
    let is_stale_pile =
        sightings.len() >= turns && sightings.iter().all(|sighting| sighting.is_current_or_stale);
    is_stale_pile || sightings.iter().any(|sighting| sighting.goes_with_move)
}
