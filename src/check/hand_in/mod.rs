//! What students hand in: folders, zip files, and the downloads of Canvas, Moodle and Blackboard.

mod blackboard;
mod download;
mod likelihood;
mod names;
mod project;
mod submission;
mod unzip;

pub use download::Download;
#[cfg(any(test, fuzzing))]
pub use names::Label;
pub use project::{NotFound, Project};
pub use submission::Submission;
pub use unzip::is_zip;
