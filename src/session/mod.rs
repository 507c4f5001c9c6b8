//! One player's state machine. It has no socket and no clock, so its tests are plain calls.

mod account;
mod arena;
mod coach;
mod computer;
mod context;
mod defaults;
mod exam;
mod follow;
mod lesson;
mod machine;
mod mode;
mod report;
mod seat;
mod solo;
mod state;
mod step;
mod switch;
mod teacher;
#[cfg(test)]
mod tests;
mod view;

pub use defaults::Defaults;
pub use state::Session;
pub use step::{Input, Output};
