//! A file as rows of cells, whatever saved it. Rosters and gradebooks are both read through this.

mod accents;
mod cells;
mod decode;
mod error;
mod row;
pub mod workbook;

pub(crate) use crate::error::quoted;
pub use accents::{is_garbled, readings};
pub use cells::{Rows, SEPARATORS};
pub use decode::{Text, encoding_named};
pub use error::{MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
pub use row::{Row, tidy};
