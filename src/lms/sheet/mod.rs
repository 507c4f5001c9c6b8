//! The one reader of tables, for rosters, gradebooks and the checker's CSV.
//!
//! The csv crate splits text into cells, and calamine reads a workbook.

mod error;
mod row;
mod separator;
mod table;
pub mod words;
mod workbook;

pub use error::{MAX_BYTES, MAX_ROWS, SheetError};
pub use row::{Row, is_rounded, tidy};
pub use separator::Separator;
pub use table::Table;
pub use workbook::is_workbook;
