//! Tests through the real thing: a listener on port 0, the binary, and real clients.
#![cfg(unix)]

mod accounts;
mod arena;
mod bots;
mod check;
mod classic;
mod clients;
mod command_line;
mod connections;
mod faults;
mod games;
mod grades;
mod grading;
mod harness;
mod layout;
mod lessons;
mod limits;
mod log;
mod marks;
mod records;
mod roster;
mod shutdown;
mod staff;
mod tables;
mod teacher;
mod typed;
mod web;
