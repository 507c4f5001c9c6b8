//! The nine checks, and what was found for each.

use super::rules::HeapRules;

/// One of the things that a program is checked for. [`Check::expectation`] says what each means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Check {
    Start,
    LegalMoves,
    IllegalMoves,
    LastStick,
    ComputerMoves,
    Random,
    Arithmetic,
    Winner,
    Ends,
}

impl Check {
    /// Every check, in the order of the report and of the CSV.
    pub const ALL: [Self; 9] = [
        Self::Start,
        Self::LegalMoves,
        Self::IllegalMoves,
        Self::LastStick,
        Self::ComputerMoves,
        Self::Random,
        Self::Arithmetic,
        Self::Winner,
        Self::Ends,
    ];

    /// Returns the check's name in reports and in the CSV.
    pub fn id(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::LegalMoves => "legal-moves",
            Self::IllegalMoves => "illegal-moves",
            Self::LastStick => "last-stick",
            Self::ComputerMoves => "computer-moves",
            Self::Random => "random",
            Self::Arithmetic => "arithmetic",
            Self::Winner => "winner",
            Self::Ends => "ends",
        }
    }

    /// Says what a program does that passes this check, in words that hold for any rules.
    pub fn expectation(self) -> &'static str {
        match self {
            Self::Start => "asks for the number of sticks, and you move first",
            Self::LegalMoves => "plays a legal move as you type it",
            Self::IllegalMoves => "asks again after a move that is not legal",
            Self::LastStick => "asks again if you take more than is left",
            Self::ComputerMoves => "the computer makes one legal move a turn",
            Self::Random => "the computer's choice varies within a game",
            Self::Arithmetic => "the piles that it prints add up",
            Self::Winner => "names the right winner",
            Self::Ends => "plays until the pile is empty, and no longer",
        }
    }

    /// Says what a program did that has passed this check, in words that fit these rules.
    pub fn passed_headline(self, rules: &HeapRules) -> String {
        match self {
            Self::LegalMoves => format!("plays {} as you type it", rules.takes_in_words()),
            Self::IllegalMoves => "asks again after any other number".into(),
            Self::Winner if rules.last_stick_loses() => {
                "whoever took the last stick is the loser".into()
            }
            Self::Winner => "names whoever took the last stick".into(),
            _ => self.expectation().into(),
        }
    }
}

/// The outcome of one check. The variants are ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    /// The evidence decides nothing, so a person has to look.
    Unknown,
    Failed,
}

impl Status {
    /// Every status, in the order in which their counts are printed.
    pub const ALL: [Self; 3] = [Self::Passed, Self::Failed, Self::Unknown];

    /// Returns the word for this status in reports and in the CSV.
    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Unknown => "unknown",
            Self::Failed => "failed",
        }
    }
}

/// What was found for one check.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// What was found, in a few words, for the check's row.
    pub headline: String,
    /// What the program or its compiler printed, and what was typed. It may hold any character.
    pub evidence: Vec<String>,
    /// The explanation that is printed below the evidence.
    pub sentences: Vec<String>,
}

impl Verdict {
    /// Makes a verdict that shows no output.
    pub fn new(status: Status, headline: &str, sentences: &[&str]) -> Self {
        let sentences = sentences.iter().map(|&sentence| sentence.into()).collect();
        Self { status, headline: headline.into(), evidence: Vec::new(), sentences }
    }

    /// Returns this verdict with the lines that it rests on.
    pub fn with_evidence(self, evidence: Vec<String>) -> Self {
        Self { evidence, ..self }
    }
}
