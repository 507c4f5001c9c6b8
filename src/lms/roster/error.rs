//! Why a roster is refused, and the option or the control that mends it.

use crate::lms::Interface;
use crate::lms::sheet::SheetError;
use crate::unicode::quoted;

/// The command line's advice for a list that has no logins.
const ONLY_NAMES: &str = "If the list has only names, give --login 1 --name 1, or 1,2 to both if \
                          the last and first names are apart";

/// Why a roster is refused. Its text is the part that is the same everywhere, and `explain` gives
/// the whole message. `rows` shows the start of the file, where that helps.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it has no students. Check that it is the right file")]
    Empty,
    #[error("it has no students, as every row is left out. For example, nimlab {0}")]
    AllLeftOut(String),
    #[error("no row begins in line {0}")]
    NoSuchLine(usize),
    #[error("it is not clear which column holds the logins")]
    Unclear { rows: String },
    #[error("{} does not name one column", quoted(.choice))]
    NoSuchColumn { choice: String, rows: String },
    #[error("it is not Unicode, so its letters are a guess")]
    UnconfirmedEncoding { guess: &'static str, names: String },
    #[error("line {line}: {fault}")]
    Line { line: usize, fault: Fault, rows: String },
}

/// What is wrong with one row.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "a quotation mark opens a cell that goes on over several lines and has separators, so it \
         may hide other students. Remove the mark if it is a stray one"
    )]
    LongCell,
    #[error(
        "the cells do not line up with the header. Put a name that holds a comma in quotation marks"
    )]
    Misaligned,
    #[error(
        "the workbook shows {} as a date or in a format of its own. Save the sheet as CSV, which \
         has each cell as it is shown", quoted(.0)
    )]
    Formatted(String),
    #[error(
        "a name, login or section has more than 300 characters. Check that it is the right file"
    )]
    TooLong,
    #[error("{} holds a control character or a lost letter. Type the cell again", quoted(.0))]
    Garbled(String),
    #[error("{} has a space in it, so it may not be a login", quoted(.0))]
    Spaced(String),
    #[error(
        "a spreadsheet would run {} as a formula, so it cannot be a login or an id. Fix the cell",
        quoted(.0)
    )]
    Formula(String),
    #[error("{} is not a login or an id. If a spreadsheet has changed it, fix the cell", quoted(.0))]
    NoId(String),
    #[error(
        "{} is in line {other_line} too. Two rows are one student only if the names agree and the \
         sections differ. If they are two students, give each a login of their own", quoted(.id)
    )]
    Duplicate { id: String, other_line: usize },
}

impl Fault {
    /// Whether a person can say that the row is right as it is.
    pub fn can_be_overruled(&self) -> bool {
        matches!(self, Self::LongCell | Self::Misaligned)
    }

    /// Whether leaving the row out may be all that is needed.
    pub fn can_be_skipped(&self) -> bool {
        !matches!(self, Self::LongCell | Self::Formatted(_) | Self::TooLong)
    }

    /// Returns the sentences that name the options for this fault, each after a full stop. `rows`
    /// shows the start of the file.
    fn remedy_on_command_line(&self, line: usize, rows: &str) -> String {
        let mut text = String::new();
        if self.can_be_overruled() {
            text += &format!(". If the row is right, give --keep {line}");
        } else if self.can_be_skipped() {
            text += &format!(". To leave the line out, give --skip {line}");
        }
        match self {
            Self::Duplicate { .. } => {
                text + ". If another column has the logins, give --login COLUMN"
            }
            Self::Spaced(_) => format!(
                "{text}. For another column, give --login COLUMN. {ONLY_NAMES}. It begins:{rows}"
            ),
            _ => text,
        }
    }
}

impl RosterError {
    /// Returns the whole message, with the remedy in the words of the interface.
    pub fn explain(&self, interface: Interface) -> String {
        match interface {
            Interface::CommandLine => format!("{self}{}", self.remedy_on_command_line()),
            Interface::Page => format!("{self}{}", self.remedy_on_page()),
        }
    }

    /// Returns the sentences that name the options to give, which follow the error's own text.
    fn remedy_on_command_line(&self) -> String {
        match self {
            Self::Unclear { rows } => format!(
                ". Give --login COLUMN, and --name COLUMN[,COLUMN] for the names, by heading or by \
                 number. Give --header LINE if a line holds headings. {ONLY_NAMES}. It begins:{rows}"
            ),
            Self::NoSuchColumn { rows, .. } => {
                format!(
                    ". Give --login, --name or --section a heading or a number. It begins:{rows}"
                )
            }
            Self::NoSuchLine(_) => ". Give --header, --skip or --keep another line".into(),
            Self::AllLeftOut(_) => ". Check --header and --login, or give --keep LINE".into(),
            Self::UnconfirmedEncoding { guess, names } => format!(
                ". If these are spelled right, add --encoding {}{names}\nIf not, name another \
                 encoding, such as windows-1250 (Central Europe), windows-1254 (Turkish) or \
                 macintosh, or save the file as CSV UTF-8.",
                guess.to_lowercase()
            ),
            Self::Line { line, fault, rows } => fault.remedy_on_command_line(*line, rows),
            Self::Sheet(_) | Self::Empty => String::new(),
        }
    }

    /// Returns the sentence that names the page's controls, which follows the error's own text.
    fn remedy_on_page(&self) -> &'static str {
        match self {
            Self::Unclear { .. } | Self::NoSuchColumn { .. } => {
                ". Choose under Header, Logins and Names, or tick that your list has only names"
            }
            Self::UnconfirmedEncoding { .. } => ". Choose an Encoding",
            Self::Line { fault: Fault::Spaced(_), .. } => {
                ". Choose another column under Logins, or tick that your list has only names"
            }
            _ => "",
        }
    }
}
