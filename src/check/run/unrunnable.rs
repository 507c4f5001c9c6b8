//! Why a program could not be started.

use std::io;

/// Why the games could not be played. An `output` is what the compiler or the interpreter printed.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unrunnable {
    #[error("The program does not compile with {tool}. Mend the first error, and check it again.")]
    DoesNotCompile { tool: String, output: String },
    #[error("The program has no main method, so Java cannot start it.")]
    NoMain,
    #[error(
        "{tool} refuses to start the program. It needs: public static void main(String[] args)"
    )]
    RefusedByJava { tool: String, output: String },
    #[error("The program needs a newer Java than {tool}, so it was not run. Use a newer JDK.")]
    NeedsNewerJava { tool: String, output: String },
    #[error(
        "The program imports a package that is neither among its files nor in {tool}, so it was \
         not run."
    )]
    NeedsLibrary { tool: String, output: String },
    #[error("Cannot find {name}, so the program was not run. {remedy}")]
    Missing { name: String, remedy: &'static str },
    #[error("{tool} does not work on this computer, so the program was not run.")]
    BrokenTool { tool: String, output: String },
    #[error("The program prints more than the server can judge. Have it print less in each turn.")]
    PrintsTooMuch,
    #[error("The program could not be run: {0}.")]
    Io(String),
}

impl From<io::Error> for Unrunnable {
    fn from(cause: io::Error) -> Self {
        Self::Io(cause.to_string())
    }
}

impl Unrunnable {
    /// Whether the cause lies in the program, and not in the computer that checks it.
    pub fn is_programs_fault(&self) -> bool {
        matches!(self, Self::DoesNotCompile { .. } | Self::NoMain | Self::RefusedByJava { .. })
    }

    /// Returns the cause in a few words, for the student's row in a class.
    pub fn summary(&self) -> &'static str {
        match self {
            Self::DoesNotCompile { .. } => "does not compile",
            Self::NoMain => "has no main method",
            Self::RefusedByJava { .. } => "is refused by java",
            Self::NeedsNewerJava { .. } => "needs a newer JDK",
            Self::NeedsLibrary { .. } => "needs a missing package",
            Self::PrintsTooMuch => "prints too much",
            Self::Missing { .. } | Self::BrokenTool { .. } | Self::Io(_) => "could not be run",
        }
    }

    /// Returns what the compiler or the interpreter printed. It is empty if the cause has no
    /// output.
    pub fn output(&self) -> &str {
        match self {
            Self::DoesNotCompile { output, .. }
            | Self::RefusedByJava { output, .. }
            | Self::NeedsNewerJava { output, .. }
            | Self::NeedsLibrary { output, .. }
            | Self::BrokenTool { output, .. } => output,
            Self::NoMain | Self::Missing { .. } | Self::PrintsTooMuch | Self::Io(_) => "",
        }
    }
}
