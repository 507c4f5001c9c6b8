//! What can stop a program that is no fault of the program.

/// Something that the program needs, and does not get where it is checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hindrance {
    /// A module or a library is not installed.
    Module,
    /// The program opens a window or a dialog.
    Window,
    /// The program wants a real console, and not only standard input.
    Console,
    /// The operating system refused a request, or did not find a file.
    System,
    /// A confined program used more memory, processes or disk than it may.
    Limit,
}

/// What Java, Python and the system's loader print for each hindrance. The first in this list that
/// is found counts.
const SIGNS: [(Hindrance, &[&str]); 5] = [
    (Hindrance::Window, &["java.awt.", "javax.swing.", "_tkinter.TclError", "pygame.error"]),
    (
        Hindrance::Module,
        &[
            "ModuleNotFoundError",
            "ImportError: lib",
            "attempted relative import",
            "error while loading shared libraries",
        ],
    ),
    (Hindrance::Console, &["termios.error", "_curses.error", "Inappropriate ioctl", "/dev/tty"]),
    (Hindrance::Limit, &["\nMemoryError", "File too large", "can't start new thread"]),
    (
        Hindrance::System,
        &[
            "[Errno ",
            "[WinError ",
            "java.io.FileNotFoundException",
            "Cannot run program",
            "java.net.",
            "java.nio.file.",
            "Permission denied",
            "Function not implemented",
        ],
    ),
];

impl Hindrance {
    /// Looks for the cause in the last output of a program that has ended with an error.
    pub fn named_in(output: &str) -> Option<Self> {
        for (hindrance, signs) in SIGNS {
            if signs.iter().any(|sign| output.contains(sign)) {
                return Some(hindrance);
            }
        }
        None
    }

    /// Returns the cause in a few words.
    pub fn headline(self) -> &'static str {
        match self {
            Self::Module => "needs a module that is not installed",
            Self::Window => "needs a window",
            Self::Console => "needs a console",
            Self::System => "needs something outside its own files",
            Self::Limit => "was stopped at a limit",
        }
    }

    /// Returns the cause and the remedy, for the report.
    pub fn explanation(self) -> [&'static str; 2] {
        match self {
            Self::Module => [
                "The program needs a module or a library that this computer does not have.",
                "Install it here, or do without it.",
            ],
            Self::Window => [
                "The program opens a window or a dialog, which nimlab cannot use.",
                "Print the questions, and read the answers from standard input.",
            ],
            Self::Console => [
                "The program needs a console, and nimlab runs it without one.",
                "Read from standard input, with a Scanner in Java or input() in Python.",
            ],
            Self::System => [
                "The program asked for a file, a connection or a command that it cannot have here.",
                "It runs beside a copy of its own files, and should need nothing else.",
            ],
            Self::Limit => [
                "The program was stopped at a limit on memory, processes or the size of files.",
                "A game of Nim needs far less, so look for a loop that does not end.",
            ],
        }
    }
}
