//! What a student works through, and what it earns: lessons, exams and marks.

mod exam;
mod lessons;
mod mark;
mod opponent;
mod progress;

pub use exam::{Exam, Miss};
pub use lessons::{Course, Task};
pub use mark::Mark;
pub use opponent::choose_move;
pub use progress::{Bookmark, Progress};
