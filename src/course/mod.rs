//! What a student works through, and what it earns: lessons, exams and marks.

mod exam;
mod lessons;
mod mark;
mod opponent;

pub use exam::{Exam, Miss};
pub use lessons::{Plan, Task, check_lessons, plan};
pub use mark::Mark;
pub use opponent::choose_move;
