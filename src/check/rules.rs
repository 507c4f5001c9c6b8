//! The rules that a program is judged by. The game's own code decides every question about them.

use rand::SeedableRng;

use super::read::Player;
use crate::game::{Attempt, Convention, Dice, Move, Position, Rules, Setup, Side, Takes};

/// The largest K that can be checked. A game grows with it, and so does the time for a check.
const MAX_TAKE: u64 = 20;

/// A game on one heap, from which 1 to K may be taken, and in which the person moves first.
#[derive(Clone)]
pub struct HeapRules {
    setup: Setup,
    /// K, which is the most that one move may take.
    largest_take: i64,
}

/// A game that `nimlab check` cannot judge.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0}. nimlab check plays on one heap, from which 1 to K may be taken, with K from 2 to \
     {MAX_TAKE}. Give a game such as \"stones misere\" or \"stones take 1-4\"."
)]
pub struct UnsupportedGame(&'static str);

impl Default for HeapRules {
    /// Returns the classic rules: take 1 or 2, and the last stick wins.
    fn default() -> Self {
        let last_stick_loses = false;
        Self::with_largest_take(2, last_stick_loses).expect("the classic rules can be checked")
    }
}

impl HeapRules {
    /// Takes the rules of a game, or says why they cannot be checked.
    pub fn from_setup(setup: Setup) -> Result<Self, UnsupportedGame> {
        if setup.start(&mut Dice::seed_from_u64(0)).heaps().len() != 1 {
            return Err(UnsupportedGame("This game has several heaps"));
        }
        let Rules::TakeAway { takes: Takes::UpTo(most @ 2..=MAX_TAKE), .. } = setup.rules else {
            return Err(UnsupportedGame("This game has other moves"));
        };
        if setup.side != Side::First {
            return Err(UnsupportedGame("The person must move first"));
        }
        Ok(Self { setup, largest_take: most as i64 })
    }

    /// Returns the rules with that K and that ending, if they can be checked.
    pub fn with_largest_take(largest_take: i64, last_stick_loses: bool) -> Option<Self> {
        let ending = if last_stick_loses { "misere" } else { "normal" };
        let setup = format!("stones take 1-{largest_take} {ending}").parse().ok()?;
        Self::from_setup(setup).ok()
    }

    /// Returns K, which is the most that one move may take.
    pub fn largest_take(&self) -> i64 {
        self.largest_take
    }

    /// Returns K + 1. Whatever one side takes, the other can make the two moves add up to this.
    pub fn cycle(&self) -> i64 {
        self.largest_take + 1
    }

    /// Whether whoever takes the last stick loses, as in a misère game.
    pub fn last_stick_loses(&self) -> bool {
        self.setup.rules.convention() == Convention::Misere
    }

    /// Returns the pile, if the game names one, as `stones 21` does.
    pub fn given_pile(&self) -> Option<i64> {
        self.setup.numbers.first().and_then(|&pile| pile.try_into().ok())
    }

    /// Whether that many may be taken from that pile.
    pub fn allows(&self, pile: i64, take: i64) -> bool {
        self.checked_move(pile, take).is_some()
    }

    /// Whether a take is one of 1 to K, and too large only for this pile.
    pub fn is_more_than_left(&self, pile: i64, take: i64) -> bool {
        self.allows(self.largest_take, take) && !self.allows(pile, take)
    }

    /// Whether the player to move can force a win.
    pub fn can_win(&self, pile: i64) -> bool {
        self.position(pile).mover_wins()
    }

    /// Whether a take is legal, and keeps a forced win.
    pub fn is_winning_move(&self, pile: i64, take: i64) -> bool {
        let Some(play) = self.checked_move(pile, take) else { return false };
        !self.position(pile).after(play).mover_wins()
    }

    /// Whether the pile is so large that no move decides the game at once. With a smaller pile,
    /// even a simple computer may stop rolling its dice.
    pub fn is_free_choice(&self, pile: i64) -> bool {
        // In a misère game, the move that decides it is the one that leaves a single stick.
        let sticks_to_leave = if self.last_stick_loses() { 1 } else { 0 };
        pile > self.largest_take + sticks_to_leave
    }

    /// Returns who has won when that player has taken the last stick.
    pub fn winner(&self, last_taker: Player) -> Player {
        // The other player then faces an empty pile, which is a win only in a misère game.
        if self.can_win(0) { !last_taker } else { last_taker }
    }

    /// Returns the moves in words: "1 or 2", or "1 to 4".
    pub fn takes_in_words(&self) -> String {
        match self.largest_take {
            2 => "1 or 2".into(),
            most => format!("1 to {most}"),
        }
    }

    /// Returns the rules in words: "take 1 or 2, and the last stick wins".
    pub fn in_words(&self) -> String {
        let ending = if self.last_stick_loses() { "loses" } else { "wins" };
        format!("take {}, and the last stick {ending}", self.takes_in_words())
    }

    /// Returns a short way to give these rules to `--game`.
    pub fn notation(&self) -> String {
        let ending = if self.last_stick_loses() { " misere" } else { "" };
        match self.largest_take {
            2 => format!("classic{ending}"),
            3 => format!("stones{ending}"),
            most => format!("stones take 1-{most}{ending}"),
        }
    }

    /// Returns the position with that pile. A negative pile counts as empty.
    fn position(&self, pile: i64) -> Position {
        self.setup.at(&[pile.try_into().unwrap_or(0)])
    }

    /// Returns the move that takes that many from that pile, if it is legal.
    fn checked_move(&self, pile: i64, take: i64) -> Option<Move> {
        let attempt = Attempt { verb: None, heap: None, amount: take.try_into().ok()? };
        self.position(pile).check(attempt).ok()
    }
}
