//! Why a check can be neither passed nor failed, and how a student is told.
//!
//! A doubt bears on a check in one of two ways. If it *touches* the check, something in a game may
//! have been a fault of that check, so the check cannot pass whatever the other games show. If it
//! only *may hide* the check, it cut a game short. The check can then still pass, and the doubt is
//! given as the cause if the evidence falls short. A proven fault outweighs any doubt.

use crate::check::run::Hindrance;
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Status, Verdict};

/// The cause of an `unknown` verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Neither a pile nor the computer's move could be read.
    Moves,
    /// The program prints a number that may be a pile or a move, and that we cannot place.
    UnreadNumbers,
    /// The piles and the moves that the program prints disagree.
    Diverged,
    /// One reading shows a fault of this check, and no second one confirmed it.
    Unconfirmed(Check),
    /// The computer named too large a move, in a turn with words that may have taken it back.
    Correction,
    /// The last lines may say who won, in words that we could not read.
    Winner,
    /// A line may name a winner while sticks are left.
    EarlyResult,
    /// The program asks a question that none of our answers got past.
    Unanswered,
    /// The program asks something after the last stick that we do not understand.
    LastQuestion,
    /// The program may ask who begins, but the computer began after every answer that we tried.
    WhoBegins,
    NothingPrinted,
    TimedOut,
    /// The program ended for want of something that it does not get here.
    Hindered(Hindrance),
    /// The program seems to take the last stick for the person, without asking.
    LastStickIsForced,
    /// The program chooses the pile itself, and never shows it.
    PileUnseen,
    /// Another fault ended the games before they could show this check.
    CutShort,
    /// Nothing went wrong, but no game reached the position that shows this check.
    OutOfReach,
}

impl Doubt {
    /// Whether this keeps the check from passing, whatever the other games have shown.
    pub fn touches(self, check: Check) -> bool {
        match self {
            Self::Moves | Self::Diverged | Self::Correction => check == Check::ComputerMoves,
            Self::UnreadNumbers => check == Check::Arithmetic,
            Self::Unconfirmed(touched) => check == touched,
            Self::Winner | Self::EarlyResult => check == Check::Winner,
            Self::Unanswered | Self::LastQuestion | Self::TimedOut | Self::Hindered(_) => {
                check == Check::Ends
            }
            _ => false,
        }
    }

    /// Whether this can be the reason that the games did not show enough for the check.
    pub fn may_hide(self, check: Check) -> bool {
        match self {
            Self::Moves
            | Self::Diverged
            | Self::Unanswered
            | Self::TimedOut
            | Self::Hindered(_) => true,
            Self::LastStickIsForced => matches!(check, Check::LastStick | Check::Winner),
            Self::LastQuestion => check == Check::Winner,
            _ => false,
        }
    }

    /// Returns the verdict, which shows the game if it has any turns.
    pub fn verdict(self, game: &Transcript) -> Verdict {
        let (headline, sentences) = self.explanation();
        Verdict::new(Status::Unknown, headline, &sentences).with_evidence(game.lines())
    }

    /// Returns the cause in a few words, and then the cause and the remedy as sentences.
    fn explanation(self) -> (&'static str, [&'static str; 2]) {
        const READABLE: &str =
            "It can read lines like: Round 0: 7 at start human takes 2, so 5 remain";
        match self {
            Self::Moves => (
                "the moves could not be read",
                [
                    "nimlab could not tell from this who took how many sticks, or how many are \
                     left.",
                    READABLE,
                ],
            ),
            Self::UnreadNumbers => (
                "some numbers could not be read",
                ["nimlab could not tell what some of these numbers stand for.", READABLE],
            ),
            Self::Diverged => (
                "depends on the arithmetic",
                [
                    "The piles and the moves that the program prints disagree, so nimlab lost \
                     count.",
                    "Mend the arithmetic, and check again.",
                ],
            ),
            Self::Unconfirmed(_) => (
                "something looked wrong, but was not proven",
                [
                    "The last turn here looks wrong, but the rest of the output did not confirm \
                     that.",
                    "Read it yourself, mend whatever else failed, and check again.",
                ],
            ),
            Self::Correction => (
                "a move may have been corrected",
                [
                    "The computer named more sticks than were left, and nimlab could not tell \
                     whether it then took fewer.",
                    "Print the computer's move only when it is final.",
                ],
            ),
            Self::Winner => (
                "the result could not be read",
                [
                    "nimlab could not tell from the last lines who won.",
                    "It can read \"You win / the computer loses!\" and \"The computer wins / \
                     you lose!\"",
                ],
            ),
            Self::EarlyResult => (
                "a line may name a winner too early",
                [
                    "A line in the last turn here may say who has won, although sticks are left.",
                    "Name a winner only when the game is over.",
                ],
            ),
            Self::Unanswered => (
                "a question could not be answered",
                [
                    "nimlab could not answer the last question here.",
                    "It tries the answers that a question offers, and others such as 1, 2, y \
                     and true.",
                ],
            ),
            Self::LastQuestion => (
                "the last question could not be read",
                [
                    "nimlab could not tell whether the program offers another game here.",
                    "It can read: Play again (y/n)?",
                ],
            ),
            Self::WhoBegins => (
                "no answer let you move first",
                [
                    "The computer began, however nimlab answered the program's questions.",
                    "If one of them asks who begins, let 1 or y mean that you do.",
                ],
            ),
            Self::NothingPrinted => (
                "nothing was printed",
                [
                    "The program printed nothing while it ran.",
                    "If it does print on a terminal, flush its output before each read.",
                ],
            ),
            Self::TimedOut => (
                "the program did not answer in time",
                [
                    "The program did not answer in time, and was stopped.",
                    "It may be in an endless loop or a long pause, or this computer may be very \
                     busy.",
                ],
            ),
            Self::Hindered(hindrance) => (hindrance.headline(), hindrance.explanation()),
            Self::LastStickIsForced => (
                "the last stick is taken for you",
                [
                    "The program seems to take the last stick for you, so that move could not \
                     be tried.",
                    "Ask for that move like any other.",
                ],
            ),
            Self::PileUnseen => (
                "the pile is not known",
                [
                    "The program chooses the pile itself, and nimlab could not read how large \
                     it is.",
                    "Ask for the number of sticks, and check again.",
                ],
            ),
            Self::CutShort => (
                "no game got this far",
                ["No game got far enough to show this.", "Mend what failed, and check again."],
            ),
            Self::OutOfReach => (
                "no game reached this position",
                [
                    "No game reached the position that shows this.",
                    "Let the program start with any number of sticks from 1 up.",
                ],
            ),
        }
    }
}
