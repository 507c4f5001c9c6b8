//! One player's state machine. It has no socket and no clock, so its tests are plain calls.

mod account;
mod coach;
mod computer;
mod context;
mod defaults;
mod exam;
mod lesson;
mod machine;
mod mode;
mod seat;
mod solo;
mod step;
#[cfg(test)]
mod tests;
mod view;

pub use defaults::Defaults;
pub use machine::Session;
pub use step::{Input, Output};
