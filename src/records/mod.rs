//! The class and its marks, in one SQLite file.

pub mod code;
mod database;
mod enrol;
mod matching;
mod request;
mod store;
mod student;
mod transcript;
mod watch;

pub use code::CodeHash;
pub use database::{Database, DatabaseError, StorageFault, private};
pub use enrol::{EnrolError, Enrolment, IssuedCode};
pub use matching::{Class, Enrolled, Entry, MatchError, Plan, Update};
pub use request::{Changes, Record, Reply, StoreRequest};
pub use store::Store;
pub use student::{
    Student, is_address, is_formula, is_number, login_key, loose_key, names_agree, words,
};
pub use transcript::{Grading, Transcript, rounded};
