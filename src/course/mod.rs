//! What a student works through, and what it earns: lessons, practice, exams, marks and grades.

mod check;
mod exam;
mod file;
mod grading;
mod heaps;
mod held;
mod lessons;
mod mark;
mod moment;
mod opponent;
mod practice;
mod similar;
#[cfg(test)]
mod tests;
mod traps;
mod typography;
mod work;

pub use check::{Check, CheckRun};
pub use exam::{Exam, ExamScore, Miss};
pub use grading::{Grading, POINTS, Weights, rounded};
pub use held::{HeldMark, Note, Score, Source, Timing};
pub use lessons::{Course, LessonPlan, Step, Task, fits_in_bundles};
pub use mark::{Bookmark, Mark, Progress};
pub use moment::Moment;
pub use opponent::choose_move;
pub use practice::{Skill, Topic};
pub use similar::{another_to_judge, similar};
pub use traps::{BadList, Counterexample, Traps};
pub use work::{Unsaved, Work};
