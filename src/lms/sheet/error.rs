//! The limits on a file, and why one cannot be read as rows.

use crate::unicode::DecodeError;

/// The size of the largest file that is read.
pub const MAX_BYTES: usize = 10_000_000;
/// The most rows below the header.
pub const MAX_ROWS: usize = 100_000;
/// The most rows that may stand above the header.
pub const MAX_TITLE_ROWS: usize = 50;
/// The most cells in a row.
pub const MAX_COLUMNS: usize = 10_000;

/// Why a file cannot be read as rows. A number in a variant is the line at fault.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SheetError {
    #[error("it is over 10 MB, which is too large for a class. Check that it is the right file")]
    TooLarge,
    #[error("it unpacks to far more than a class needs. Save the class's sheet as CSV")]
    UnpacksTooLarge,
    #[error("it has more than 100,000 rows. Check that it is the right file")]
    TooManyRows,
    #[error("line {0}: it has more than 10,000 columns. Check that it is the right file")]
    TooManyColumns(usize),
    #[error(
        "it is a document that nimlab cannot read. Open it in a spreadsheet and save it as CSV"
    )]
    BadWorkbook,
    #[error("{0}. Open it in a spreadsheet and save it as CSV UTF-8")]
    Decode(#[from] DecodeError),
    #[error(
        "line {0}: a quotation mark opens a cell and does not close it on this line. Close it or \
         remove it"
    )]
    OpenQuote(usize),
}
