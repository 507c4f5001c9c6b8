//! What can be wrong with a program, and how a student is told.

use crate::check::read::Player;
use crate::check::rules::HeapRules;
use crate::check::run::Stop;
use crate::check::transcript::Transcript;
use crate::check::verdict::{Check, Status, Verdict};

/// One way to break the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The program waits for the start without having printed anything.
    NoQuestion,
    /// The program plays with a pile of its own choice.
    IgnoresStart,
    /// The program asks for the start, and then plays with another pile.
    WrongStart {
        typed: i64,
        shown: i64,
    },
    ComputerBegins,
    RefusesLegal {
        typed: i64,
        pile: i64,
    },
    RefusesEverything,
    /// The program makes the person's next move without asking.
    MovesForPerson,
    /// The program plays another move for the person than the one that was typed.
    PlaysOther {
        typed: i64,
        played: i64,
    },
    AcceptsIllegal(Illegal),
    /// The program does not play the illegal move, but goes on without asking again.
    LosesTurn(Illegal),
    EndsAtIllegal(Illegal),
    /// The move seemed to be refused, but then the game went wrong.
    AfterRefusal(Illegal, Box<Fault>),
    /// The computer takes a number that the rules or the pile do not allow.
    IllegalTake {
        taken: i64,
        pile: i64,
    },
    MovesTwice,
    /// The computer does not move.
    SkipsTurn {
        pile: i64,
    },
    /// The computer moves after the person has taken the last stick.
    MovesAtZero,
    /// The computer made the same free choice throughout each of this many games.
    NeverVaries {
        games: usize,
    },
    /// The program shows a pile that the moves do not give.
    WrongPile {
        shown: i64,
        /// The true piles: before the person's move, after it, and after the computer's.
        piles: [i64; 3],
    },
    /// One line has a pile, a move and another pile that do not add up.
    WrongSum {
        before: i64,
        taken: i64,
        after: i64,
    },
    /// The program tells another move for the person than the one that was typed.
    WrongTake {
        typed: i64,
        shown: i64,
    },
    /// A move of this player is told as the other's.
    WrongMover(Player),
    /// The program plays with the start that was typed, but shows another.
    WrongFirstPile {
        typed: i64,
        shown: i64,
    },
    /// A move from this pile led to one that it cannot lead to.
    GoesOnFrom {
        pile: i64,
        shown: i64,
    },
    /// The program names a winner, and then plays on.
    EarlyResult,
    /// The program names the wrong winner, after this player took the last stick.
    WrongWinner(Player),
    /// The program names no winner, after this player took the last stick.
    NoWinner(Player),
    /// The program names both as the winner, after this player took the last stick.
    TwoWinners(Player),
    EndsEarly {
        pile: i64,
    },
    /// The program asks for a move when no stick is left.
    PlaysOn,
    /// The program crashed or hung while this check was being tried, or ended before the game
    /// began.
    Breaks(Check, Stop),
}

/// A move that should be refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Illegal {
    pub typed: i64,
    pub pile: i64,
    /// The check that fails if the move is not refused.
    pub check: Check,
}

impl Illegal {
    /// Describes an illegal move. One that is too large only for this pile belongs to `last-stick`,
    /// and one that is never allowed belongs to `illegal-moves`.
    pub fn new(typed: i64, pile: i64, rules: &HeapRules) -> Self {
        let is_more_than_left = rules.is_more_than_left(pile, typed);
        let check = if is_more_than_left { Check::LastStick } else { Check::IllegalMoves };
        Self { typed, pile, check }
    }

    /// Says what was typed, to begin a sentence for the student.
    fn in_words(&self) -> String {
        format!("you typed {} with {} left", self.typed, self.pile)
    }
}

impl Fault {
    /// Returns the check that this fault fails.
    pub fn check(&self) -> Check {
        use Fault::*;
        match self {
            NoQuestion | IgnoresStart | WrongStart { .. } | ComputerBegins => Check::Start,
            RefusesLegal { .. } | RefusesEverything => Check::LegalMoves,
            MovesForPerson | PlaysOther { .. } => Check::LegalMoves,
            AcceptsIllegal(illegal)
            | LosesTurn(illegal)
            | EndsAtIllegal(illegal)
            | AfterRefusal(illegal, _) => illegal.check,
            IllegalTake { .. } | MovesTwice | SkipsTurn { .. } | MovesAtZero => {
                Check::ComputerMoves
            }
            NeverVaries { .. } => Check::Random,
            WrongPile { .. } | WrongSum { .. } | WrongTake { .. } => Check::Arithmetic,
            WrongMover(_) | WrongFirstPile { .. } | GoesOnFrom { .. } => Check::Arithmetic,
            EarlyResult | WrongWinner(_) | NoWinner(_) | TwoWinners(_) => Check::Winner,
            EndsEarly { .. } | PlaysOn => Check::Ends,
            Breaks(check, _) => *check,
        }
    }

    /// Returns the verdict, which shows the game that proves the fault.
    pub fn verdict(&self, proof: &Transcript, rules: &HeapRules) -> Verdict {
        let happened = format!("What happened: {}.", self.happened(rules));
        let expected = format!("What should happen: {}.", self.expected(rules));
        Verdict::new(Status::Failed, self.headline(), &[&happened, &expected])
            .with_evidence(proof.lines())
    }

    /// Says what the program does wrong, in a few words.
    fn headline(&self) -> &'static str {
        use Fault::*;
        match self {
            NoQuestion => "waits for the number of sticks without asking",
            IgnoresStart => "does not let you choose the number of sticks",
            WrongStart { .. } => "does not use the number of sticks that you type",
            ComputerBegins => "the computer moves first",
            RefusesLegal { .. } => "refuses a legal move",
            RefusesEverything => "refuses every move",
            MovesForPerson => "makes a move for you without asking",
            PlaysOther { .. } => "plays another move than you typed",
            AcceptsIllegal(Illegal { check: Check::LastStick, .. }) => {
                "lets you take more than is left"
            }
            AcceptsIllegal(_) => "plays a number that is not allowed",
            LosesTurn(_) => "an illegal move costs you your turn",
            EndsAtIllegal(_) => "an illegal move ends the game",
            AfterRefusal(..) => "the game goes wrong after an illegal move",
            IllegalTake { .. } => "the computer makes an illegal move",
            MovesTwice => "the computer moves twice in a row",
            SkipsTurn { .. } => "the computer does not move",
            MovesAtZero => "the computer moves when no stick is left",
            NeverVaries { .. } => "the computer's choice never changes within a game",
            WrongPile { .. } | WrongFirstPile { .. } => "prints a wrong pile",
            WrongSum { .. } | GoesOnFrom { .. } => "prints a wrong pile",
            WrongTake { .. } => "prints a wrong move",
            WrongMover(_) => "names the wrong player for a move",
            EarlyResult => "names a winner while sticks are left",
            WrongWinner(_) => "names the wrong winner",
            NoWinner(_) => "does not say who won",
            TwoWinners(_) => "names both players as the winner",
            EndsEarly { .. } => "stops while sticks are left",
            PlaysOn => "goes on when no stick is left",
            Breaks(_, Stop::Looping | Stop::Flooding) => "gets stuck in an endless loop",
            Breaks(_, Stop::Crashed) => "crashes",
            Breaks(..) => "ends before the game has begun",
        }
    }

    /// Says what the program did, as a sentence without its full stop.
    fn happened(&self, rules: &HeapRules) -> String {
        use Fault::*;

        match self {
            NoQuestion => {
                "the program printed no question before it wanted the number of sticks".into()
            }
            IgnoresStart => "the program did not let you choose the number of sticks".into(),
            WrongStart { typed, shown } | WrongFirstPile { typed, shown } => {
                format!(
                    "you asked for {}, but the program showed a pile of {shown}",
                    sticks(*typed)
                )
            }
            ComputerBegins => "the computer took sticks before you had moved".into(),
            RefusesLegal { typed, pile } => {
                format!("you typed {typed} with {pile} left, and the program did not play it")
            }
            RefusesEverything if rules.largest_take() == 2 => "1 and 2 were both refused".into(),
            RefusesEverything => format!("{} were all refused", rules.takes_in_words()),
            MovesForPerson => "the program made your next move, and did not ask you".into(),
            PlaysOther { typed, played } => {
                format!("you typed {typed}, but the program took {played} for you")
            }
            AcceptsIllegal(illegal) => {
                format!("{}, and the program played that move", illegal.in_words())
            }
            LosesTurn(illegal) => {
                format!("{}, and the game went on before you could try again", illegal.in_words())
            }
            EndsAtIllegal(illegal) => format!("{}, and the game ended", illegal.in_words()),
            AfterRefusal(illegal, fault) => {
                format!(
                    "{}, and the game went wrong after that: {}",
                    illegal.in_words(),
                    fault.happened(rules)
                )
            }
            IllegalTake { taken, pile } => format!("the computer took {taken} with {pile} left"),
            MovesTwice => "the computer moved more than once after your move".into(),
            SkipsTurn { pile } => format!("the computer did not move with {pile} left"),
            MovesAtZero => "you took the last stick, and the computer still made a move".into(),
            NeverVaries { games } => format!(
                "in each of {games} games, the computer made the same choice every time, until \
                 the last few sticks"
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
            GoesOnFrom { pile, shown } => {
                format!("there should still have been {pile}, but the next move left {shown}")
            }
            EarlyResult => "the program said who won, and then the game went on".into(),
            WrongWinner(taker) => {
                let named = name(!rules.winner(*taker));
                format!("{}, but the program said that {named} won", took_last(*taker))
            }
            NoWinner(taker) => {
                format!("{}, and the program did not say who won", took_last(*taker))
            }
            TwoWinners(taker) => {
                format!("{}, but the program gave both results", took_last(*taker))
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

    /// Says what the program should have done, as a sentence without its full stop.
    fn expected(&self, rules: &HeapRules) -> String {
        use Fault::*;
        let takes = rules.takes_in_words();
        let sentence = match (self, self.check()) {
            (ComputerBegins, _) => "you make the first move",
            (_, Check::Start) => {
                "it asks how many sticks there are, and starts a game with that many"
            }
            (RefusesEverything, _) => {
                "it plays a legal move. A condition such as take != 1 || take != 2 is true for \
                 every number, so look at the one in your loop"
            }
            (_, Check::LegalMoves) => "it takes exactly as many sticks as you typed",
            (_, Check::IllegalMoves | Check::LastStick) => {
                "it leaves the pile as it is and asks you again, as often as it takes"
            }
            (MovesAtZero, _) => "the game is over as soon as the pile is empty",
            (IllegalTake { .. }, _) => {
                &format!("the computer takes {takes}, and never more than is left")
            }
            (_, Check::ComputerMoves) => {
                &format!("after each of your moves, the computer takes {takes}, once")
            }
            (_, Check::Random) => "the computer makes a new random choice on each of its turns",
            (WrongPile { piles: [before, between, after], .. }, _) => {
                let reply = format!(", and to {after} with the computer's");
                let reply = if after == between { "" } else { &reply };
                return format!("the pile goes from {before} to {between} with your move{reply}");
            }
            (WrongFirstPile { .. }, _) => "it shows the pile that it plays with",
            (WrongSum { .. }, _) => {
                "a line shows the pile just before that move, and just after it"
            }
            (_, Check::Arithmetic) => "each line shows who really moved, and how many they took",
            (EarlyResult, _) => "it names a winner once, after the last stick is taken",
            (_, Check::Winner) if rules.last_stick_loses() => {
                "it says that whoever took the last stick has lost"
            }
            (_, Check::Winner) => "it says that whoever took the last stick has won",
            (Breaks(..) | EndsEarly { .. }, _) => {
                "the game goes on until somebody takes the last stick, and then ends"
            }
            (_, Check::Ends) => "once the pile is empty, it stops or offers another game",
        };
        sentence.into()
    }
}

/// Returns what a student's report calls the player.
fn name(player: Player) -> &'static str {
    if player == Player::Person { "you" } else { "the computer" }
}

fn took_last(taker: Player) -> String {
    format!("{} took the last stick", name(taker))
}

/// Returns the count with its noun: "1 stick" or "2 sticks".
fn sticks(count: i64) -> String {
    format!("{count} stick{}", if count == 1 { "" } else { "s" })
}
