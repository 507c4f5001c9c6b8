//! Compiles a program, runs it, and tells when it waits for input. Nothing here knows Nim.

mod console;
mod java;
#[cfg(target_os = "linux")]
mod linux;
mod process;
mod program;

pub use console::{Console, Stop};
pub use java::JavaFile;
#[cfg(target_os = "linux")]
pub use linux::Orphans;
pub use program::{Language, Program, Source, Unrunnable, read_source};
