//! The nine checks, and what was found for each.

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

    pub fn id(self) -> &'static str {
        self.id_and_title().0
    }

    pub fn title(self) -> &'static str {
        self.id_and_title().1
    }

    fn id_and_title(self) -> (&'static str, &'static str) {
        match self {
            Self::Start => ("start", "asks for the number of sticks, and you move first"),
            Self::LegalMoves => ("legal-moves", "plays 1 and 2 as you type them"),
            Self::IllegalMoves => ("illegal-moves", "asks again after any other number"),
            Self::LastStick => ("last-stick", "asks again after 2 when 1 is left"),
            Self::ComputerMoves => ("computer-moves", "the computer makes one legal move a turn"),
            Self::Random => ("random", "the computer's choice varies within a game"),
            Self::Arithmetic => ("arithmetic", "the piles that it prints add up"),
            Self::Winner => ("winner", "names whoever took the last stick"),
            Self::Ends => ("ends", "plays until the pile is empty, and no longer"),
        }
    }
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed,
    Unknown,
    Failed,
}

impl Status {
    pub const ALL: [Self; 3] = [Self::Passed, Self::Failed, Self::Unknown];

    pub fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Unknown => "unknown",
            Self::Failed => "failed",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: Status,
    /// What the program or its compiler printed, and what was typed. It may hold any character.
    pub evidence: Vec<String>,
    pub sentences: Vec<String>,
}

impl Verdict {
    pub fn new(status: Status, sentences: &[&str]) -> Self {
        let sentences = sentences.iter().map(|&sentence| sentence.into()).collect();
        Self { status, evidence: Vec::new(), sentences }
    }

    pub fn showing(self, evidence: Vec<String>) -> Self {
        Self { evidence, ..self }
    }
}
