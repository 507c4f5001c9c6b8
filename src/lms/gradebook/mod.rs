//! Fills one assignment of a gradebook's own export, so that it imports back unedited.

mod assignment;
mod canvas;
mod error;
mod export;
mod fill;
mod grade;
mod heading;
mod id_columns;
mod outcome;
mod remark;
#[cfg(test)]
mod tests;
mod write;

pub use error::FillError;
pub use fill::{FillOptions, Filled, fill};
pub use outcome::{GradeRow, Outcome};
pub use remark::Remark;
