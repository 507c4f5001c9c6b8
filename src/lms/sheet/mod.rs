//! A file as rows of cells, whatever saved it. Rosters and gradebooks are both read through this.

mod cells;
mod error;
mod row;
mod text;
pub mod workbook;

pub(crate) use crate::error::quoted;
pub use cells::{Rows, SEPARATORS, with_rows_unbroken};
pub use error::{MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
pub use row::{Row, tidy};
pub use text::{EncodingGuess, Text};
