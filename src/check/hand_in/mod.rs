//! What students hand in: folders, zip files, and the downloads of Canvas, Moodle and Blackboard.

mod names;
mod project;
mod submission;
mod unzip;

#[cfg(any(test, fuzzing))]
pub use names::Label;
pub use project::{NotFound, Project};
pub use submission::{Download, Submission};
pub use unzip::is_zip;
