//! Why a roster is refused.

use crate::error::quoted;
use crate::lms::Interface;
use crate::lms::sheet::SheetError;

#[derive(Debug, PartialEq, Eq)]
pub enum RosterError {
    Sheet(SheetError),
    Empty,
    Line(usize, Fault),
    /// What is unclear, and the columns to choose from.
    Columns(Unclear, String),
}

/// What a column can be chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Login,
    Name,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Unclear {
    Logins,
    Names,
    TwoLogins(String, String),
    TwoAlike(Purpose, String, String),
    NoSuchColumn(Purpose, String),
    SeveralColumns(Purpose, String),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Fault {
    /// With the header's line.
    AboveHeader(usize),
    Misaligned,
    SecondHeader(usize),
    PerhapsHeading(String),
    PerhapsLabel(String),
    Control(String),
    TooLong,
    NoLogin,
    Spaced(String),
    Garbled(String),
    WrongGuess(String, &'static str),
    Formula(String),
    BadId(String),
    Duplicate(String, usize),
}

impl From<SheetError> for RosterError {
    fn from(error: SheetError) -> Self {
        Self::Sheet(error)
    }
}

impl RosterError {
    /// The cause, and the flag or the menu that mends it.
    pub fn explain(&self, interface: Interface) -> String {
        match self {
            Self::Sheet(error) => error.to_string(),
            Self::Empty => "it has no students. Check that it is the right file".into(),
            Self::Line(line, fault) => format!("line {line}: {}", fault.explain(interface)),
            Self::Columns(unclear, columns) => {
                let (cause, flags) = unclear.explain();
                let flags = format!("{flags}. The columns are:{columns}");
                format!(
                    "{cause}. {}",
                    interface.either(
                        &*flags,
                        "Choose under Logins and Names, or tick that your list has only names"
                    )
                )
            }
        }
    }
}

impl Unclear {
    /// The cause, and what to do on the command line.
    fn explain(&self) -> (String, String) {
        let flag =
            |purpose: &Purpose| if *purpose == Purpose::Login { "--login" } else { "--name" };
        let name_one = |purpose| format!("Give {} a heading or a number", flag(purpose));
        match self {
            Self::Logins => (
                "it is not clear which column holds the logins".into(),
                "Give --login COLUMN, and --name COLUMN[,COLUMN] for the names, by heading or by \
                 number"
                    .into(),
            ),
            Self::Names => (
                "it is not clear which columns hold the names".into(),
                "Give --login COLUMN and --name COLUMN[,COLUMN], by heading or by number".into(),
            ),
            Self::TwoLogins(one, other) => (
                format!("both {one} and {other} could be the logins"),
                "Choose with --login COLUMN".into(),
            ),
            Self::TwoAlike(purpose, one, other) => (
                format!("the columns {one} and {other} could be the same thing"),
                format!("Choose with {} COLUMN", flag(purpose)),
            ),
            Self::NoSuchColumn(purpose, given) => {
                (format!("no column is {}", quoted(given)), name_one(purpose))
            }
            Self::SeveralColumns(purpose, given) => {
                (format!("more than one column is {}", quoted(given)), name_one(purpose))
            }
        }
    }
}

impl Fault {
    fn explain(&self, interface: Interface) -> String {
        let choose_login =
            interface.either("give --login COLUMN", "choose its column under Logins");
        match self {
            Self::AboveHeader(header) => format!(
                "this looks like a student, but it is above the header in line {header}. Move it \
                 below, or remove it if it is a title"
            ),
            Self::Misaligned => "the cells do not line up with the header. Put a name that holds \
                                 a comma in quotation marks"
                .into(),
            Self::SecondHeader(other) => format!(
                "this looks like a header, and so does line {other}. Remove the one that is not"
            ),
            Self::PerhapsHeading(cell) => format!(
                "{} is unlike the lines below it. If it is a heading, {}. If it is a student, put \
                 a line that says login above it",
                quoted(cell),
                interface.either(&*format!("give --login {}", quoted(cell)), choose_login)
            ),
            Self::PerhapsLabel(cell) => format!(
                "{} is unlike the other logins, and may be a total or a label. Remove the row, or \
                 {choose_login} if it is a student",
                quoted(cell)
            ),
            Self::Control(cell) => {
                format!("{} holds a control character. Type the cell again", quoted(cell))
            }
            Self::TooLong => {
                "a name or login has more than 300 characters. Check that it is the right file"
                    .into()
            }
            Self::NoLogin => format!(
                "the login is missing. Fill it in, remove the row, or {}",
                interface
                    .either("give another --login COLUMN", "choose another column under Logins")
            ),
            Self::Spaced(cell) => format!(
                "{} has a space in it, so it is not a login. Fix the cell or remove the row, or \
                 {choose_login} to take it as it is",
                quoted(cell)
            ),
            Self::Garbled(cell) => format!(
                "{} is garbled: it was saved in the wrong encoding, or is not in the one that {} \
                 names. Export the file again, as CSV UTF-8",
                quoted(cell),
                interface.either("--encoding", "the menu")
            ),
            Self::WrongGuess(cell, encoding) => format!(
                "{} is garbled when the file is read as {encoding}. Save it as CSV UTF-8, or {}",
                quoted(cell),
                interface.either(
                    "give --encoding NAME, such as windows-1250 (Central Europe), windows-1254 \
                     (Turkish), windows-1257 (Baltic) or macintosh",
                    "choose another Encoding"
                )
            ),
            Self::Formula(cell) => format!(
                "a spreadsheet would run {} as a formula, so it cannot be a login or an id. Fix \
                 the cell",
                quoted(cell)
            ),
            Self::BadId(cell) => format!(
                "{} is not a login or an id; a spreadsheet may have changed it. Fix the cell, or \
                 export the file again",
                quoted(cell)
            ),
            Self::Duplicate(id, other) => format!(
                "{} is in line {other} too, with other details. Remove or fix one of the rows",
                quoted(id)
            ),
        }
    }
}
