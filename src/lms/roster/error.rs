//! Why a roster is refused, and the flag or the menu that mends it.

use crate::lms::Interface;
use crate::lms::sheet::SheetError;
use crate::unicode::quoted;

/// Its text is the part that is the same everywhere. `explain` gives the whole message.
#[derive(Debug, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it has no students. Check that it is the right file")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, Fault),
    /// With the columns to choose from.
    #[error("{0}")]
    Columns(Unclear, String),
}

/// What a column can be chosen for.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Login,
    Name,
}

#[derive(Debug, thiserror::Error)]
pub enum Unclear {
    #[error("it is not clear which column holds the logins")]
    Logins,
    #[error("it is not clear which columns hold the names")]
    Names,
    #[error("both {0} and {1} could be the logins")]
    TwoLogins(String, String),
    #[error("the columns {1} and {2} could be the same thing")]
    TwoAlike(Purpose, String, String),
    #[error("no column is {}", quoted(.1))]
    NoSuchColumn(Purpose, String),
    #[error("more than one column is {}", quoted(.1))]
    SeveralColumns(Purpose, String),
}

#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(
        "this looks like a student, but it is above the header in line {0}. Move it below, or \
         remove it if it is a title"
    )]
    AboveHeader(usize),
    #[error(
        "the cells do not line up with the header. Put a name that holds a comma in quotation marks"
    )]
    Misaligned,
    #[error("this looks like a header, and so does line {0}. Remove the one that is not")]
    SecondHeader(usize),
    #[error("{} is unlike the lines below it. If it is a heading", quoted(.0))]
    PerhapsHeading(String),
    #[error(
        "{} is unlike the other logins, and may be a total or a label. Remove the row", quoted(.0)
    )]
    PerhapsLabel(String),
    #[error("{} holds a control character. Type the cell again", quoted(.0))]
    Control(String),
    #[error("a name or login has more than 300 characters. Check that it is the right file")]
    TooLong,
    #[error("the login is missing. Fill it in, remove the row")]
    NoLogin,
    #[error("{} has a space in it, so it is not a login. Fix the cell or remove the row", quoted(.0))]
    Spaced(String),
    #[error("{} is garbled: it was saved in the wrong encoding", quoted(.0))]
    Garbled(String),
    #[error("{} is garbled when the file is read as {}. Save it as CSV UTF-8", quoted(.0), .1)]
    WrongGuess(String, &'static str),
    #[error(
        "a spreadsheet would run {} as a formula, so it cannot be a login or an id. Fix the cell",
        quoted(.0)
    )]
    Formula(String),
    #[error(
        "{} is not a login or an id; a spreadsheet may have changed it. Fix the cell, or export \
         the file again", quoted(.0)
    )]
    BadId(String),
    #[error("{} is in line {} too, with other details. Remove or fix one of the rows", quoted(.0), .1)]
    Duplicate(String, usize),
}

impl RosterError {
    pub fn explain(&self, interface: Interface) -> String {
        let remedy = match (self, interface) {
            (Self::Line(_, fault), Interface::CommandLine) => &fault.flag(),
            (Self::Line(_, fault), Interface::Page) => fault.menu(),
            (Self::Columns(unclear, columns), Interface::CommandLine) => {
                &format!(". {}. The columns are:{columns}", unclear.flags())
            }
            (Self::Columns(..), Interface::Page) => {
                ". Choose under Logins and Names, or tick that your list has only names"
            }
            (Self::Sheet(_) | Self::Empty, _) => "",
        };
        format!("{self}{remedy}")
    }
}

impl Unclear {
    fn flags(&self) -> String {
        let flag = |purpose: &Purpose| match purpose {
            Purpose::Login => "--login",
            Purpose::Name => "--name",
        };
        match self {
            Self::Logins => "Give --login COLUMN, and --name COLUMN[,COLUMN] for the names, by \
                             heading or by number"
                .into(),
            Self::Names => {
                "Give --login COLUMN and --name COLUMN[,COLUMN], by heading or by number".into()
            }
            Self::TwoLogins(..) => "Choose with --login COLUMN".into(),
            Self::TwoAlike(purpose, ..) => format!("Choose with {} COLUMN", flag(purpose)),
            Self::NoSuchColumn(purpose, _) | Self::SeveralColumns(purpose, _) => {
                format!("Give {} a heading or a number", flag(purpose))
            }
        }
    }
}

impl Fault {
    fn flag(&self) -> String {
        match self {
            Self::PerhapsHeading(cell) => {
                let cell = quoted(cell);
                return format!(
                    ", give --login {cell}. If it is a student, put a line that says login above it"
                );
            }
            Self::PerhapsLabel(_) => ", or give --login COLUMN if it is a student",
            Self::NoLogin => ", or give another --login COLUMN",
            Self::Spaced(_) => ", or give --login COLUMN to take it as it is",
            Self::Garbled(_) => {
                ", or is not in the one that --encoding names. Export the file again, as CSV UTF-8"
            }
            Self::WrongGuess(..) => {
                ", or give --encoding NAME, such as windows-1250 (Central Europe), windows-1254 \
                 (Turkish), windows-1257 (Baltic) or macintosh"
            }
            _ => "",
        }
        .into()
    }

    fn menu(&self) -> &'static str {
        match self {
            Self::PerhapsHeading(_) => {
                ", choose its column under Logins. If it is a student, put a line that says login \
                 above it"
            }
            Self::PerhapsLabel(_) => ", or choose its column under Logins if it is a student",
            Self::NoLogin => ", or choose another column under Logins",
            Self::Spaced(_) => ", or choose its column under Logins to take it as it is",
            Self::Garbled(_) => {
                ", or is not in the one that the menu names. Export the file again, as CSV UTF-8"
            }
            Self::WrongGuess(..) => ", or choose another Encoding",
            _ => "",
        }
    }
}
