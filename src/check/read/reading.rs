//! The facts in what a program printed in one turn.

use std::ops::Not;

use super::question::is_refusal;

/// One of the two sides. nimlab plays the person, and the student's program plays the computer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    Person,
    Computer,
}

impl Not for Player {
    type Output = Self;

    fn not(self) -> Self {
        if self == Self::Person { Self::Computer } else { Self::Person }
    }
}

/// Something that a line says about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// The pile has, or had, this many sticks.
    Pile(i64),
    /// A player takes this many sticks. The player is `None` if the line does not say who.
    Take(Option<Player>, i64),
    /// The player "takes the last stick".
    TakesLast(Player),
    /// The player has won, or the other has lost.
    Wins(Player),
}

/// How plainly a line says that the game is decided, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    /// "I will win."
    Forecast,
    /// "With best play, the computer wins."
    Qualified,
    /// "You lose."
    Bare,
}

/// One line that a program printed, and what it says.
pub struct Line {
    pub text: String,
    /// The line's tokens.
    pub words: Vec<String>,
    /// The words without what changes from turn to turn.
    pub shape: String,
    pub facts: Vec<Fact>,
    /// The last pile among the facts that has a clause of its own.
    pub separate_pile: Option<SeparatePile>,
    /// The strongest claim of a result, unless the line belongs to the rules or a prompt.
    pub claim: Option<Claim>,
    /// The players whom the line names.
    pub names: Vec<Player>,
    /// Whether the program never printed such a line early in a game.
    pub is_new: bool,
    /// Whether the line is new, and may say more than its facts.
    pub is_unread: bool,
}

/// A line's last pile that has a clause of its own. "You take 2, so 5 are left" has one, and "you
/// take 2 of 7" has none.
#[derive(Clone, Copy)]
pub struct SeparatePile {
    /// The pile's place among the line's facts.
    pub index: usize,
    /// Whether the words give the pile as what is left.
    pub says_left: bool,
}

/// The lines that a program printed in one turn, and what they say.
pub struct Reading {
    /// The lines that are not blank.
    pub lines: Vec<Line>,
    /// The shape of the last line that has words.
    pub prompt: String,
}

impl Line {
    /// Lists the piles that the line shows.
    pub fn piles(&self) -> impl Iterator<Item = i64> {
        self.facts.iter().filter_map(|fact| match *fact {
            Fact::Pile(pile) => Some(pile),
            _ => None,
        })
    }

    /// Whether the line tells a move.
    pub fn has_move(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Take(..) | Fact::TakesLast(_)))
    }

    /// Whether the line tells who has won.
    pub fn has_result(&self) -> bool {
        self.facts.iter().any(|fact| matches!(fact, Fact::Wins(_)))
    }

    /// Whether the line is new, and worded as a refusal.
    pub fn is_refusal(&self) -> bool {
        self.is_new && is_refusal(&self.words)
    }
}

impl Reading {
    /// Lists the facts of all lines, in order.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.lines.iter().flat_map(|line| line.facts.iter().copied())
    }

    /// Lists the piles that the turn shows, in order.
    pub fn piles(&self) -> impl Iterator<Item = i64> {
        self.lines.iter().flat_map(Line::piles)
    }

    /// Lists what that player is said to take, in order.
    pub fn takes(&self, player: Player) -> impl Iterator<Item = i64> {
        self.facts().filter_map(move |fact| match fact {
            Fact::Take(taker, sticks) if taker == Some(player) => Some(sticks),
            _ => None,
        })
    }

    /// Whether some line tells a move of the computer with its number.
    pub fn has_computer_take(&self) -> bool {
        self.takes(Player::Computer).next().is_some()
    }

    /// Whether some line has that fact.
    pub fn says(&self, fact: Fact) -> bool {
        self.facts().any(|said| said == fact)
    }

    /// Whether some line tells who has won.
    pub fn has_result(&self) -> bool {
        self.lines.iter().any(Line::has_result)
    }

    /// Whether some new line is worded as a refusal.
    pub fn has_refusal(&self) -> bool {
        self.lines.iter().any(Line::is_refusal)
    }

    /// Lists the lines that the program never printed early in a game.
    pub fn new_lines(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_new)
    }

    /// Whether some new line may say more than its facts.
    pub fn has_unread(&self) -> bool {
        self.unread().next().is_some()
    }

    /// Lists the new lines that may say more than their facts.
    pub fn unread(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| line.is_unread)
    }
}
