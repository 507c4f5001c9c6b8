//! Why a roster is refused.

use std::fmt;

use crate::error::quoted;
use crate::lms::sheet::SheetError;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RosterError {
    #[error(transparent)]
    Sheet(#[from] SheetError),
    #[error("it has no students. Check that it is the right file")]
    Empty,
    #[error("line {0}: {1}")]
    Line(usize, Fault),
    /// What is unclear, and the columns to choose from.
    #[error("{0}. The columns are:{1}")]
    Columns(Unclear, String),
}

/// What a column can be chosen for. It is shown as the option that chooses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Login,
    Name,
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Login { "--login" } else { "--name" })
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unclear {
    #[error(
        "it is not clear which column holds the logins. Give --login COLUMN, and \
         --name COLUMN[,COLUMN] for the names, by heading or by number"
    )]
    Logins,
    #[error(
        "it is not clear which columns hold the names. Give --login COLUMN and \
         --name COLUMN[,COLUMN], by heading or by number"
    )]
    Names,
    #[error("both {0} and {1} could be the logins. Choose with --login COLUMN")]
    TwoLogins(String, String),
    #[error("the columns {1} and {2} could be the same thing. Choose with {0} COLUMN")]
    TwoAlike(Purpose, String, String),
    #[error("no column is {}. Give {} a heading or a number", quoted(.1), .0)]
    NoSuchColumn(Purpose, String),
    #[error("more than one column is {}. Give {} a heading or a number", quoted(.1), .0)]
    SeveralColumns(Purpose, String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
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
    #[error(
        "{cell} is unlike the lines below it. If it is a heading, give --login {cell}. If it is a \
         student, put a line that says login above it",
        cell = quoted(.0)
    )]
    PerhapsHeading(String),
    #[error(
        "{} is unlike the other logins, and may be a total or a label. Remove the row, or give \
         --login COLUMN if it is a student",
        quoted(.0)
    )]
    PerhapsLabel(String),
    #[error("{} holds a control character. Type the cell again", quoted(.0))]
    Control(String),
    #[error("a name or login has more than 300 characters. Check that it is the right file")]
    TooLong,
    #[error("the login is missing. Fill it in, remove the row, or give another --login COLUMN")]
    NoLogin,
    #[error(
        "{} has a space in it, so it is not a login. Fix the cell or remove the row, or give \
         --login COLUMN to take it as it is",
        quoted(.0)
    )]
    Spaced(String),
    #[error(
        "{} is garbled: it was saved in the wrong encoding, or is not in the one that --encoding \
         names. Export the file again, as CSV UTF-8",
        quoted(.0)
    )]
    Garbled(String),
    #[error(
        "{} is garbled when the file is read as {}. Save it as CSV UTF-8, or give --encoding \
         NAME, such as windows-1250 (Central Europe), windows-1254 (Turkish), windows-1257 \
         (Baltic) or macintosh",
        quoted(.0),
        .1
    )]
    WrongGuess(String, &'static str),
    #[error(
        "a spreadsheet would run {} as a formula, so it cannot be a login or an id. Fix the cell",
        quoted(.0)
    )]
    Formula(String),
    #[error(
        "{} is not a login or an id; a spreadsheet may have changed it. Fix the cell, or export \
         the file again",
        quoted(.0)
    )]
    BadId(String),
    #[error("{} is in line {} too, with other details. Remove or fix one of the rows", quoted(.0), .1)]
    Duplicate(String, usize),
}
