//! The class and its marks, in one SQLite file, and the files that go in and out of it.

pub mod code;
mod database;
mod enrol;
pub mod gradebook;
mod matching;
pub mod qr;
pub mod report;
mod request;
pub mod roster;
pub mod sheet;
pub mod slips;
mod store;
mod student;
mod transcript;
mod watch;

pub use code::CodeHash;
pub use database::{Database, DatabaseError, StorageFault, private};
pub use enrol::{EnrolError, Enrolment};
pub use matching::{Class, Enrolled, MatchError, Plan, Update};
pub use request::{Changes, Record, Reply, Request};
pub use store::Store;
pub use student::Student;
pub use transcript::{Grading, Transcript};
