//! Where a game was won and lost.

use super::{BySide, Game, Move, Player, Position, Reason, Side};

/// How many mistakes a review lists. More would not fit a screen.
const MAX_LISTED: usize = 20;

/// The mistakes that both sides made in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub players: BySide<Player>,
    /// Who could force a win from the start.
    pub favourite: Side,
    /// The earliest mistakes.
    pub listed: Vec<Mistake>,
    /// How many mistakes there were in all.
    pub count: usize,
}

/// A round in which the mover could force a win, and gave it away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub round: usize,
    /// The position before the mistake.
    pub position: Position,
    /// The move that was made, or `None` if the mover gave up.
    pub played: Option<Move>,
    /// A move that would have kept the win.
    pub better: Move,
}

impl Game {
    /// Finds the mistakes in the game so far.
    pub fn review(&self) -> Review {
        let rounds: Vec<usize> = self.mistaken_rounds().collect();
        let earliest = rounds.iter().take(MAX_LISTED);
        Review {
            players: self.players().clone(),
            favourite: if self.start().mover_wins() { Side::First } else { Side::Second },
            listed: earliest.filter_map(|&round| self.mistake_in(round)).collect(),
            count: rounds.len(),
        }
    }

    /// Describes the mistake in that round, or returns `None` if the mover had no winning move.
    fn mistake_in(&self, round: usize) -> Option<Mistake> {
        let position = self.position_before(round);
        let better = position.winning_moves().next()?;
        Some(Mistake { round, position, played: self.moves().get(round).copied(), better })
    }

    /// Returns how often the side had a winning move to find, and then how often it found one.
    pub fn chances_taken(&self, side: Side) -> (u32, u32) {
        let mut position = self.start().clone();
        let mut chances = 0;
        let mut taken = 0;
        for (round, &play) in self.moves().iter().enumerate() {
            let is_chance = Side::in_round(round) == side && position.mover_wins();
            position.apply(play);
            if is_chance {
                chances += 1;
                if !position.mover_wins() {
                    taken += 1;
                }
            }
        }
        (chances, taken)
    }

    /// Returns the round of that side's first mistake, if it made any.
    pub fn first_mistake(&self, side: Side) -> Option<usize> {
        self.mistaken_rounds().find(|&round| Side::in_round(round) == side)
    }

    /// Lists the rounds in which the mover could force a win, and left the other side able to.
    /// Giving up a won game is a mistake too.
    pub fn mistaken_rounds(&self) -> impl Iterator<Item = usize> {
        let mut position = self.start().clone();
        let mut mover_wins = position.mover_wins();
        let blunders = self.moves().iter().enumerate().filter_map(move |(round, &play)| {
            let was_winning = mover_wins;
            position.apply(play);
            // The mover is now the other side.
            mover_wins = position.mover_wins();
            (was_winning && mover_wins).then_some(round)
        });
        blunders.chain(self.round_of_needless_forfeit())
    }

    /// Returns the last round, if its mover forfeited a game that they could have won.
    fn round_of_needless_forfeit(&self) -> Option<usize> {
        let outcome = self.outcome()?;
        let gave_up = outcome.reason != Reason::Played && outcome.winner == Some(!self.mover());
        (gave_up && self.position().mover_wins()).then_some(self.moves().len())
    }
}
