//! Tests through the real thing: a listener on port 0, the binary, and real clients.
#![cfg(unix)]

mod bots;
mod classic;
mod clients;
mod command_line;
mod connections;
mod faults;
mod games;
mod harness;
mod layout;
mod limits;
mod log;
mod marks;
mod roster;
mod shutdown;
mod tables;
