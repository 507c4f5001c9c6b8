//! What a program's answer to one legal move says about that move and the computer's reply.
//!
//! There are two readings: the moves that the program *tells*, and the piles that it *shows*. Both
//! are compared with the referee's count. A [`Round`] only answers questions about them, and the
//! referee decides what follows.
//!
//! A round has three true piles: the one before the person's move, the one *between* the two moves,
//! and the one that is left after the computer's.

mod sums;

use crate::check::read::{Fact, Line, Player, Reading, Wording};
use crate::check::rules::HeapRules;

/// One legal move, and the program's answer to it.
pub struct Round<'a> {
    /// The referee's count before the move.
    pub pile: i64,
    pub typed: i64,
    /// The referee's count after the person's move.
    pub between: i64,
    pub reading: &'a Reading,
    /// Whether a new game began in the same turn.
    pub restarts: bool,
    /// The lines that belong to this game.
    lines: Vec<&'a Line>,
    /// The piles that were shown.
    piles: Vec<i64>,
    /// Numbers in new lines that are worded as piles, but fit no move.
    strays: Vec<Printed<'a>>,
    /// The person's move, as the program repeats it.
    echo: Option<i64>,
    /// The computer's moves, as the program tells them.
    told_takes: Vec<Printed<'a>>,
    /// A move that was told for the person after the computer's.
    unasked: Option<i64>,
    /// Whose move was shown as the other's.
    misnamed: Option<Player>,
    wording: &'a Wording,
    rules: &'a HeapRules,
}

/// A number that the program printed, and the line that has it.
#[derive(Clone, Copy)]
struct Printed<'a> {
    number: i64,
    line: &'a Line,
}

/// What the computer did after the person's move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ComputerTurn {
    /// Neither reading shows a move.
    Nothing,
    /// The computer took that many.
    Takes(i64),
    /// The computer moved more than once, and took that many in all.
    TakesAgain(i64),
}

impl<'a> Round<'a> {
    /// Sorts the facts of the turn in which `typed` was played from `pile`.
    pub fn new(
        pile: i64,
        typed: i64,
        reading: &'a Reading,
        wording: &'a Wording,
        rules: &'a HeapRules,
    ) -> Self {
        let mut round = Self {
            pile,
            typed,
            between: pile - typed,
            reading,
            restarts: false,
            lines: Vec::new(),
            piles: Vec::new(),
            strays: Vec::new(),
            echo: None,
            told_takes: Vec::new(),
            unasked: None,
            misnamed: None,
            wording,
            rules,
        };
        let mut is_after_result = false;
        for line in &reading.lines {
            // A larger pile after the result belongs to the next game.
            if is_after_result && line.piles().any(|shown| shown > pile) {
                round.restarts = true;
                break;
            }
            round.lines.push(line);
            round.add_moves(line);
            is_after_result |= line.has_result();
        }
        if wording.shows_piles {
            round.add_piles();
        }
        round.apply_correction();
        round
    }

    /// Collects the piles. A number in a new line may be anything, so it counts only if it fits.
    fn add_piles(&mut self) {
        let mut usual = self.lines.iter().filter(|line| !line.is_new).flat_map(|line| line.piles());
        let has_usual_fall = usual.any(|shown| shown < self.between);
        // The piles that the computer's move may have left. A program may show 0 for less.
        let after_reply = match self.told_take() {
            Some(taken) => self.between - taken..=(self.between - taken).max(0),
            // A usual line already shows what the computer left, so no lower number fits.
            None if has_usual_fall => self.between..=self.between,
            None => self.between - self.rules.largest_take()..=self.between,
        };
        for &line in &self.lines {
            for shown in line.piles() {
                let fits =
                    shown == self.pile || shown == self.between || after_reply.contains(&shown);
                if fits || !line.is_new {
                    self.piles.push(shown);
                } else {
                    self.strays.push(Printed { number: shown, line });
                }
            }
        }
    }

    /// Sorts the moves in one line into the person's and the computer's.
    fn add_moves(&mut self, line: &'a Line) {
        let proven = self.mover_by_numbers(line);
        for fact in &line.facts {
            let Fact::Take(named, taken) = *fact else { continue };
            if let Some(mover) = proven
                && named == Some(!mover)
                && self.misnamed.is_none()
            {
                self.misnamed = Some(mover);
            }

            let is_reply_due = self.between > 0 && self.told_takes.is_empty();
            let is_correction_due =
                self.told_takes.last().is_some_and(|take| take.number > self.between);
            let take = Printed { number: taken, line };
            match proven.or(named) {
                Some(Player::Person) if !self.told_takes.is_empty() => self.unasked = Some(taken),
                // A new line may be advice, such as "you have to take 1".
                Some(Player::Person) if !line.is_new => self.echo = self.echo.or(Some(taken)),
                // A new line may also sum the game up, unless a move or a correction is due.
                Some(Player::Computer) if !line.is_new || is_reply_due || is_correction_due => {
                    self.told_takes.push(take);
                }
                // "Too many, so it takes 1" corrects the move without naming a player.
                None if line.is_new && is_correction_due => self.told_takes.push(take),
                _ => {}
            }
        }
    }

    /// Returns who moved, if the numbers of a line prove that, whatever name it has.
    fn mover_by_numbers(&self, line: &Line) -> Option<Player> {
        let (before, taken, after) = match line.facts[..] {
            [Fact::Pile(before), Fact::Take(_, taken), Fact::Pile(after), ..] => {
                (Some(before), taken, after)
            }
            [Fact::Take(_, taken), Fact::Pile(after)] => (None, taken, after),
            _ => return None,
        };
        if !self.told_takes.is_empty() {
            None
        } else if self.echo.is_none() {
            // A move alone in its turn may be the computer's, after the person's was not played.
            let moves = self.reading.facts().filter(|fact| matches!(fact, Fact::Take(..))).count();
            let is_first_of_two = moves > 1 || self.between == 0;
            let fits = before == Some(self.pile) && self.pile - taken == after;
            (fits && is_first_of_two).then_some(Player::Person)
        } else {
            (taken > 0 && self.between - taken == after).then_some(Player::Computer)
        }
    }

    /// Drops a roll that was too large, if the program goes on to tell a move that is not.
    fn apply_correction(&mut self) {
        let [first, .., last] = self.told_takes[..] else { return };
        let is_corrected = first.number > self.between && (1..=self.between).contains(&last.number);
        let left = self.between - last.number;
        if is_corrected && self.piles.last().is_none_or(|&shown| shown == left) {
            self.told_takes = vec![last];
            self.piles.retain(|&shown| shown >= 0);
        }
    }

    /// Returns the lowest pile that was shown, which is the latest.
    pub fn lowest_pile(&self) -> Option<i64> {
        self.piles.iter().copied().min()
    }

    /// Returns by how much the piles fall below the person's move, if they do.
    fn fall(&self) -> Option<i64> {
        self.lowest_pile().map(|lowest| self.between - lowest).filter(|&fall| fall > 0)
    }

    /// Returns the computer's last move in the program's own words.
    pub fn told_take(&self) -> Option<i64> {
        let takes_last = self.between > 0 && self.reading.says(Fact::TakesLast(Player::Computer));
        match self.told_takes.last() {
            // "It picks 2. That is too many, so it takes the last stick."
            Some(_) if takes_last && self.reading.has_refusal() => Some(self.between),
            Some(take) => Some(take.number),
            None => takes_last.then_some(self.between),
        }
    }

    /// Returns what the computer did. Where the program tells several moves, the piles pick among
    /// them.
    pub fn computer_turn(&self) -> ComputerTurn {
        let fall = self.fall();
        if let Some(fall) = fall
            && self.tells_take(fall)
        {
            return ComputerTurn::Takes(fall);
        }
        if let [first, .., last] = self.told_takes[..] {
            let sum = self.told_takes.iter().map(|take| take.number).sum();
            let repeats_line = first.line.shape == last.line.shape;
            // With no piles to go by, the same line twice counts as a second move.
            let has_moved_again = fall == Some(sum) || !self.wording.shows_piles && repeats_line;
            if has_moved_again {
                return ComputerTurn::TakesAgain(sum);
            }
        }
        if let Some(taken) = self.told_take() {
            return ComputerTurn::Takes(taken);
        }
        match fall {
            Some(fall) if self.may_be_untold_take(fall) => ComputerTurn::Takes(fall),
            _ => ComputerTurn::Nothing,
        }
    }

    /// Whether one of the moves that are told for the computer takes that many.
    fn tells_take(&self, taken: i64) -> bool {
        self.told_takes.iter().any(|take| take.number == taken)
    }

    /// Whether a fall of the pile can be a move that was not told. If the program usually tells its
    /// moves, a pile that no legal move explains is only a wrong pile.
    fn may_be_untold_take(&self, fall: i64) -> bool {
        !self.wording.shows_computer_takes
            || fall <= self.rules.largest_take()
            || fall == self.between
    }

    /// Whether both readings show the computer taking that many.
    pub fn is_take_shown_twice(&self, taken: i64) -> bool {
        self.fall() == Some(taken) && self.tells_take(taken)
    }

    /// Whether the piles that were shown go on from the referee's count.
    pub fn continues_count(&self) -> bool {
        let Some(lowest) = self.lowest_pile() else { return false };
        let by_moves = match self.told_take() {
            Some(taken) => shows(lowest, self.between - taken),
            None => self.rules.allows(self.between, self.between - lowest),
        };
        by_moves || self.piles.contains(&self.between) || self.piles[0] == self.pile
    }

    /// Whether two readings show that the move was played from the referee's pile, and from no
    /// other.
    pub fn proves_pile(&self) -> bool {
        let facts: Vec<Fact> = self.reading.facts().collect();
        let is_shown_with_move = match facts[..] {
            [Fact::Pile(before), Fact::Take(Some(Player::Person), _), ..] => before == self.pile,
            [Fact::Take(Some(Player::Person), _), Fact::Pile(after), ..] => after == self.between,
            _ => false,
        };
        let is_last_pile_right = match self.told_take() {
            Some(taken) => self.lowest_pile() == Some(self.between - taken),
            None => self.between == 0 && self.lowest_pile() == Some(0),
        };
        is_shown_with_move || is_last_pile_right
    }

    /// Whether nothing shows that the move was played.
    pub fn is_unplayed(&self) -> bool {
        // A program may repeat a move, and then refuse it.
        let is_told_as_played = self.echo.is_some() && !self.reading.has_refusal();
        self.computer_turn() == ComputerTurn::Nothing
            && self.piles.iter().all(|&shown| shown == self.pile)
            && !self.reading.has_result()
            && !is_told_as_played
    }

    /// Returns what was played for the person, if the piles show that it is not what they typed.
    /// It is 0 if the computer moved without them.
    pub fn other_move(&self) -> Option<i64> {
        if matches!(self.computer_turn(), ComputerTurn::TakesAgain(_)) {
            return None;
        }
        let lowest = self.lowest_pile()?;
        let after_person = match self.told_take() {
            Some(taken) => lowest + taken,
            None => *self.piles.iter().find(|&&shown| shown < self.pile)?,
        };
        let played = self.pile - after_person;
        let is_supported = match self.echo {
            Some(echo) => echo == played,
            // The pile must come after the computer's move, and 0 may stand for less.
            None if played == 0 => {
                lowest != 0 && self.reading.facts().last() == Some(Fact::Pile(lowest))
            }
            // The pile fell by less than was typed, which no untold move of the computer explains.
            None if self.told_takes.is_empty() && played < self.typed => true,
            // One pile alone may hold both moves.
            None => after_person > lowest && self.piles.contains(&after_person),
        };
        let is_other = played != self.typed && (0..=self.rules.largest_take()).contains(&played);
        (is_other && is_supported).then_some(played)
    }

    /// Returns the move that the program tells for the person, if it is not what was typed and the
    /// program shows no piles to check it by.
    pub fn unchecked_echo(&self) -> Option<i64> {
        self.echo.filter(|&echo| echo != self.typed && !self.wording.shows_piles)
    }

    /// Returns the pile that was left, if the program went on to move for the person without
    /// asking.
    pub fn left_after_unasked_move(&self) -> Option<i64> {
        let pile = self.between - self.told_take()?;
        let taken = match self.unasked {
            Some(taken) => taken,
            None if pile == 1 && self.reading.says(Fact::TakesLast(Player::Person)) => 1,
            None => return None,
        };
        let left = pile - taken;
        let takes_only_stick = pile == 1 && left == 0;
        let is_shown =
            self.piles.contains(&left) || self.strays.iter().any(|stray| stray.number == left);
        (takes_only_stick || (0..pile).contains(&left) && is_shown).then_some(left)
    }
}

/// Whether a shown pile stands for the true one. To show 0 for less is the fault of the move, and
/// not of the sum.
pub fn shows(shown: i64, pile: i64) -> bool {
    shown == pile || shown == pile.max(0)
}
