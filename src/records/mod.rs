//! The class and its marks, in one SQLite file.

pub mod code;
mod database;
mod enrol;
mod matching;
mod request;
mod store;
pub mod student;
pub mod transcript;
mod watch;

pub use code::CodeHash;
pub use database::{Database, DatabaseError, StorageFault, private};
pub use enrol::{EnrolError, Enrolment, Slip};
pub use matching::{Class, Enrolled, Entry, MatchError, Plan, Update};
pub use request::{Changes, Record, Reply, Request};
pub use store::Store;
pub use student::Student;
pub use transcript::{Grading, Transcript};
