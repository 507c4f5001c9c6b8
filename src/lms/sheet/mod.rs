//! A file as rows of cells, whatever saved it. Rosters and gradebooks are both read through this.

mod error;
mod rows;
mod text;
pub mod workbook;

pub use error::{MAX_BYTES, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_TITLE_ROWS, SheetError};
pub use rows::{Row, Rows, SEPARATORS, is_rounded, tidy, with_rows_unbroken};
pub use text::Text;
