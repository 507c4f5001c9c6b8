//! The class and its marks, in one SQLite file.

pub mod code;
mod database;
mod enrol;
#[allow(dead_code)]
pub mod qr;
pub mod report;
mod request;
pub mod roster;
mod store;
mod student;

pub use code::CodeHash;
pub use database::{Database, DatabaseError, StorageFault, private};
pub use enrol::{EnrolError, Enrolment, Slip};
pub use request::{Changes, Record, Reply, Request};
pub use store::Store;

pub use student::Student;
use student::{is_formula, login_key};
