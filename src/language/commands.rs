//! A command is one row of a table, which the parser, `help` and suggestions all read.

use super::arguments::{self, alone};
use crate::game::Variant;
use crate::language::terms::Term;
use crate::message::{Command, ParseError, Refusal};

/// One row of the table of commands: how the command is typed, explained and read.
#[derive(Debug)]
pub struct CommandSpec {
    /// The word that the command starts with.
    pub word: &'static str,
    /// What follows the word, as `help` shows it. Brackets mark what may be left out.
    pub arguments: &'static str,
    /// A few words for the list of commands.
    pub summary: &'static str,
    /// What `help` says when it is asked about this command.
    pub details: &'static str,
    /// Reads what follows the word. It returns `None` if that does not have the command's form.
    parse: fn(&str) -> Option<Command>,
}

/// Every command, in the order in which `help all` lists them.
pub static COMMANDS: &[CommandSpec] = &[
    CommandSpec {
        word: "rules",
        arguments: "",
        summary: "how this game goes",
        details: "Tells the rules of the game in progress, and how to type a move.",
        parse: |rest| alone(rest, Command::Rules),
    },
    CommandSpec {
        word: "games",
        arguments: "",
        summary: "list the games",
        details: "Lists the games, and the words that change their rules.",
        parse: |rest| alone(rest, Command::Games),
    },
    CommandSpec {
        word: "play",
        arguments: "GAME",
        summary: "play the computer",
        details: "Starts a game against the computer, and gives up the one in progress. Try \
                  play nim, or play nim 1 3 5 misere second. Type games for the list.",
        parse: |rest| arguments::game(rest, Command::Play),
    },
    CommandSpec {
        word: "together",
        arguments: "[GAME]",
        summary: "two at one screen",
        details: "Two people take turns here, in any game. They are red and blue, and red begins. \
                  Type undo to take back one move, and leave to stop.",
        parse: |rest| arguments::optional_game(rest, Command::Together),
    },
    CommandSpec {
        word: "level",
        arguments: "[LEVEL]",
        summary: "how well it plays",
        details: "Sets how well the computer plays. At random it makes any move. At easy it \
                  sees a win in one move. At hard it is right four times in five. At perfect it \
                  never misses.",
        parse: arguments::level,
    },
    CommandSpec {
        word: "lesson",
        arguments: "[N]",
        summary: "learn how to win",
        details: "Goes on with the lesson that you left, or starts the first that you have not \
                  passed. With a number, it starts that lesson at step 1, and erases nothing: \
                  lesson 2 continue goes to the furthest step that you reached in lesson 2.",
        parse: arguments::lesson,
    },
    CommandSpec {
        word: "practice",
        arguments: "[GAME]",
        summary: "puzzles without end",
        details: "Gives you one position after another. Type a winning move, or trap if none wins. \
                  They grow harder as you succeed. Without a game, it mixes the lessons that you \
                  have passed. Type leave to stop.",
        parse: |rest| arguments::optional_game(rest, Command::Practice),
    },
    CommandSpec {
        word: "hint",
        arguments: "",
        summary: "a nudge, in 3 steps",
        details: "Says whether you are winning. Ask again for the idea, and once more for the \
                  move.",
        parse: |rest| alone(rest, Command::Hint),
    },
    CommandSpec {
        word: "why",
        arguments: "",
        summary: "the whole reasoning",
        details: "Works out this position step by step, as you could on paper, and gives a \
                  winning move.",
        parse: |rest| alone(rest, Command::Why),
    },
    CommandSpec {
        word: "moves",
        arguments: "",
        summary: "which moves win",
        details: "Says which of your legal moves win, and so which lose.",
        parse: |rest| alone(rest, Command::Moves),
    },
    CommandSpec {
        word: "solve",
        arguments: "GAME",
        summary: "why, for any position",
        details: "Works out any position, and leaves your game as it is. Try solve nim 3 4 5.",
        parse: |rest| arguments::game(rest, Command::Solve),
    },
    CommandSpec {
        word: "undo",
        arguments: "",
        summary: "take back your move",
        details: "Takes back your last move, and the computer's reply to it.",
        parse: |rest| alone(rest, Command::Undo),
    },
    CommandSpec {
        word: "resign",
        arguments: "",
        summary: "give up this game",
        details: "Gives up the game or the exam in progress.",
        parse: |rest| alone(rest, Command::Resign),
    },
    CommandSpec {
        word: "review",
        arguments: "",
        summary: "see where it was lost",
        details: "After a game, shows each round in which a side gave a win away, and the move \
                  that kept it.",
        parse: |rest| alone(rest, Command::Review),
    },
    CommandSpec {
        word: "retry",
        arguments: "[ROUND]",
        summary: "go back to your slip",
        details: "Goes back to where you first gave the win away, without telling you the move. \
                  With a round from the review, it goes back to that mistake.",
        parse: arguments::retry,
    },
    CommandSpec {
        word: "name",
        arguments: "[NAME]",
        summary: "what classmates see",
        details: "Sets the name that classmates know you by: up to 20 letters or digits of any \
                  script, - or _.",
        parse: arguments::name,
    },
    CommandSpec {
        word: "who",
        arguments: "",
        summary: "list the tables",
        details: "Lists the open tables and the games in play.",
        parse: |rest| alone(rest, Command::Who),
    },
    CommandSpec {
        word: "host",
        arguments: "[GAME]",
        summary: "open a table",
        details: "Opens a table and waits for a classmate. You move first, unless you add \
                  second. End with for NAME to keep the seat for somebody: host nim 3 4 5 for \
                  sam",
        parse: arguments::host,
    },
    CommandSpec {
        word: "join",
        arguments: "[NAME]",
        summary: "sit down at a table",
        details: "Sits down at that classmate's table, or at the one that has waited longest.",
        parse: arguments::join,
    },
    CommandSpec {
        word: "watch",
        arguments: "NAME",
        summary: "follow their game",
        details: "Shows that classmate's game so far, then each move as it is made, and any \
                  rematch. A teacher can watch any game, lesson or exam, and can give a login.",
        parse: |rest| arguments::person(rest, Command::Watch),
    },
    CommandSpec {
        word: "claim",
        arguments: "",
        summary: "win if they are away",
        details: "Takes the win, once your opponent has been away for a minute.",
        parse: |rest| alone(rest, Command::Claim),
    },
    CommandSpec {
        word: "leave",
        arguments: "",
        summary: "stop, or get up",
        details: "Closes your table, pauses in the arena, stops watching, or stops a lesson. A game \
                  that is on is lost.",
        parse: |rest| alone(rest, Command::Leave),
    },
    CommandSpec {
        word: "arena",
        arguments: "",
        summary: "join the class arena",
        details: "Joins the class arena, before it starts or late. You play two games against one \
                  classmate after another. Type leave to pause. A teacher types arena start GAME \
                  for TIME, such as arena start nim for 10m, and arena stop.",
        parse: arguments::arena,
    },
    CommandSpec {
        word: "standings",
        arguments: "",
        summary: "the arena's ranking",
        details: "Ranks the arena's players by (wins + 1) / (games + 2), and then by the share of \
                  winning moves that they found.",
        parse: |rest| alone(rest, Command::Standings),
    },
    CommandSpec {
        word: "check",
        arguments: "",
        summary: "test your own program",
        details: "Tells you how to have your own Nim program checked, in three steps.",
        parse: |_| Some(Command::Check),
    },
    CommandSpec {
        word: "exam",
        arguments: "GAME",
        summary: "test your strategy",
        details: "Asks for your move in many positions, smallest first, and stops at the first \
                  wrong one. It is meant for your own program, but you can sit it by hand: exam \
                  classic",
        parse: |rest| arguments::game(rest, Command::Exam),
    },
    CommandSpec {
        word: "login",
        arguments: "CODE",
        summary: "have your marks saved",
        details: "Logs in with the code from your instructor. Your marks are then saved, and so \
                  are those that you earned earlier on this connection. Classmates still see \
                  only your chosen name.",
        parse: arguments::login,
    },
    CommandSpec {
        word: "logout",
        arguments: "",
        summary: "before you walk away",
        details: "Saves your marks, ends your game or lesson, and leaves this session to the next \
                  student as a guest with no marks.",
        parse: |rest| alone(rest, Command::Logout),
    },
    CommandSpec {
        word: "marks",
        arguments: "",
        summary: "what you have earned",
        details: "Lists your marks, and tries again to save any that are not yet saved.",
        parse: |rest| alone(rest, Command::Marks),
    },
    CommandSpec {
        word: "teacher",
        arguments: "KEY",
        summary: "for teachers only",
        details: "Makes this session a teacher's. The server shows the key when it starts. A \
                  teacher can use class, coach, bar, kick and arena start, and can watch any game \
                  or lesson.",
        parse: arguments::teacher,
    },
    CommandSpec {
        word: "class",
        arguments: "",
        summary: "teachers: who is stuck",
        details: "For teachers. Lists who is here, away or gone, with whoever needs help first. \
                  Type class steps for how many got each step of the lessons wrong. class board \
                  1 7 sets up the commonest wrong answer to lesson 1, step 7. class answers lists \
                  the rules that they wrote, class show 2 5 puts those on the projector, and class \
                  show alone takes them off.",
        parse: arguments::class,
    },
    CommandSpec {
        word: "coach",
        arguments: "on|off",
        summary: "teachers: no help",
        details: "For teachers. coach off turns off hint, why, moves, solve, review and the reasons \
                  in practice for everybody else, and holds back each lesson's idea, until coach on.",
        parse: arguments::coach,
    },
    CommandSpec {
        word: "bar",
        arguments: "NAME",
        summary: "teachers: drop a name",
        details: "For teachers. Replaces that name with a default one, wherever it is shown, and \
                  bars it until the server restarts. Whoever had it keeps their score.",
        parse: arguments::bar,
    },
    CommandSpec {
        word: "kick",
        arguments: "NAME",
        summary: "teachers: put them out",
        details: "For teachers. Closes every session of the player with that name or login, erases \
                  their score in the arena, and bars the name until the server restarts.",
        parse: arguments::kick,
    },
    CommandSpec {
        word: "bot",
        arguments: "1",
        summary: "for programs only",
        details: "Switches this connection to the short replies that programs read. There is no \
                  way back.",
        parse: arguments::bot,
    },
    CommandSpec {
        word: "help",
        arguments: "[COMMAND]",
        summary: "more on one command",
        details: "Lists the commands that fit what you are doing, or explains one. Type help all \
                  for every command. A question mark does the same.",
        parse: |rest| Some(help_topic(rest)),
    },
    CommandSpec {
        word: "quit",
        arguments: "",
        summary: "say goodbye",
        details: "Ends your session. So do exit and q.",
        parse: |rest| alone(rest, Command::Quit),
    },
];

impl CommandSpec {
    /// Finds the command that has this word, which must be in lower case. Punctuation after the
    /// word does not matter, and `?` and `exit` stand for `help` and `quit`.
    pub fn named(word: &str) -> Option<&'static Self> {
        let word = match word {
            "?" => "help",
            "exit" => "quit",
            _ => word.trim_end_matches(['?', '!', '.', ':']),
        };
        COMMANDS.iter().find(|spec| spec.word == word)
    }

    /// Reads what follows the command's word. Wrong usage becomes a refusal that gives the form.
    pub fn read(&self, rest: &str) -> Command {
        (self.parse)(rest).unwrap_or(Command::Invalid(Refusal::Usage(self.word)))
    }

    /// Returns the command's form, such as `play GAME`.
    pub fn usage(&self) -> String {
        format!("{} {}", self.word, self.arguments).trim_end().to_owned()
    }
}

/// Returns the command that a button on the page stands for.
pub fn button(word: &str, argument: &str) -> Command {
    match CommandSpec::named(word) {
        Some(spec) => spec.read(argument),
        None => Command::Unreadable(ParseError::Unknown),
    }
}

/// Reads what follows `help`: nothing, `all`, a command, one of the coach's terms, or a game.
fn help_topic(rest: &str) -> Command {
    let topic = rest.to_lowercase();
    if let Some(spec) = CommandSpec::named(&topic) {
        Command::HelpOn(spec.word)
    } else if rest.is_empty() {
        Command::Help
    } else if rest.eq_ignore_ascii_case("all") {
        Command::HelpAll
    } else if let Some(term) = Term::named(rest) {
        Command::HelpOn(term.word)
    } else if Variant::named(&topic).is_some() {
        Command::Games
    } else {
        Command::Invalid(Refusal::NoSuchTopic)
    }
}
