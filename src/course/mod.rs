//! What a student works through, and what it earns: lessons, exams and marks.

mod check;
mod exam;
mod file;
mod lessons;
mod mark;
mod opponent;
#[cfg(test)]
mod tests;
mod typography;
mod work;

pub use check::{Check, Run};
pub use exam::{Exam, Miss};
pub use lessons::{Course, Plan, Task, fits_in_bundles};
pub use mark::{Bookmark, Mark, Progress};
pub use opponent::choose_move;
pub use work::{Unsaved, Work};
