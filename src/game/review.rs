//! Where a game was won and lost.

use super::{BySide, Game, Move, Player, Position, Reason, Side};

/// More would not fit a screen.
const MAX_LISTED: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    pub players: BySide<Player>,
    /// Who could force a win from the start.
    pub favourite: Side,
    /// The earliest mistakes.
    pub listed: Vec<Mistake>,
    /// How many there were in all.
    pub count: usize,
}

/// A round in which the mover could force a win, and gave it away.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub round: usize,
    pub position: Position,
    /// None if the mover gave up.
    pub played: Option<Move>,
    pub better: Move,
}

impl Game {
    pub fn review(&self) -> Review {
        let rounds: Vec<usize> = self.mistaken_rounds().collect();
        let mistake = |&round: &usize| {
            let position = self.position_before(round);
            let better = position.winning_moves().next()?;
            Some(Mistake { round, position, played: self.moves().get(round).copied(), better })
        };
        Review {
            players: self.players().clone(),
            favourite: if self.start().mover_wins() { Side::First } else { Side::Second },
            listed: rounds.iter().take(MAX_LISTED).filter_map(mistake).collect(),
            count: rounds.len(),
        }
    }

    /// How often the side had a winning move to find, and how often it found one.
    pub fn chances_taken(&self, side: Side) -> (u32, u32) {
        let (mut position, mut chances, mut taken) = (self.start().clone(), 0, 0);
        for (round, &play) in self.moves().iter().enumerate() {
            let is_chance = Side::in_round(round) == side && position.mover_wins();
            position.apply(play);
            chances += u32::from(is_chance);
            taken += u32::from(is_chance && !position.mover_wins());
        }
        (chances, taken)
    }

    pub fn first_mistake(&self, side: Side) -> Option<usize> {
        self.mistaken_rounds().find(|&round| Side::in_round(round) == side)
    }

    /// A mistake leaves the other side winning, as the mover was. Giving up a won game is one too.
    pub fn mistaken_rounds(&self) -> impl Iterator<Item = usize> {
        let mut position = self.start().clone();
        let mut mover_wins = position.mover_wins();
        let blunders = self.moves().iter().enumerate().filter_map(move |(round, &play)| {
            position.apply(play);
            let was_winning = std::mem::replace(&mut mover_wins, position.mover_wins());
            (was_winning && mover_wins).then_some(round)
        });
        let gave_up = self
            .outcome()
            .is_some_and(|o| o.reason != Reason::Played && o.winner == Some(!self.mover()));
        blunders.chain((gave_up && self.position().mover_wins()).then_some(self.moves().len()))
    }
}
