//! Fills one assignment of a gradebook's own export, so that it imports back unedited.

mod assignment;
pub mod canvas;
mod error;
mod export;
mod fill;
mod identity;
mod system;
#[cfg(test)]
mod tests;

pub use fill::{Filled, Order, fill};
