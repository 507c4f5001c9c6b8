//! What can be wrong with a program, what can leave us in doubt, and how a student is told.

use crate::check::read::Player;
use crate::check::run::Stop;
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Status, Verdict};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NoQuestion,
    IgnoresStart,
    WrongStart {
        typed: i64,
        shown: i64,
    },
    ComputerBegins,
    RefusesLegal {
        typed: i64,
        pile: i64,
    },
    PlaysOther {
        typed: i64,
        played: i64,
    },
    AcceptsIllegal(Illegal),
    LosesTurn(Illegal),
    EndsAtIllegal(Illegal),
    /// The move seemed to be refused, but then the game went wrong.
    AfterRefusal(Illegal, Box<Fault>),
    IllegalTake {
        taken: i64,
        pile: i64,
    },
    MovesTwice,
    SkipsTurn {
        pile: i64,
    },
    MovesAtZero,
    NeverVaries {
        games: usize,
    },
    WrongPile {
        shown: i64,
        piles: [i64; 3],
    },
    WrongSum {
        before: i64,
        taken: i64,
        after: i64,
    },
    WrongTake {
        typed: i64,
        shown: i64,
    },
    WrongMover(Player),
    /// These three hold the player who took the last stick.
    WrongWinner(Player),
    NoWinner(Player),
    TwoWinners(Player),
    EndsEarly {
        pile: i64,
    },
    PlaysOn,
    /// It crashed or hung while this was being checked.
    Breaks(Check, Stop),
}

/// A move that should be refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Illegal {
    pub typed: i64,
    pub pile: i64,
}

impl Illegal {
    pub fn check(self) -> Check {
        if (self.typed, self.pile) == (2, 1) { Check::LastStick } else { Check::IllegalMoves }
    }
}

impl Fault {
    pub fn check(&self) -> Check {
        use Fault::*;
        match self {
            NoQuestion | IgnoresStart | WrongStart { .. } | ComputerBegins => Check::Start,
            RefusesLegal { .. } | PlaysOther { .. } => Check::LegalMoves,
            AcceptsIllegal(it) | LosesTurn(it) | EndsAtIllegal(it) | AfterRefusal(it, _) => {
                it.check()
            }
            IllegalTake { .. } | MovesTwice | SkipsTurn { .. } | MovesAtZero => {
                Check::ComputerMoves
            }
            NeverVaries { .. } => Check::Random,
            WrongPile { .. } | WrongSum { .. } | WrongTake { .. } | WrongMover(_) => {
                Check::Arithmetic
            }
            WrongWinner(_) | NoWinner(_) | TwoWinners(_) => Check::Winner,
            EndsEarly { .. } | PlaysOn => Check::Ends,
            Breaks(check, _) => *check,
        }
    }

    pub fn verdict(&self, proof: &Transcript) -> Verdict {
        let happened = format!("What happened: {}.", self.happened());
        let expected = format!("What should happen: {}.", self.expected());
        Verdict::new(Status::Failed, &[&happened, &expected]).showing(proof.lines())
    }

    fn happened(&self) -> String {
        use Fault::*;
        let typed =
            |Illegal { typed, pile }: &Illegal| format!("you typed {typed} with {pile} left");
        let took_last = |&winner: &Player| format!("{} took the last stick", name(winner));
        match self {
            NoQuestion => {
                "the program printed no question before it wanted the number of sticks".into()
            }
            IgnoresStart => "the program did not let you choose the number of sticks".into(),
            WrongStart { typed, shown } => {
                format!(
                    "you asked for {}, but the program showed a pile of {shown}",
                    sticks(*typed)
                )
            }
            ComputerBegins => "the computer took sticks before you had moved".into(),
            RefusesLegal { typed, pile } => {
                format!("you typed {typed} with {pile} left, and the program did not play it")
            }
            PlaysOther { typed, played } => {
                format!("you typed {typed}, but the program took {played} for you")
            }
            AcceptsIllegal(it) => format!("{}, and the program played that move", typed(it)),
            LosesTurn(it) => {
                format!("{}, and the game went on before you could try again", typed(it))
            }
            EndsAtIllegal(it) => format!("{}, and the game ended", typed(it)),
            AfterRefusal(it, fault) => {
                format!("{}, and the game went wrong after that: {}", typed(it), fault.happened())
            }
            IllegalTake { taken, pile } => format!("the computer took {taken} with {pile} left"),
            MovesTwice => "the computer moved more than once after your move".into(),
            SkipsTurn { pile } => format!("the computer did not move with {pile} left"),
            MovesAtZero => "you took the last stick, and the computer still made a move".into(),
            NeverVaries { games } => format!(
                "in each of {games} games, the computer made the same choice every time that it \
                 had 3 or more sticks"
            ),
            WrongPile { shown, .. } => {
                format!("in the last turn, the program showed a pile of {shown}")
            }
            WrongSum { before, taken, after } => {
                format!("the program said that taking {taken} from {before} leaves {after}")
            }
            WrongTake { typed, shown } => {
                format!("you took {typed}, but the program said that you took {shown}")
            }
            WrongMover(Player::Person) => "your move was shown as the computer's".into(),
            WrongMover(Player::Computer) => "the computer's move was shown as yours".into(),
            WrongWinner(winner) => {
                format!("{}, but the program said that {} won", took_last(winner), name(!*winner))
            }
            NoWinner(winner) => {
                format!("{}, and the program did not say who won", took_last(winner))
            }
            TwoWinners(winner) => {
                format!("{}, but the program gave both results", took_last(winner))
            }
            EndsEarly { pile } => {
                format!("the game ended with {} still in the pile", sticks(*pile))
            }
            PlaysOn => "no sticks were left, and the program asked for another move".into(),
            Breaks(_, Stop::Looping) => {
                "the program was stuck in an endless loop, and had to be stopped".into()
            }
            Breaks(_, Stop::Flooding) => {
                "the program kept printing in an endless loop, and had to be stopped".into()
            }
            Breaks(_, Stop::Crashed) => "the program crashed".into(),
            Breaks(..) => "the program ended before the game had begun".into(),
        }
    }

    fn expected(&self) -> String {
        use Fault::*;
        let sentence = match (self, self.check()) {
            (ComputerBegins, _) => "you make the first move",
            (_, Check::Start) => {
                "it asks how many sticks there are, and starts a game with that many"
            }
            (_, Check::LegalMoves) => "it takes exactly as many sticks as you typed",
            (_, Check::IllegalMoves | Check::LastStick) => {
                "it leaves the pile as it is and asks you again, as often as it takes"
            }
            (MovesAtZero, _) => "the game is over as soon as the pile is empty",
            (IllegalTake { .. }, _) => "the computer takes 1 or 2, and never more than is left",
            (_, Check::ComputerMoves) => {
                "after each of your moves, the computer takes 1 or 2, once"
            }
            (_, Check::Random) => "the computer makes a new random choice on each of its turns",
            (WrongPile { piles: [before, between, after], .. }, _) => {
                let reply = format!(", and to {after} with the computer's");
                let reply = if after == between { "" } else { &reply };
                return format!("the pile goes from {before} to {between} with your move{reply}");
            }
            (WrongSum { .. }, _) => {
                "a line shows the pile just before that move, and just after it"
            }
            (_, Check::Arithmetic) => "each line shows who really moved, and how many they took",
            (_, Check::Winner) => "it says that whoever took the last stick has won",
            (Breaks(..) | EndsEarly { .. }, _) => {
                "the game goes on until somebody takes the last stick, and then ends"
            }
            (_, Check::Ends) => "once the pile is empty, it stops or offers another game",
        };
        sentence.into()
    }
}

fn name(player: Player) -> &'static str {
    if player == Player::Person { "you" } else { "the computer" }
}

fn sticks(count: i64) -> String {
    format!("{count} stick{}", if count == 1 { "" } else { "s" })
}

/// Why a check is neither passed nor failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    Moves,
    Winner,
    Question,
    NothingPrinted,
    TimedOut,
    MovesForPerson,
    Choice,
    CutShort,
    OutOfReach,
}

impl Doubt {
    pub fn verdict(self, game: &Transcript) -> Verdict {
        let sentences: &[&str] = match self {
            Self::Moves => &[
                "nimlab could not tell from this who took how many sticks, or how many are left.",
                "It can read lines like: Round 0: 7 at start human takes 2, so 5 remain",
            ],
            Self::Winner => &[
                "nimlab could not tell from the last lines who won.",
                "It can read: You win / the computer loses!",
                "And: The computer wins / you lose!",
            ],
            Self::Question => &[
                "nimlab could not tell whether the program offers another game here.",
                "It can read: Play again (y/n)?",
            ],
            Self::NothingPrinted => &[
                "The program printed nothing while it ran.",
                "If it does print on a terminal, flush its output before each read.",
            ],
            Self::TimedOut => &[
                "The program did not answer in time, and was stopped.",
                "It may be in an endless loop or a long pause, or this computer may be very busy.",
            ],
            Self::Choice => {
                &["The computer began, but that may be because of how nimlab answered a question."]
            }
            Self::CutShort => {
                &["No game got far enough to show this. Mend what failed, and check again."]
            }
            Self::OutOfReach => &[
                "No game reached the position that shows this.",
                "Let the program start with any number of sticks from 1 up.",
            ],
            Self::MovesForPerson => &[
                "The program seems to take the last stick for you, so 2 could not be tried.",
                "Ask for that move like any other.",
            ],
        };
        Verdict::new(Status::Unknown, sentences).showing(game.lines())
    }
}
