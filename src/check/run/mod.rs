//! Compiles a program, runs it, and tells when it waits for input. Nothing here knows Nim.

#[cfg(target_os = "linux")]
mod confine;
#[cfg(not(target_os = "linux"))]
#[path = "confine/unsupported.rs"]
mod confine;
mod console;
mod hindrance;
mod java;
mod javac;
mod launch;
#[cfg(target_os = "linux")]
mod linux;
mod local;
mod process;
mod program;
mod python;
mod source;
mod streams;
mod toolchain;
mod unrunnable;
mod workspace;

pub use confine::{confine_and_run, try_confinement};
pub use hindrance::Hindrance;
pub use java::JavaFile;
pub use launch::Confinement;
#[cfg(target_os = "linux")]
pub use linux::Orphans;
pub use local::Runner;
pub use program::{Answer, ClockSeconds, Console, Program, Stop, TIME_LIMIT};
pub use source::{Language, Source, read_source};
pub use unrunnable::Unrunnable;
